package dev.bridle.action.shape;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** A record as JSON: how it is read from arguments, and written as a result. */
public final class Shape<T> {
  private static final ClassValue<Shape<?>> KNOWN =
      new ClassValue<>() {
        @Override
        protected Shape<?> computeValue(Class<?> type) {
          return new Shape<>(type);
        }
      };

  private final Constructor<T> constructor;
  private final List<Member> members = new ArrayList<>();

  private Shape(Class<T> type) {
    for (var component : type.getRecordComponents()) {
      members.add(Member.of(component));
    }
    try {
      constructor =
          type.getDeclaredConstructor(members.stream().map(Member::type).toArray(Class<?>[]::new));
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(e);
    }
  }

  @SuppressWarnings("unchecked") // Each class is mapped to its own shape.
  public static <T> Shape<T> of(Class<T> type) {
    return (Shape<T>) KNOWN.get(type);
  }

  List<Member> members() {
    return members;
  }

  public boolean has(String name) {
    return members.stream().anyMatch(member -> member.name().equals(name));
  }

  /** Reads the arguments that it knows. Whatever the record's constructor throws passes through. */
  public T read(JsonNode arguments) {
    @Nullable Object[] values = new Object[members.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = value(members.get(i), arguments.path(members.get(i).name()));
    }
    try {
      return constructor.newInstance(values);
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof Failure failure ? failure : new IllegalStateException(e);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The record's components, less those that are null. */
  public static ObjectNode write(Record record) {
    ObjectNode json = Json.object();
    for (Member member : of(record.getClass()).members) {
      try {
        Object value = member.component().getAccessor().invoke(record);
        if (value != null) {
          json.set(member.name(), toJson(value));
        }
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException(e);
      }
    }
    return json;
  }

  private static JsonNode toJson(Object value) {
    JsonNodeFactory nodes = JsonNodeFactory.instance;
    return switch (value) {
      case JsonNode json -> json;
      case Boolean truth -> nodes.booleanNode(truth);
      case Double number -> nodes.numberNode(number);
      case Number number -> nodes.numberNode(number.longValue());
      case Record record -> write(record);
      case List<?> list -> Json.array().addAll(list.stream().map(Shape::toJson).toList());
      default -> nodes.stringNode(value.toString());
    };
  }

  private static @Nullable Object value(Member member, JsonNode given) {
    boolean empty = given.isString() && given.asString().isEmpty() && !member.doc().keepsEmpty();
    if (!given.isMissingNode() && !given.isNull() && !empty) {
      return Values.read(member, member.type(), given);
    }
    if (member.isRequired()) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT,
          member.name() + " is missing.",
          "Give it: " + member.doc().value());
    }
    String fallback = member.doc().fallback();
    return fallback.isEmpty()
        ? null
        : Values.read(member, member.type(), JsonNodeFactory.instance.stringNode(fallback));
  }
}
