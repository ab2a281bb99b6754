package dev.bridle.browser;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.config.Platform;
import dev.bridle.text.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** The profiles of the Chromium-based browsers that a person has used on this machine. */
public final class UserProfiles {
  /** One profile, with the names that it can be shown by. None of them tells of an account. */
  public record Entry(String id, String browserName, String displayName, UserProfile profile) {}

  /** {@code folders} are its places on Linux and on macOS. */
  private record Brand(String id, String name, List<String> folders, List<String> programs) {
    Brand(
        String id, String name, String linux, String mac, String application, String... programs) {
      this(
          id,
          name,
          List.of(linux, mac),
          Stream.concat(
                  Stream.of(programs),
                  Stream.of("%1$s.app/Contents/MacOS/%1$s".formatted(application)))
              .toList());
    }
  }

  private static final List<Brand> BRANDS =
      List.of(
          new Brand(
              "chrome",
              "Google Chrome",
              "google-chrome",
              "Google/Chrome",
              "Google Chrome",
              "google-chrome-stable",
              "google-chrome"),
          new Brand(
              "chromium",
              "Chromium",
              "chromium",
              "Chromium",
              "Chromium",
              "chromium",
              "chromium-browser"),
          new Brand(
              "edge",
              "Microsoft Edge",
              "microsoft-edge",
              "Microsoft Edge",
              "Microsoft Edge",
              "microsoft-edge"),
          new Brand(
              "brave",
              "Brave",
              "BraveSoftware/Brave-Browser",
              "BraveSoftware/Brave-Browser",
              "Brave Browser",
              "brave-browser"));

  private final Path applicationData;

  /** Reads nothing yet. */
  public UserProfiles(Map<String, String> environment) {
    this.applicationData = Platform.applicationData(environment);
  }

  public List<Entry> list() {
    List<Entry> entries = new ArrayList<>();
    for (Brand brand : BRANDS) {
      brand.folders().stream()
          .map(applicationData::resolve)
          .filter(Files::isDirectory)
          .findFirst()
          .ifPresent(folder -> entries.addAll(in(folder, brand)));
    }
    return entries;
  }

  /** By its id; or by its name or folder, if only one has that. */
  public UserProfile get(String id) {
    String wanted = id.strip();
    List<Entry> all = list();
    List<Entry> found =
        all.stream()
            .filter(entry ->
                Stream.of(entry.id(), entry.displayName(), entry.profile().directory())
                    .anyMatch(wanted::equalsIgnoreCase))
            .toList();
    if (found.size() != 1) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT,
          (found.isEmpty() ? "No browser profile is named " : "Several browser profiles are named ")
              + Texts.quote(id)
              + ".",
          all.isEmpty()
              ? "None was found on this machine."
              : "Give one of: "
                  + all.stream().map(Entry::id).collect(Collectors.joining(", "))
                  + ".");
    }
    return found.getFirst().profile();
  }

  private static List<Entry> in(Path userData, Brand brand) {
    JsonNode known = localState(userData).path("profile").path("info_cache");
    try (Stream<Path> folders = Files.list(userData)) {
      return folders
          .filter(Files::isDirectory)
          .map(folder -> String.valueOf(folder.getFileName()))
          .filter(folder -> known.has(folder) || folder.matches("Default|Profile \\d+"))
          .sorted()
          .map(folder -> {
            String name = known.path(folder).path("name").asString("");
            return new Entry(
                brand.id() + "-" + folder.toLowerCase(Locale.ROOT).replace(' ', '-'),
                brand.name(),
                name.isBlank() || name.contains("@") ? folder : name,
                new UserProfile(userData, folder, brand.programs(), false));
          })
          .toList();
    } catch (IOException _) {
      return List.of();
    }
  }

  private static JsonNode localState(Path userData) {
    try {
      return Json.parse(Files.readString(userData.resolve("Local State")));
    } catch (IOException | JacksonException _) {
      // The folders' own names will do.
      return Json.object();
    }
  }
}
