package dev.bridle.action;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.text.Texts;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Actions by name. */
public final class Catalogue {
  private final Map<String, Definition<?>> definitions = new LinkedHashMap<>();

  public Catalogue(List<Action<?, ?>> actions) {
    for (Action<?, ?> action : actions) {
      Definition<?> definition = new Definition<>(action);
      definitions.put(definition.spec().name(), definition);
    }
  }

  public Collection<Definition<?>> all() {
    return definitions.values();
  }

  public Definition<?> get(String name) {
    Definition<?> definition = definitions.get(name);
    if (definition == null) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT,
          "There is no tool " + Texts.quote(name) + ".",
          "Use one of " + String.join(", ", definitions.keySet()) + ".");
    }
    return definition;
  }
}
