package dev.bridle.page.settle;

import java.time.Duration;

/**
 * How long to wait for what an action started.
 *
 * @param cap the most in all
 * @param shortTimer timers shorter than this are awaited
 */
public record Patience(Duration cap, Duration shortTimer) {}
