package dev.bridle.browser;

/** The browser that a workspace wants. */
public record BrowserOptions(String kind, boolean headed, Size viewport) {}
