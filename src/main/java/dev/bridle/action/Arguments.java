package dev.bridle.action;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Checks of how arguments go together, for the constructors of input records. */
public final class Arguments {
  private Arguments() {}

  public static void require(boolean condition, String cause, String nextStep) {
    if (!condition) {
      throw new Failure(ErrorCode.INVALID_ARGUMENT, cause, nextStep);
    }
  }

  public static long given(@Nullable Object... values) {
    return Arrays.stream(values).filter(Objects::nonNull).count();
  }
}
