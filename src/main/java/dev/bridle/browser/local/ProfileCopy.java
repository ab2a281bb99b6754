package dev.bridle.browser.local;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Machine;
import dev.bridle.browser.BrowserOptions;
import dev.bridle.browser.UserProfile;
import dev.bridle.text.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Gets a person's profile ready for a browser of ours. */
final class ProfileCopy {
  /** Caches, open tabs, extensions, history and saved passwords and cards: none holds a login. */
  private static final Pattern LEFT_OUT =
      Pattern.compile(
          ".*Cache|CacheStorage|Sessions|Extensions|blob_storage|Singleton.*|LOCK|(History|Favicons|Top Sites|Login Data|(Account )?Web Data).*");

  private ProfileCopy() {}

  /** The browser that can open the profile, if the profile can be used with these options. */
  static Path programFor(UserProfile profile, BrowserOptions options, Programs programs) {
    if (!options.kind().equals(Programs.CHROME) || options.context().network().proxy() != null) {
      throw new Failure(
          ErrorCode.UNSUPPORTED,
          "A browser profile works only in Chrome, with no proxy and no network policy.",
          "Do without the profile, or without that setting.");
    }
    if (!profile.direct() && !Files.isDirectory(profile.userData().resolve(profile.directory()))) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT,
          "There is no profile %s in %s."
              .formatted(Texts.quote(profile.directory()), profile.userData()),
          "Give the folder that holds the file Local State, and a profile's folder in it.");
    }
    if (profile.direct() && isInUse(profile.userData())) {
      throw new Failure(
          ErrorCode.BLOCKED,
          "A browser is running in that profile.",
          "Close it, or use a copy of the profile.");
    }
    // The headless shell keeps its profiles in another form.
    return profile.programs().stream()
        .filter(_ -> programs.chosen() == null)
        .flatMap(name -> Machine.THIS.program(name).stream())
        .findFirst()
        .orElseGet(() -> programs.require(Programs.CHROME, true));
  }

  /** Copies it into a new user-data folder, and gives that. */
  static Path make(UserProfile profile, Path userData) throws IOException {
    Path state = profile.userData().resolve("Local State");
    Files.createDirectory(userData);
    if (Files.isRegularFile(state)) {
      Files.copy(state, userData.resolve("Local State"));
    }
    copy(
        profile.userData().resolve(profile.directory()).toRealPath(),
        userData.resolve(profile.directory()));
    return userData;
  }

  /** Links are left out too: the browser would write through them. */
  private static void copy(Path from, Path to) throws IOException {
    try {
      if (Files.isRegularFile(from, LinkOption.NOFOLLOW_LINKS)) {
        Files.copy(from, to);
      } else if (Files.isDirectory(from, LinkOption.NOFOLLOW_LINKS)) {
        Files.createDirectory(to);
        try (Stream<Path> children = Files.list(from)) {
          for (Path child : children.toList()) {
            String name = String.valueOf(child.getFileName());
            if (!LEFT_OUT.matcher(name).matches()) {
              copy(child, to.resolve(name));
            }
          }
        }
      }
    } catch (NoSuchFileException _) {
      // The person's browser is running, and has just removed it.
    }
  }

  /** Chromium's lock is a link to "host-pid". */
  private static boolean isInUse(Path userData) {
    try {
      String holder = Files.readSymbolicLink(userData.resolve("SingletonLock")).toString();
      return ProcessHandle.of(Long.parseLong(holder.substring(holder.lastIndexOf('-') + 1)))
          .isPresent();
    } catch (IOException | NumberFormatException _) {
      return false;
    }
  }
}
