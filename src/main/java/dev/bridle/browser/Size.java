package dev.bridle.browser;

/** In CSS pixels. */
public record Size(int width, int height) {
  @Override
  public String toString() {
    return width + "x" + height;
  }
}
