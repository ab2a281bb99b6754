package dev.bridle.file;

import static dev.bridle.file.DataLayout.WORKSPACES;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;

/**
 * Brings a data directory of selenium-flow's earlier versions to today's layout. The one change
 * that it makes is a rename; whatever needs a choice is left to the operator, untouched.
 */
public final class Upgrade {
  private static final String SESSIONS = "sessions";
  private static final String INBOX = "recordings";

  /** What a workspace's folder held before there were recordings. */
  private static final List<String> PARTS = List.of(DataLayout.FLOWS, "files", "screenshots");

  private static final List<String> RESERVED =
      List.of(WORKSPACES, SESSIONS, INBOX, DataLayout.TENANTS);

  private Upgrade() {}

  /**
   * Tells whether it changed anything. {@code others} are folders that a setting gives another use.
   *
   * @throws Failure if the operator must act first
   */
  public static boolean of(Path directory, List<Path> others) {
    try {
      refuseNamesakes(directory);
      refuseTopLevel(directory, others);
      return renameSessions(directory);
    } catch (IOException | UncheckedIOException e) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT,
          "The data directory %s cannot be upgraded: %s.".formatted(directory, e),
          "Let this user read and write it.",
          e);
    }
  }

  /** Today a workspace named "files" holds only folders, so a file directly in there is old. */
  private static void refuseNamesakes(Path directory) throws IOException {
    for (String name : RESERVED) {
      for (String part : PARTS) {
        if (visibleIn(directory.resolve(name, part)).stream()
            .anyMatch(
                path -> Files.isRegularFile(path) && !(name.equals(INBOX) && isVideo(path)))) {
          throw refusal(
              "%s is an old workspace, and that name has another use now."
                  .formatted(directory.resolve(name)),
              "Rename it, and then move it into %s/.".formatted(directory.resolve(WORKSPACES)));
        }
      }
    }
  }

  private static void refuseTopLevel(Path directory, List<Path> others) throws IOException {
    List<String> old =
        visibleIn(directory).stream()
            .filter(path -> others.stream().noneMatch(other -> other.startsWith(path)))
            .filter(path -> PARTS.stream().map(path::resolve).anyMatch(Files::isDirectory))
            .map(path -> String.valueOf(path.getFileName()))
            .filter(name -> !RESERVED.contains(name))
            .toList();
    if (!old.isEmpty()) {
      throw refusal(
          "%s has workspaces at its top level, as FLOW_DATA_DIR had: %s."
              .formatted(directory, String.join(", ", old)),
          "Move them into workspaces/ there, and leave recordings/ where it is.");
    }
  }

  private static boolean renameSessions(Path directory) throws IOException {
    Path sessions = directory.resolve(SESSIONS);
    Path workspaces = directory.resolve(WORKSPACES);
    // In this order, so that a replica's rename between the two looks is not taken for both.
    boolean taken = Files.exists(workspaces);
    if (!Files.isDirectory(sessions)) {
      return false;
    }
    if (taken) {
      throw refusal(
          directory + " has both sessions/ and workspaces/.",
          "Stop every old instance, move what sessions/ holds into workspaces/, and remove it.");
    }
    try {
      Files.move(sessions, workspaces, StandardCopyOption.ATOMIC_MOVE);
      return true;
    } catch (NoSuchFileException _) {
      return false;
    }
  }

  private static boolean isVideo(Path path) {
    return path.toString().matches("(?is).*\\.(mp4|mkv|webm|part|partial)");
  }

  private static List<Path> visibleIn(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> paths = Files.list(folder)) {
      return paths
          .filter(path -> !String.valueOf(path.getFileName()).startsWith("."))
          .sorted()
          .toList();
    }
  }

  private static Failure refusal(String cause, String nextStep) {
    return new Failure(ErrorCode.INVALID_ARGUMENT, cause, nextStep + " Nothing was changed.");
  }
}
