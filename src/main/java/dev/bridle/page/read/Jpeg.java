package dev.bridle.page.read;

import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.ImageWriter;
import javax.imageio.stream.MemoryCacheImageInputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/**
 * Encodes a picture at a chosen quality. The imaging classes are loaded only when one has to be.
 */
public final class Jpeg {
  static {
    // Or else macOS would give the server an icon in its dock.
    System.setProperty("java.awt.headless", "true");
  }

  private Jpeg() {}

  /** {@code quality} is from 0 to 100. */
  public static byte[] of(byte[] png, int quality) {
    ImageWriter writer = ImageIO.getImageWritersByFormatName("jpeg").next();
    var bytes = new ByteArrayOutputStream();
    try (var out = new MemoryCacheImageOutputStream(bytes)) {
      BufferedImage given =
          ImageIO.read(new MemoryCacheImageInputStream(new ByteArrayInputStream(png)));
      int width = given.getWidth();
      var opaque = new BufferedImage(width, given.getHeight(), BufferedImage.TYPE_INT_RGB);
      int[] row = new int[width];
      for (int y = 0; y < given.getHeight(); y++) {
        opaque.setRGB(0, y, width, 1, given.getRGB(0, y, width, 1, row, 0, width), 0, width);
      }
      ImageWriteParam how = writer.getDefaultWriteParam();
      how.setCompressionMode(ImageWriteParam.MODE_EXPLICIT);
      how.setCompressionQuality(quality / 100f);
      writer.setOutput(out);
      writer.write(null, new IIOImage(opaque, null, null), how);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      writer.dispose();
    }
    return bytes.toByteArray();
  }
}
