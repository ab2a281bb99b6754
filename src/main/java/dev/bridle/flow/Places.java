package dev.bridle.flow;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.config.Yaml;
import dev.bridle.flow.FlowText.Place;
import java.util.HashMap;
import java.util.Map;

/** Where each value of a flow stands. Bounded, since every pointer repeats the keys above it. */
final class Places {
  private static final int MOST_CHARACTERS = 8_000_000;

  private final Map<String, Place> byPointer = new HashMap<>();
  private int characters;

  /** False if the pointer has a place already, which it keeps. */
  boolean add(String pointer, Place place) {
    if (byPointer.putIfAbsent(pointer, place) != null) {
      return false;
    }
    characters += pointer.length();
    if (byPointer.size() > Yaml.MOST_VALUES || characters > MOST_CHARACTERS) {
      throw new Failure(
          ErrorCode.LIMIT_EXCEEDED,
          "The flow has too many values, or many under very long keys.",
          "Split it, and pass large data as parameters.");
    }
    return true;
  }

  Map<String, Place> byPointer() {
    return byPointer;
  }
}
