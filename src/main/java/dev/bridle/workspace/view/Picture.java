package dev.bridle.workspace.view;

import java.util.zip.CRC32;

/**
 * One frame of a tab's viewport.
 *
 * @param tag the same for two that look the same, on whichever server; never {@link #NONE}
 */
@SuppressWarnings("ArrayRecordComponent") // Pictures are compared by their tags.
public record Picture(byte[] jpeg, long tag) {
  /** The tag of a viewer who has seen nothing. */
  public static final long NONE = 0;

  static Picture of(byte[] jpeg) {
    var sum = new CRC32();
    sum.update(jpeg);
    return new Picture(jpeg, sum.getValue() + 1);
  }
}
