package dev.bridle.action;

import dev.bridle.action.shape.Schemas;
import dev.bridle.action.shape.Schemas.Detail;
import dev.bridle.action.shape.Shape;
import dev.bridle.config.Settings;
import java.lang.reflect.ParameterizedType;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import tools.jackson.databind.node.ObjectNode;

/** An action, with all that is derived from its declaration. */
public final class Definition<I extends Record> {
  private final Action<I, ?> action;
  private final ActionSpec spec;

  Definition(Action<I, ?> action) {
    this.action = action;
    this.spec = Objects.requireNonNull(action.getClass().getAnnotation(ActionSpec.class));
  }

  public ActionSpec spec() {
    return spec;
  }

  public ObjectNode inputSchema() {
    return Schemas.of(input(), Common.SHAPE, _ -> true, Detail.FULL);
  }

  public ObjectNode briefSchema() {
    return Schemas.of(
        input(),
        Common.SHAPE,
        name -> !name.equals("confirmed") && (spec.paged() || !Common.isAboutPaging(name)),
        Detail.BRIEF);
  }

  /** The brief form of the argument {@code confirmed}, for where policy asks for it. */
  public ObjectNode briefConfirmed() {
    return Schemas.of(input(), Common.SHAPE, "confirmed"::equals, Detail.BRIEF)
        .withObjectProperty("properties")
        .withObjectProperty("confirmed");
  }

  public List<String> alsoListed(Settings settings) {
    return action.alsoListed(settings);
  }

  public ObjectNode outputSchema() {
    ObjectNode schema =
        Schemas.of(Shape.of(typeArgument(1)), Shape.of(Envelope.class), _ -> true, Detail.RESULT);
    // A reply to a cursor has the envelope alone.
    schema.remove("required");
    return schema;
  }

  /** Checks the arguments. */
  public Step bind(ObjectNode arguments, Settings settings, Catalogue catalogue) {
    Common common = Common.SHAPE.read(arguments);
    I bound = input().read(arguments);
    List<String> unknown =
        arguments.propertyNames().stream()
            .filter(name -> !input().has(name) && !Common.SHAPE.has(name))
            .toList();
    Duration timeout =
        common.timeoutMs() != null
            ? Duration.ofMillis(common.timeoutMs())
            : action.timeout(bound, settings, catalogue);
    return new Step(
        spec,
        arguments,
        action.effect(bound, spec.effect()),
        Objects.equals(common.confirmed(), true),
        call -> action.run(bound, call),
        timeout,
        unknown);
  }

  @SuppressWarnings("unchecked") // Both type arguments are the action's own input.
  boolean awaitsPerson(ObjectNode arguments) {
    return action instanceof Action.AwaitsPerson<?> patient
        && ((Action.AwaitsPerson<I>) patient).waits(input().read(arguments));
  }

  /** Shapes are made when first needed: a command needs those of one action only. */
  @SuppressWarnings("unchecked") // The type argument is read from the class itself.
  private Shape<I> input() {
    return Shape.of((Class<I>) typeArgument(0));
  }

  private Class<?> typeArgument(int index) {
    return (Class<?>)
        ((ParameterizedType) action.getClass().getGenericInterfaces()[0])
            .getActualTypeArguments()[index];
  }
}
