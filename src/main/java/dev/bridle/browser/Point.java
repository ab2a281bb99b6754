package dev.bridle.browser;

/** In CSS pixels, from the top left of a viewport. */
public record Point(double x, double y) {}
