package dev.bridle.action;

import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/**
 * An action with its arguments checked, ready to run. {@code unknown} are those that it ignores.
 */
public record Step(
    String name, Function<Call, Reply<?>> body, Duration timeout, List<String> unknown) {}
