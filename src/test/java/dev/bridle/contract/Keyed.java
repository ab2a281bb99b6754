package dev.bridle.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.bridle.base.Caller;
import dev.bridle.base.Cancellation;
import dev.bridle.base.Consent;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Grant;
import dev.bridle.base.Progress;
import dev.bridle.server.ToolCall;
import dev.bridle.testing.Agent;
import java.util.List;
import java.util.Map;

/**
 * Calls in an agent's workspace under a key's policy, so that a test needs no server of its own.
 */
record Keyed(Agent agent, Caller caller, Consent consent) {
  static Keyed with(Agent agent, Grant.Tools tools) {
    return new Keyed(agent, agent.caller().with(Grant.ALL.with(tools)), Consent.UNREACHABLE);
  }

  static Keyed confirming(Agent agent) {
    return with(agent, new Grant.Tools(null, List.of(), false, true, true));
  }

  static Map<String, Object> step(String tool, Object... arguments) {
    return Map.of("tool", tool, "args", Agent.arguments(arguments));
  }

  Keyed asking(Consent person) {
    return new Keyed(agent, caller, person);
  }

  String call(String tool, Object... arguments) {
    return agent
        .toolset()
        .call(
            new ToolCall(
                tool,
                Agent.arguments(arguments),
                caller,
                new Cancellation(),
                Progress.IGNORED,
                consent))
        .text();
  }

  String refused(ErrorCode code, String tool, Object... arguments) {
    Failure failure = catchThrowableOfType(Failure.class, () -> call(tool, arguments));
    assertThat(failure).as("the failure of %s %s", tool, List.of(arguments)).isNotNull();
    assertThat(failure.code()).as(failure.text()).isEqualTo(code);
    return failure.text();
  }
}
