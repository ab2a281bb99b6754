package dev.bridle.browser;

/** In CSS pixels, from the top left of the top document. */
public record Area(double x, double y, double width, double height) {}
