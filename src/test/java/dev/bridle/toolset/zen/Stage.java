package dev.bridle.toolset.zen;

import dev.bridle.testing.Site;
import java.nio.file.Path;
import tools.jackson.databind.JsonNode;

/** What the parts of the toolset's suite need of the class that runs them on a browser. */
interface Stage {
  ZenClient zen();

  Site site();

  Path screenshots();

  /** Serves this body as the page "index", and opens it in a new tab. */
  default JsonNode open(String body) {
    site().page("index", body);
    return zen().call("tab_new", "url", site().url("index"));
  }

  default String textOf(String selector) {
    return zen().text("get_text", "selector", selector);
  }
}
