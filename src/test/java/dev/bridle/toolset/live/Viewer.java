package dev.bridle.toolset.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bridle.base.Json;
import dev.bridle.testing.Agent;
import dev.bridle.testing.Eventually;
import dev.bridle.testing.Served;
import dev.bridle.testing.Video;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.Proxy;
import java.net.URI;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import javax.imageio.ImageIO;
import tools.jackson.databind.JsonNode;

/** The holder of a link, who uses its routes with no page. */
final class Viewer {
  private final String link;
  private JsonNode scene = Json.object();
  private long seen;
  private String colour = "";

  Viewer(String link) {
    this.link = link;
  }

  /** The middle of the picture must come to have this colour. */
  void sees(String wanted) {
    until(_ -> colour.equals(wanted));
  }

  /** The first scene, from now on, that passes the test. */
  JsonNode until(Predicate<JsonNode> wanted) {
    boolean came = Eventually.holds(() -> wanted.test(next()));
    assertThat(came).as("%s, showing %s", scene, colour).isTrue();
    return scene;
  }

  int frameStatus() {
    return Served.request("GET", frames(), "").statusCode();
  }

  void does(Map<?, ?>... events) {
    HttpResponse<String> response = tries(events);
    assertThat(response.statusCode()).as(response.body()).isEqualTo(204);
  }

  HttpResponse<String> tries(Map<?, ?>... events) {
    return Served.request(
        "POST", route("input"), Json.text(Agent.arguments("events", List.of(events))));
  }

  void clicks(double x, double y) {
    does(at("down", x, y), at("up", x, y));
  }

  int handsBack() {
    return Served.request("POST", route("done"), "").statusCode();
  }

  static Map<String, Object> at(String type, double x, double y) {
    return Map.of("type", type, "x", x, "y", y);
  }

  private JsonNode next() {
    String query = "&picture=" + seen + "&scene=" + scene.path("scene").asString("");
    try (InputStream in =
        URI.create(frames() + query).toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
      byte[] body = in.readAllBytes();
      int end = 0;
      while (body[end] != '\n') {
        end++;
      }
      scene = Json.parse(body, 0, end);
      if (scene.has("picture")) {
        seen = scene.path("picture").asLong();
        BufferedImage picture = ImageIO.read(new ByteArrayInputStream(body, end + 1, body.length));
        var middle = new Color(picture.getRGB(picture.getWidth() / 2, picture.getHeight() / 2));
        colour = Video.colour(middle.getRed(), middle.getGreen(), middle.getBlue());
      }
      return scene;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private String frames() {
    return link.contains("/handoff/") ? route("frame") : link;
  }

  private String route(String name) {
    return link.replace("?", "/" + name + "?");
  }
}
