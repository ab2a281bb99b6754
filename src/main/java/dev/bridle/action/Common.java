package dev.bridle.action;

import dev.bridle.action.shape.Doc;
import dev.bridle.action.shape.Shape;
import org.jspecify.annotations.Nullable;

/** The arguments that every action takes. */
public record Common(
    @Doc("Continues a reply that was cut. No other argument is needed.") @Nullable String cursor,
    @Doc(
            value = "The reply's budget, in place of the setting reply.max_tokens.",
            min = 100,
            max = 100_000)
        @Nullable Integer maxTokens,
    @Doc(value = "The call answers within this time.", min = 1, max = 3_600_000)
        @Nullable Integer timeoutMs,
    @Doc("The workspace, unless the connection names one.") @Nullable String workspace,
    @Doc(
            value = "Where policy asks for confirmation: the user has approved this very step.",
            hint = "Only after the user approved")
        @Nullable Boolean confirmed) {

  static final Shape<Common> SHAPE = Shape.of(Common.class);

  static boolean isAboutPaging(String name) {
    return name.equals("cursor") || name.equals("max_tokens");
  }
}
