package dev.bridle.base;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is made once, when first needed. */
public final class Lazy<T> implements Supplier<T> {
  private final Supplier<T> maker;
  private @Nullable T value;

  public Lazy(Supplier<T> maker) {
    this.maker = maker;
  }

  @Override
  public synchronized T get() {
    if (value == null) {
      value = maker.get();
    }
    return value;
  }
}
