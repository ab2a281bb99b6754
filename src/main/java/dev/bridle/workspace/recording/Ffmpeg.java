package dev.bridle.workspace.recording;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.bridle.base.Machine;
import dev.bridle.browser.Size;
import dev.bridle.config.RecordingKeys;
import dev.bridle.config.Settings;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One run of ffmpeg, which makes an MP4 of JPEGs. They go to it as an IVF stream, the simplest that
 * gives each a time of its own, so an encoder that falls behind does not stretch the video. If this
 * process dies, ffmpeg meets the end of its input and finishes the file.
 */
public final class Ffmpeg {
  static final int FRAMES_A_SECOND = 15;
  private static final int LONGEST_SIDE = 1920;

  private static final int LARGEST_FRAME = 1 << 20;

  private final Process process;
  private final OutputStream input;

  /** The video ends by itself before it has {@code mostBytes}. */
  Ffmpeg(Path program, Size viewport, @Nullable Long mostBytes, Path video, Path log)
      throws IOException {
    Size size = fitted(viewport);
    List<String> command = new ArrayList<>(List.of(program.toString()));
    command.addAll(words("-loglevel error -probesize 32 -analyzeduration 0 -f ivf -i pipe:0 -vf"));
    command.add(
        ("scale=%1$s:force_original_aspect_ratio=decrease:force_divisible_by=2:out_range=tv,"
                + "format=yuv420p,pad=%1$s:-1:-1,setsar=1,fps=%2$s")
            .formatted(size.width() + ":" + size.height(), FRAMES_A_SECOND));
    command.addAll(words("-preset veryfast -tune zerolatency -threads 1 -movflags +faststart"));
    if (mostBytes != null) {
      // The frame that passes the mark comes on top, and so does the index.
      command.addAll(words("-fs " + Math.max(mostBytes / 10, mostBytes * 8 / 10 - LARGEST_FRAME)));
    }
    command.addAll(List.of("-y", "file:" + video));
    this.process =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    this.input = process.getOutputStream();
    ByteBuffer header = ByteBuffer.allocate(32);
    header.order(ByteOrder.LITTLE_ENDIAN).put("DKIF".getBytes(US_ASCII)).putShort((short) 0);
    header.putShort((short) 32).put("MJPG".getBytes(US_ASCII));
    header.putShort((short) size.width()).putShort((short) size.height()).putInt(1000).putInt(1);
    input.write(header.array());
  }

  /** The program that the settings name, or else the one that this environment has. */
  public static Optional<Path> find(Settings settings, Map<String, String> environment) {
    Optional<Path> named = settings.find(RecordingKeys.FFMPEG);
    return named.isPresent()
        ? named.filter(Machine::isProgram)
        : new Machine(Machine.THIS.system(), environment).program("ffmpeg");
  }

  /** Blocks while the encoder is behind. */
  void add(byte[] jpeg, long atMillis) throws IOException {
    ByteBuffer header = ByteBuffer.allocate(12);
    header.order(ByteOrder.LITTLE_ENDIAN).putInt(jpeg.length).putLong(atMillis);
    input.write(header.array());
    input.write(jpeg);
    input.flush();
  }

  /** Waits until the file is as finished as it will ever be. */
  void finish() {
    try {
      input.close();
    } catch (IOException _) {
      // It has ended already.
    }
    process.onExit().join();
  }

  /** H.264 wants even sides. */
  private static Size fitted(Size viewport) {
    double scale =
        Math.min(1, (double) LONGEST_SIDE / Math.max(viewport.width(), viewport.height()));
    return new Size(
        (int) Math.round(viewport.width() * scale) & ~1,
        (int) Math.round(viewport.height() * scale) & ~1);
  }

  private static List<String> words(String text) {
    return List.of(text.split(" ", -1));
  }
}
