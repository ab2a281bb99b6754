package dev.bridle.server.mcp;

import dev.bridle.base.Json;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.node.ArrayNode;

/** The revisions of the protocol that are served, newest first, and how they differ. */
enum Revision {
  JULY_2026("2026-07-28"),
  NOVEMBER_2025("2025-11-25"),
  JUNE_2025("2025-06-18"),
  MARCH_2025("2025-03-26"),
  NOVEMBER_2024("2024-11-05");

  /** What the specification has a server assume of a client that does not say. */
  static final Revision ASSUMED = MARCH_2025;

  private final String date;

  Revision(String date) {
    this.date = date;
  }

  static Optional<Revision> find(String date) {
    return List.of(values()).stream().filter(revision -> revision.date.equals(date)).findFirst();
  }

  static Revision require(String date) {
    return find(date).orElseThrow(() -> RpcError.unsupportedVersion(date));
  }

  /** The answer to {@code initialize}: what was asked for, or else the newest with a handshake. */
  static Revision negotiate(String date) {
    return find(date).filter(Revision::hasHandshake).orElse(NOVEMBER_2025);
  }

  static ArrayNode dates() {
    ArrayNode dates = Json.array();
    for (Revision revision : values()) {
      dates.add(revision.date);
    }
    return dates;
  }

  String date() {
    return date;
  }

  /** Without one, each request describes itself in {@code _meta}. */
  boolean hasHandshake() {
    return this != JULY_2026;
  }

  boolean hasBatches() {
    return this == MARCH_2025;
  }

  boolean hasAnnotations() {
    return this != NOVEMBER_2024;
  }
}
