package dev.bridle.browser.bidi;

import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Scales a picture down. The imaging classes are loaded only when one has to be. */
final class Shrinker {
  static {
    // Or else macOS would give the server an icon in its dock.
    System.setProperty("java.awt.headless", "true");
  }

  private Shrinker() {}

  static byte[] toWidth(byte[] picture, int wanted, String format) {
    int width = Math.max(1, wanted);
    ImageReader reader = ImageIO.getImageReadersByFormatName(format).next();
    var bytes = new ByteArrayOutputStream();
    try (var in = new MemoryCacheImageInputStream(new ByteArrayInputStream(picture));
        var out = new MemoryCacheImageOutputStream(bytes)) {
      reader.setInput(in);
      int height =
          Math.max(1, Math.round((float) reader.getHeight(0) * width / reader.getWidth(0)));
      // Reading at about twice the final size bounds the memory, and leaves enough to average.
      int step = Math.max(1, reader.getWidth(0) / (2 * width));
      ImageReadParam sparsely = reader.getDefaultReadParam();
      sparsely.setSourceSubsampling(step, step, 0, 0);
      ImageIO.write(scale(reader.read(0, sparsely), width, height), format, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      reader.dispose();
    }
    return bytes.toByteArray();
  }

  private static BufferedImage scale(BufferedImage large, int width, int height) {
    var small = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
    Graphics2D pen = small.createGraphics();
    pen.setRenderingHint(
        RenderingHints.KEY_INTERPOLATION, RenderingHints.VALUE_INTERPOLATION_BILINEAR);
    pen.drawImage(large, 0, 0, width, height, null);
    pen.dispose();
    return small;
  }
}
