package dev.bridle.server.monitor;

import java.util.function.LongSupplier;

/** A number that the toolset keeps. One that only ever grows is {@code cumulative}. */
public record Reading(String name, String help, boolean cumulative, LongSupplier value) {}
