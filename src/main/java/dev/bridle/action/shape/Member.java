package dev.bridle.action.shape;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One argument or result: a record's component, under its name on the wire. */
record Member(String name, RecordComponent component, Doc doc, boolean isRequired) {
  static Member of(RecordComponent component) {
    var name = new StringBuilder();
    // A component cannot be called wait, so such a name ends in an underscore.
    String bare = component.getName();
    for (int i = 0; i < bare.length() - (bare.endsWith("_") ? 1 : 0); i++) {
      char letter = bare.charAt(i);
      name.append(Character.isUpperCase(letter) ? "_" : "").append(Character.toLowerCase(letter));
    }
    Doc doc =
        Objects.requireNonNull(component.getAnnotation(Doc.class), () -> component + " lacks @Doc");
    boolean optional =
        !doc.fallback().isEmpty()
            || component.getAnnotatedType().isAnnotationPresent(Nullable.class);
    return new Member(name.toString(), component, doc, !optional);
  }

  static String wireName(Object constant) {
    return ((Enum<?>) constant).name().toLowerCase(Locale.ROOT);
  }

  Class<?> type() {
    return component.getType();
  }

  /** For a list, the type of its items. */
  Class<?> itemType() {
    return (Class<?>) ((ParameterizedType) component.getGenericType()).getActualTypeArguments()[0];
  }
}
