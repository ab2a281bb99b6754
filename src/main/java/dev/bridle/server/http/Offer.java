package dev.bridle.server.http;

import dev.bridle.server.Toolset;

/** A toolset, and how it is served. */
public record Offer(Toolset toolset, HttpOptions options) {}
