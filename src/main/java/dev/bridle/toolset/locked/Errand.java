package dev.bridle.toolset.locked;

import dev.bridle.action.Engine;
import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Image;
import dev.bridle.base.Json;
import dev.bridle.server.ToolCall;
import dev.bridle.server.ToolResult;
import dev.bridle.toolset.Advice;
import dev.bridle.toolset.Dialogs;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Runs one order. No tool answers dialogs, so this does, and says how. */
final class Errand {
  /** The engine's advice that names tools which are not here. */
  private static final Advice ADVICE =
      new Advice(
          Map.of(
              " Answer it with the dialog tool.", "",
              " Use upload on the same target.", " Files cannot be uploaded here.",
              " takes files. Use upload.", " takes files, which cannot be uploaded here.",
              ", or enlarge the window with session.", ".",
              " more in logs.)", " more in browser_console_messages or browser_network_errors.)"));

  private final LiveSession session;
  private final ToolCall call;
  private final Order order;
  private final int mostImageBytes;
  private final List<String> lines = new ArrayList<>();
  private final @Nullable Supplier<Engine.Answer> queued;

  /** Takes the order's place in the queue, unless it must pause first. */
  Errand(LiveSession session, ToolCall call, Order order, int mostImageBytes) {
    this.session = session;
    this.call = call;
    this.order = order;
    this.mostImageBytes = mostImageBytes;
    ObjectNode arguments = order.arguments();
    this.queued =
        arguments != null && order.pause().isZero() ? queue(arguments, call.arrivedNanos()) : null;
    lines.add(order.remark());
  }

  ToolResult run() {
    Deadline.in(order.pause(), call.cancellation()).pause(order.pause());
    ObjectNode arguments = order.arguments();
    if (arguments == null) {
      if (call.cancellation().isCancelled()) {
        throw new Failure(ErrorCode.TIMEOUT, "The wait was cancelled.", "");
      }
      lines.add("Waited " + order.pause().toMillis() + " ms.");
      return result(null);
    }
    try {
      Engine.Answer answer =
          getPastDialog(queued != null ? queued : queue(arguments, System.nanoTime()), arguments);
      Image image = answer.image();
      if (image != null) {
        describe(image, answer.fields());
      } else {
        answerDialogs(answer, order.acceptsDialogs());
      }
      return result(image);
    } catch (Failure e) {
      lines.add(e.message());
      throw new Failure(e.code(), result(null).text(), "", e);
    }
  }

  /** A page may have opened one since the last call, or in the middle of this one. */
  private Engine.Answer getPastDialog(Supplier<Engine.Answer> first, ObjectNode arguments) {
    try {
      return first.get();
    } catch (Failure e) {
      if (e.code() != ErrorCode.DIALOG_OPEN) {
        throw e;
      }
      lines.add(e.message());
      answerDialogs(answer(false), false);
      if (!order.tool().isRepeatable()) {
        throw new Failure(
            ErrorCode.DIALOG_OPEN,
            "It was in the way of this call.",
            "Take a snapshot, and repeat the call if it had no effect.",
            e);
      }
      return queue(arguments, System.nanoTime()).get();
    }
  }

  /** Adds an answer's text, and that of answering each dialog that follows from it. */
  private void answerDialogs(Engine.Answer first, boolean accept) {
    Engine.Answer last = first;
    lines.add(last.text());
    for (int count = 0; count < Dialogs.MOST && last.fields().has("dialog"); count++) {
      String type = last.fields().path("dialog").path("type").asString("");
      last = answer(accept || Dialogs.isAccepted(type));
      lines.add(last.text());
    }
  }

  private Engine.Answer answer(boolean accept) {
    return session.accept("dialog", Dialogs.answer(accept), call, System.nanoTime()).get();
  }

  /** The engine's own words are about a saved file, and here there is none. */
  private void describe(Image image, ObjectNode fields) {
    long bytes = image.base64().length() * 3L / 4;
    if (bytes > mostImageBytes) {
      throw new Failure(
          ErrorCode.LIMIT_EXCEEDED,
          "The picture has %d bytes, and locked.screenshot allows %d."
              .formatted(bytes, mostImageBytes),
          "Ask for the format jpeg, or for a smaller target.");
    }
    lines.add(
        "A picture of %d by %d pixels of the page."
            .formatted(fields.path("width").asInt(), fields.path("height").asInt()));
    fields.path("notes").valueStream().map(JsonNode::asString).forEach(lines::add);
  }

  private Supplier<Engine.Answer> queue(ObjectNode arguments, long sinceNanos) {
    return session.accept(order.tool().action(), arguments, call, sinceNanos);
  }

  private ToolResult result(@Nullable Image image) {
    String text = ADVICE.reword(String.join("\n", lines).strip());
    return new ToolResult(text, Json.object(), image);
  }
}
