package dev.bridle.browser.local;

import dev.bridle.base.Machine;
import dev.bridle.browser.ContextOptions;
import dev.bridle.browser.UserProfile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A way of starting a browser. Contexts that want the same way share a process.
 *
 * @param preferences for Firefox, the files that the context's options need
 * @param proxyLogin Firefox remembers a proxy's password for all its contexts, so those with
 *     different ones must not share a process
 * @param userProfile for Chromium, a person's profile in place of an empty one
 */
record Launch(
    String kind,
    Path program,
    boolean headed,
    boolean sealed,
    List<String> preferences,
    ContextOptions.@Nullable Login proxyLogin,
    @Nullable UserProfile userProfile,
    boolean hasShell) {
  /** Chromium wants its pipes as descriptors 3 and 4, which Java cannot arrange. */
  private static final String ON_PIPES = "exec \"$0\" \"$@\" 3<&0 4>&1 </dev/null >/dev/null";

  /** Firefox announces its port on standard error. */
  private static final String ON_PORT = "exec \"$0\" \"$@\" 2>&1 </dev/null >/dev/null";

  static Launch of(
      Machine machine,
      String kind,
      Path program,
      boolean headed,
      ContextOptions options,
      @Nullable UserProfile userProfile) {
    ContextOptions.Proxy proxy = options.network().proxy();
    boolean remembers = proxy != null && kind.equals(Programs.FIREFOX);
    return new Launch(
        kind,
        program,
        headed,
        options.isSealed(),
        kind.equals(Programs.FIREFOX) ? FirefoxPreferences.filesFor(options) : List.of(),
        proxy != null && remembers ? proxy.login() : null,
        userProfile,
        !machine.isWindows());
  }

  boolean isFirefox() {
    return kind.equals(Programs.FIREFOX);
  }

  /** Without a shell to arrange its pipes, Chromium too listens on a port of loopback. */
  boolean isOnPort() {
    return isFirefox() || !hasShell;
  }

  /** What starts the program, as yet with no arguments. */
  ProcessBuilder builder() {
    return hasShell
        ? Supervisor.shell(isFirefox() ? ON_PORT : ON_PIPES, program.toString())
        : new ProcessBuilder(program.toString()).redirectErrorStream(true);
  }

  /** Adds the program's arguments and variables, and prepares its profile. */
  void prepare(ProcessBuilder builder, Path profile) throws IOException {
    if (!isFirefox()) {
      builder.command().add(hasShell ? "--remote-debugging-pipe" : "--remote-debugging-port=0");
    }
    if (userProfile != null) {
      Path folder =
          userProfile.direct() ? userProfile.userData() : ProfileCopy.make(userProfile, profile);
      builder.command().addAll(ChromiumFlags.ofPerson(folder, userProfile.directory(), headed));
      return;
    }
    if (!isFirefox()) {
      builder.command().addAll(ChromiumFlags.of(profile, headed, sealed));
      return;
    }
    Files.writeString(
        Files.createDirectory(profile).resolve("user.js"),
        FirefoxPreferences.text(FirefoxPreferences.of(headed, preferences)));
    builder
        .command()
        .addAll(
            List.of("--remote-debugging-port=0", "--no-remote", "--profile", profile.toString()));
    if (!headed) {
      builder.command().add("--headless");
    }
    builder.command().add("about:blank");
    builder.environment().put("MOZ_CRASHREPORTER_DISABLE", "1");
    // A minute in, the crash reporter runs all the same, and no preference keeps it from calling
    // home. It cannot without a folder.
    Path application = Files.createDirectory(profile.resolve("application"));
    Files.createFile(application.resolve("Crash Reports"));
    builder.environment().put("MOZ_APP_DATA", application.toString());
    // Without this, a release ignores the preference that turns off Mozilla's settings service.
    builder.environment().put("MOZ_REMOTE_SETTINGS_DEVTOOLS", "1");
    builder.environment().remove("MOZ_REMOTE_ALLOW_SYSTEM_ACCESS");
  }
}
