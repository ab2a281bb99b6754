package dev.bridle.browser.extension;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Json;
import dev.bridle.browser.BrowserFrame;
import dev.bridle.browser.DocumentGone;
import dev.bridle.browser.TabEvent;
import java.io.IOException;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A frame, by Firefox's number for it. The operations are those of {@code content/main.js}. */
final class ExtensionFrame implements BrowserFrame {
  /** In Base64, this fits a message. */
  private static final long MOST_UPLOADED_BYTES = 20 << 20;

  private final ExtensionTab tab;
  private final long id;
  private volatile @Nullable ExtensionFrame parent;
  private volatile boolean detached;

  ExtensionFrame(ExtensionTab tab, long id) {
    this.tab = tab;
    this.id = id;
  }

  @Override
  public JsonNode call(String method, JsonNode arguments, Deadline deadline) {
    JsonNode answer =
        ask("call", Json.object().put("method", method).set("args", arguments), deadline);
    if (answer.has("outOfReach") && id == 0 && method.matches("snapshot|read|query")) {
      tab.emit(new TabEvent.Remark(Gap.PRIVILEGED_PAGES.remark()));
    }
    return Json.parse(answer.path("value").asString("null"));
  }

  @Override
  public JsonNode callOn(int element, String function, Deadline deadline) {
    return evaluate(Json.object().put("source", function).put("element", element), deadline);
  }

  @Override
  public Optional<BrowserFrame> child(int element, Deadline deadline) {
    JsonNode number = ask("child", Json.object().put("element", element), deadline).path("value");
    if (!number.isNumber()) {
      return Optional.empty();
    }
    ExtensionFrame child = tab.frame(number.asLong());
    child.parent = this;
    return Optional.of(child);
  }

  @Override
  public void revealClosedRoots(Deadline deadline) {
    ask("revealClosedRoots", Json.object(), deadline);
  }

  @Override
  public void setFiles(int element, List<Path> files, Deadline deadline) {
    give(Json.object().put("element", element), files, deadline);
  }

  @Override
  public boolean isDetached() {
    return detached;
  }

  long id() {
    return id;
  }

  boolean isIn(ExtensionFrame other) {
    return other.equals(parent);
  }

  void onDetached() {
    detached = true;
  }

  JsonNode evaluate(ObjectNode script, Deadline deadline) {
    return Json.parse(ask("evaluate", script, deadline).path("value").asString("null"));
  }

  /** An extension cannot name a path, so it is sent the bytes. */
  void give(ObjectNode input, List<Path> files, Deadline deadline) {
    ArrayNode contents = input.putArray("files");
    long total = 0;
    try {
      for (Path file : files) {
        total += Files.size(file);
        if (total > MOST_UPLOADED_BYTES) {
          throw Gap.LARGE_UPLOADS.refusal(ErrorCode.LIMIT_EXCEEDED);
        }
        String name = String.valueOf(file.getFileName());
        contents
            .addObject()
            .put("name", name)
            .put(
                "type",
                Objects.requireNonNullElse(URLConnection.guessContentTypeFromName(name), ""))
            .put("bytes", Base64.getEncoder().encodeToString(Files.readAllBytes(file)));
      }
    } catch (IOException e) {
      throw new Failure(
          ErrorCode.NOT_FOUND, "A file could not be read: " + e + ".", "Check its path.", e);
    }
    tab.remark(Gap.TRUSTED_INPUT.instead());
    ask("setFiles", input, deadline);
  }

  private JsonNode ask(String operation, ObjectNode arguments, Deadline deadline) {
    if (detached) {
      throw new DocumentGone();
    }
    ObjectNode order = tab.about().put("frame", id).put("op", operation);
    return tab.ask("inFrame", order.set("args", arguments), deadline);
  }
}
