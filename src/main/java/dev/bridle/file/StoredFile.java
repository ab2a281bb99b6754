package dev.bridle.file;

import java.nio.file.Path;

/** A file of a workspace. Callers name it by {@code uri}. */
public record StoredFile(String uri, Path path, long bytes) {}
