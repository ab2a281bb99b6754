package dev.bridle.server.http;

import dev.bridle.base.Failure;
import dev.bridle.server.rest.RestErrors;
import tools.jackson.databind.node.ObjectNode;

/** How a route tells of a failure. */
public interface ErrorForm {
  /** Bridle's own. */
  ErrorForm USUAL =
      new ErrorForm() {
        @Override
        public int status(Failure failure) {
          return RestErrors.status(failure);
        }

        @Override
        public ObjectNode body(Failure failure) {
          return RestErrors.body(failure);
        }
      };

  int status(Failure failure);

  ObjectNode body(Failure failure);
}
