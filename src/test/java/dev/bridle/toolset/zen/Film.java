package dev.bridle.toolset.zen;

import dev.bridle.testing.Scratch;
import dev.bridle.testing.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A real video of 20 seconds, served in ranges as a browser needs it to seek. */
final class Film {
  private static final byte[] BYTES = make();

  private Film() {}

  static void serve(Site site, String name) {
    site.handle(
        name,
        request -> {
          Matcher range =
              Pattern.compile("bytes=(\\d+)-.*").matcher(String.valueOf(request.header("Range")));
          int from = range.matches() ? Integer.parseInt(range.group(1)) : 0;
          request
              .status(206)
              .contentType("video/webm")
              .header("Accept-Ranges", "bytes")
              .header(
                  "Content-Range", "bytes %d-%d/%d".formatted(from, BYTES.length - 1, BYTES.length))
              .result(Arrays.copyOfRange(BYTES, from, BYTES.length));
        });
  }

  private static byte[] make() {
    Path folder = Scratch.create();
    try {
      String command =
          "ffmpeg -nostdin -loglevel error -f lavfi -i testsrc=duration=20:size=64x48:rate=5 -f lavfi -i sine=duration=20 -c:a libopus -c:v libvpx -g 5 film.webm";
      new ProcessBuilder(command.split(" "))
          .directory(folder.toFile())
          .redirectError(ProcessBuilder.Redirect.INHERIT)
          .start()
          .onExit()
          .join();
      return Files.readAllBytes(folder.resolve("film.webm"));
    } catch (IOException e) {
      throw new AssertionError("ffmpeg is not installed, or made no video. Run ./check.", e);
    } finally {
      Scratch.delete(folder);
    }
  }
}
