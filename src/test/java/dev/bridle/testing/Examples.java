package dev.bridle.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ObjectNode;

/** The examples in a skill's file, and the shop that they are about. */
public final class Examples {
  private static final Pattern FENCE = Pattern.compile("(?ms)^```(\\w*)\\n(.*?)^```$");
  private static final String PASSWORD = "skill-example-7f3a9c";

  /**
   * One line that is run.
   *
   * @param kind the fence's: calls or sh
   * @param word a tool, read, or bridle
   * @param expected what its answer must hold
   */
  public record Example(String kind, String word, String rest, List<String> expected) {
    public ObjectNode arguments() {
      return (ObjectNode) Json.parse(rest);
    }

    public void check(String answer) {
      assertThat(answer).doesNotContain(PASSWORD);
      expected.forEach(part -> assertThat(answer).as(word + " " + rest).contains(part));
    }
  }

  private Examples() {}

  /** Fails for a block that no test would run. */
  public static List<Example> in(String markdown, Site shop) {
    List<Example> examples = new ArrayList<>();
    for (Matcher fence = FENCE.matcher(markdown); fence.find(); ) {
      assertThat(fence.group(1)).isIn("calls", "sh");
      String block = fence.group(2).replace("https://shop.example/", shop.url(""));
      for (String line : block.replaceAll("\\n +", " ").lines().toList()) {
        String[] parts = line.replaceFirst("^# ", "").split(" ", 2);
        if (parts[0].equals("→")) {
          examples.getLast().expected().add(parts[1]);
        } else {
          examples.add(new Example(fence.group(1), parts[0], parts[1], new ArrayList<>()));
        }
      }
    }
    assertThat(examples).isNotEmpty();
    return examples;
  }

  /** Serves the shop, and stores its password in this directory of secrets. */
  public static void openShop(Site site, Path secrets) throws IOException {
    Files.writeString(
        Files.createDirectories(secrets.resolve("shop")).resolve("password"), PASSWORD);
    site.resource("orders", "pages/orders.html")
        .document(
            "cancel", "<button id=cancel onclick=\"confirm('Cancel the order?')\">Cancel</button>")
        .handle(
            "status",
            request -> {
              String status =
                  Map.of("A17", "Shipped", "B22", "Packed").get(request.queryParam("order"));
              request.status(status == null ? 404 : 200).result(String.valueOf(status));
            })
        .handle(
            "login",
            request -> {
              if (PASSWORD.equals(request.formParam("password"))) {
                request.cookie("user", "ada").redirect(site.url("login"));
              } else if (request.cookie("user") != null) {
                request.html("<h1>Signed in</h1>");
              } else {
                request.html(
                    "<h1>Sign in</h1><form method=post><label>Password <input id=password name=password type=password></label></form>");
              }
            });
  }
}
