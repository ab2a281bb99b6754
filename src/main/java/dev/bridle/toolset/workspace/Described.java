package dev.bridle.toolset.workspace;

import static java.util.Objects.requireNonNull;

import dev.bridle.action.shape.Doc;
import dev.bridle.action.shape.Schemas;
import dev.bridle.action.shape.Shape;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.server.Faults;
import dev.bridle.server.Tool;
import java.lang.reflect.ParameterizedType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** An operation, with all that is derived from its declaration. */
final class Described<I extends Record> {
  /** The arguments that many operations share. */
  public record Shared(
      @Doc("Go to this address first, unless the browser is there already.") @Nullable String url,
      @Doc(value = "How many seconds to wait for it.", fallback = "30", min = 0, max = 3600)
          int waitTimeout) {}

  /** An operation with its arguments checked. */
  record Order(Offered offered, Shared shared, Function<Job, Record> body) {}

  private final Operation<I, ?> operation;
  private final Offered offered;

  Described(Operation<I, ?> operation) {
    this.operation = operation;
    this.offered = requireNonNull(operation.getClass().getAnnotation(Offered.class));
  }

  Offered offered() {
    return offered;
  }

  ObjectNode inputSchema() {
    return Schemas.of(input(), Shape.of(Shared.class), this::shares, Schemas.Detail.FULL)
        .put("additionalProperties", false);
  }

  ObjectNode outputSchema() {
    ObjectNode schema = resultSchema(typeArgument(1));
    List<Class<?>> more = new ArrayList<>();
    if (offered.needs() == Offered.Needs.PAGE) {
      more.add(Place.class);
    }
    if (offered.needs().compareTo(Offered.Needs.TURN) >= 0) {
      Operations.ADDITIONS.stream()
          .map(each -> each.fields(offered))
          .filter(Objects::nonNull)
          .forEach(more::add);
      more.add(Runner.Notes.class);
    }
    more.forEach(type ->
        schema
            .withObjectProperty("properties")
            .setAll(resultSchema(type).withObjectProperty("properties")));
    return schema;
  }

  Tool tool() {
    ObjectNode schema = inputSchema();
    return new Tool(
        offered.name(),
        offered.summary(),
        schema,
        schema,
        outputSchema(),
        List.of(),
        Set.of(offered.traits()));
  }

  void readPath(Map<String, String> path, ObjectNode arguments) {
    operation.readPath(path, arguments);
  }

  /** Refuses arguments that it does not have. */
  Order bind(ObjectNode arguments) {
    List<String> unknown =
        arguments.propertyNames().stream()
            .filter(name -> !takes(name))
            .limit(10)
            .map(Faults::quote)
            .toList();
    if (!unknown.isEmpty()) {
      Collection<String> known = inputSchema().path("properties").propertyNames();
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT,
          offered.name() + " has no argument " + String.join(", ", unknown) + ".",
          known.isEmpty() ? "It takes none." : "It takes " + String.join(", ", known) + ".");
    }
    return bindKnown(arguments);
  }

  /** Ignores arguments that it does not have. */
  Order bindKnown(ObjectNode arguments) {
    I bound = input().read(arguments);
    ObjectNode shared = Json.object();
    arguments.forEachEntry((name, value) -> {
      if (shares(name)) {
        shared.set(name, value);
      }
    });
    operation.check(bound, arguments);
    return new Order(
        offered, Shape.of(Shared.class).read(shared), job -> operation.run(bound, job));
  }

  private boolean takes(String name) {
    return input().has(name) || shares(name);
  }

  private boolean shares(String name) {
    return (name.equals("url") && offered.visits())
        || (name.equals("wait_timeout") && offered.waits());
  }

  private static ObjectNode resultSchema(Class<?> type) {
    return Schemas.of(Shape.of(type), Shape.of(type), _ -> false, Schemas.Detail.RESULT);
  }

  @SuppressWarnings("unchecked") // The type argument is read from the class itself.
  private Shape<I> input() {
    return Shape.of((Class<I>) typeArgument(0));
  }

  private Class<?> typeArgument(int index) {
    return (Class<?>)
        ((ParameterizedType) operation.getClass().getGenericInterfaces()[0])
            .getActualTypeArguments()[index];
  }
}
