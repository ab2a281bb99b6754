package dev.bridle.cli;

import dev.bridle.browser.extension.AddOn;
import dev.bridle.browser.extension.Pairing;
import dev.bridle.cli.daemon.DataDirectory;
import dev.bridle.config.ExtensionKeys;
import dev.bridle.config.Keys;
import dev.bridle.config.Settings;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/** {@code bridle extension}: writes the extension out, and says how to load it. */
final class ExtensionCommand {
  private ExtensionCommand() {}

  static CommandSpec describe(CommandSpec spec) {
    SettingFlags.addTo(spec, true);
    spec.usageMessage().footer("", "The settings --data-dir and --extension-port apply.");
    return spec.addPositional(
        PositionalParamSpec.builder()
            .index("0")
            .arity("0..1")
            .paramLabel("FOLDER")
            .type(String.class)
            .description("Where to write it. Without it, into the data directory.")
            .build());
  }

  static int run(String given, Settings settings, Terminal terminal) throws IOException {
    Path data = settings.get(Keys.DATA_DIR);
    DataDirectory.prepare(data);
    Path folder =
        (given.isBlank() ? data.resolve("extension") : Path.of(given)).toAbsolutePath().normalize();
    Path zip = Path.of(folder + ".zip");
    Pairing pairing = Pairing.make(data);
    int port = settings.get(ExtensionKeys.PORT);
    Path manifest = AddOn.built().writeFolder(folder, pairing, port);
    AddOn.built().writeZip(zip);
    terminal.print(
        """
        Wrote the extension:
          folder  %s
          zip     %s

        In Firefox or Zen:
          1. Open about:debugging#/runtime/this-firefox, choose "Load Temporary Add-on", and pick
             %s
          2. Click Bridle's toolbar button, then Options, and turn on "Enable browser automation".
             Containers need "Enable isolated sessions" too.
          3. Start Bridle with --browser attached, or with: bridle serve --toolset zen

        A temporary add-on is gone when the browser restarts. docs/attached.md says how to have the zip
        signed, for a lasting install.

        The folder is paired with this data directory, so keep it to yourself. The zip is not. After
        installing that, enter these in the options:
          pairing code  %s
          port          %d\
        """
            .formatted(folder, zip, manifest, pairing.code(), port));
    return Exit.OK;
  }
}
