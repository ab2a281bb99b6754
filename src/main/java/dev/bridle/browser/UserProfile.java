package dev.bridle.browser;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.text.Texts;
import java.nio.file.Path;
import java.util.List;

/**
 * A profile of a person's Chromium-based browser on this machine.
 *
 * @param userData the folder that holds all of that browser's profiles
 * @param directory the name of this one's folder in it
 * @param programs names of the browser's executable: another could not decrypt the cookies
 * @param direct whether the browser runs in the profile itself, and not in a copy
 */
public record UserProfile(Path userData, String directory, List<String> programs, boolean direct) {
  public UserProfile {
    if (!directory.matches("[^/\\\\\\p{Cc}]+") || directory.matches("\\.\\.?")) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT,
          Texts.quote(directory) + " is not the name of a profile's folder.",
          "Give one such as Default or \"Profile 1\".");
    }
  }

  public UserProfile directly() {
    return new UserProfile(userData, directory, programs, true);
  }
}
