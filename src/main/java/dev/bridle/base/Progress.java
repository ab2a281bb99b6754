package dev.bridle.base;

/** Hears how far a long call has come. */
@FunctionalInterface
public interface Progress {
  Progress IGNORED = (_, _, _) -> {};

  /** {@code done} grows with each report; {@code total} is 0 when it is not known. */
  void report(int done, int total, String message);
}
