package dev.bridle.action;

import dev.bridle.action.ActionSpec.Effect;
import dev.bridle.base.Caller;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Grant;
import dev.bridle.config.PolicyKeys;
import dev.bridle.config.Settings;
import dev.bridle.text.Texts;
import java.util.List;
import java.util.Optional;

/** Which steps a caller may take. The settings and the caller's key must both allow one. */
public final class Policy {
  private final Settings settings;
  private final List<String> denied;

  /** Throws if the settings deny a tool that does not exist: the one meant would stay allowed. */
  Policy(Settings settings, Catalogue catalogue) {
    this.settings = settings;
    this.denied = settings.get(PolicyKeys.DENY_TOOLS);
    for (String name : denied) {
      try {
        catalogue.get(name);
      } catch (Failure e) {
        throw new Failure(
            e.code(), "policy.deny_tools cannot hold " + Texts.quote(name) + ".", e.message(), e);
      }
    }
  }

  /** Whether the caller could take any step with this action. */
  public boolean offers(ActionSpec spec, Caller caller) {
    return refusal(spec.name(), spec.varies() ? Effect.READS : spec.effect(), caller).isEmpty();
  }

  public boolean confirms(Caller caller) {
    return settings.get(PolicyKeys.CONFIRM) || caller.grant().tools().confirm();
  }

  /** Throws {@code BLOCKED} unless the caller may take the step. */
  public void admit(Step step, Caller caller) {
    refusal(step.name(), step.effect(), caller)
        .ifPresent(cause -> {
          throw new Failure(
              ErrorCode.BLOCKED, cause, "Do without it, or ask whoever runs the server.");
        });
  }

  private Optional<String> refusal(String tool, Effect effect, Caller caller) {
    Grant.Tools key = caller.grant().tools();
    if (denied.contains(tool) || !key.permits(tool)) {
      return Optional.of(by(denied.contains(tool)) + " denies " + tool + ".");
    }
    boolean readOnly = settings.get(PolicyKeys.READ_ONLY);
    if ((readOnly || key.readOnly()) && effect.compareTo(Effect.ACTS) >= 0) {
      return Optional.of(
          by(readOnly) + " is read-only, and this " + tool + " could change things.");
    }
    // Denying evaluate would be idle if another tool ran the same script.
    boolean noScripts = !settings.get(PolicyKeys.SCRIPTS) || denied.contains("evaluate");
    if (effect == Effect.SCRIPTS && (noScripts || !key.scripts() || !key.permits("evaluate"))) {
      return Optional.of(
          by(noScripts) + " lets no code of a caller's into a page, as this " + tool + " could.");
    }
    return Optional.empty();
  }

  private static String by(boolean server) {
    return server ? "The server's policy" : "This key's policy";
  }
}
