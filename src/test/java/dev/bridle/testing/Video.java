package dev.bridle.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Videos as ffmpeg makes and reads them. */
public final class Video {
  private Video() {}

  /** The colour in the middle of the picture, ten times a second: red, green, blue or other. */
  public static List<String> colours(Path video) {
    byte[] pixels =
        run(
            "ffmpeg -v error -i",
            video,
            "-vf fps=10,crop=16:16,scale=1:1 -f rawvideo -pix_fmt rgb24 -");
    List<String> colours = new ArrayList<>();
    for (int i = 0; i < pixels.length; i += 3) {
      colours.add(colour(pixels[i] & 255, pixels[i + 1] & 255, pixels[i + 2] & 255));
    }
    return colours;
  }

  public static String colour(int red, int green, int blue) {
    if (red + green + blue > 330) {
      return "other";
    }
    return red > 200 ? "red" : green > 200 ? "green" : blue > 200 ? "blue" : "other";
  }

  /** Such as {@code h264,800,600}. */
  public static String kind(Path video) {
    String command = "ffprobe -v error -show_entries stream=codec_name,width,height -of csv=p=0";
    return new String(run(command, video, ""), UTF_8).strip();
  }

  /** A second of red in a fragmented MP4, as a Grid's node makes it. */
  public static byte[] asFromANode(Path scratchFile) throws IOException {
    run(
        "ffmpeg -v error -f lavfi -i color=red:64x64:d=1 -movflags frag_keyframe+empty_moov -f mp4 -y",
        scratchFile,
        "");
    return Files.readAllBytes(scratchFile);
  }

  private static byte[] run(String before, Path file, String after) {
    List<String> command = new ArrayList<>(List.of(before.split(" ")));
    command.add(file.toString());
    if (!after.isEmpty()) {
      command.addAll(List.of(after.split(" ")));
    }
    try {
      Process process = new ProcessBuilder(command).start();
      byte[] output = process.getInputStream().readAllBytes();
      assertThat(new String(process.getErrorStream().readAllBytes(), UTF_8)).isEmpty();
      assertThat(process.onExit().join().exitValue()).isZero();
      return output;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
