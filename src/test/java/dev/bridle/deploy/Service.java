package dev.bridle.deploy;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** The service {@code bridle} of a compose file. */
record Service(Path file, JsonNode services) {
  /** For each variable that a file demands. */
  static final String SECRET = "Zq7hV0c2Lw9XbT4mRk8sYd1fGj6nPe3uAo5iHx";

  static Service in(String file) throws IOException {
    return in(file, Files.readString(Path.of(file)));
  }

  /** As {@link #in}, with the lines for recording uncommented. */
  static Service recordingIn(String file) throws IOException {
    return in(file, Files.readString(Path.of(file)).replaceAll("(?m)^( +)# (\\w+: )", "$1$2"));
  }

  private static Service in(String file, String text) {
    String filled =
        text.replaceAll("\\$\\{\\w+:\\?[^}]*}", SECRET).replaceAll("\\$\\{\\w+:-([^}]*)}", "$1");
    return new Service(
        Path.of(file).toAbsolutePath(), new YAMLMapper().readTree(filled).path("services"));
  }

  JsonNode json() {
    return services.path("bridle");
  }

  /** The Dockerfile's, and then its own. */
  Map<String, String> environment() throws IOException {
    Map<String, String> variables = new HashMap<>();
    Path dockerfile = file.resolveSibling(json().path("build").asString()).resolve("Dockerfile");
    for (String line : Files.readAllLines(dockerfile)) {
      if (line.startsWith("ENV ")) {
        for (String pair : line.substring("ENV ".length()).split(" ", -1)) {
          variables.put(pair.split("=", 2)[0], pair.split("=", 2)[1]);
        }
      }
    }
    json().path("environment").forEachEntry((name, value) -> variables.put(name, value.asString()));
    return variables;
  }

  Optional<Path> seccomp() {
    return json()
        .path("security_opt")
        .valueStream()
        .map(JsonNode::asString)
        .filter(option -> option.startsWith("seccomp="))
        .map(option -> file.resolveSibling(option.substring("seccomp=".length())))
        .findAny();
  }

  /** As setpriv takes them. */
  String addedCapabilities() {
    return json()
        .path("cap_add")
        .valueStream()
        .map(name -> ",+" + name.asString().toLowerCase(Locale.ROOT))
        .collect(joining());
  }
}
