package dev.bridle.server.library;

import tools.jackson.databind.JsonNode;

/** What reading a resource gives. */
public sealed interface Content {
  String JSON = "application/json";

  String mimeType();

  /** A JSON document. */
  record Data(JsonNode value) implements Content {
    @Override
    public String mimeType() {
      return JSON;
    }
  }

  record Text(String mimeType, String text) implements Content {}

  /** Held in memory and sent as Base64, so the reader must refuse what is too large. */
  @SuppressWarnings("ArrayRecordComponent")
  record Bytes(String mimeType, byte[] bytes) implements Content {}
}
