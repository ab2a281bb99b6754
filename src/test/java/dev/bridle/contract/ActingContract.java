package dev.bridle.contract;

import dev.bridle.testing.Contract;

/** Shorthand for the two calls that most tests of acting make. Each gives the reply. */
abstract class ActingContract extends Contract {
  final String click(String target) {
    return agent.call("click", "target", target);
  }

  final String fill(String target, Object value) {
    return agent.call("fill", "target", target, "value", value);
  }
}
