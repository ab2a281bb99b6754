package dev.bridle.text;

/**
 * Text for a caller's regular expression, which may backtrack without end.
 *
 * @param onRead runs for each character that is read, and ends the match by throwing
 */
public record Watched(String text, Runnable onRead) implements CharSequence {
  @Override
  public char charAt(int index) {
    onRead.run();
    return text.charAt(index);
  }

  @Override
  public int length() {
    return text.length();
  }

  @Override
  public CharSequence subSequence(int start, int end) {
    return text.substring(start, end);
  }

  @Override
  public String toString() {
    return text;
  }
}
