package dev.bridle.browser;

import dev.bridle.base.Deadline;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Something that happened in a tab. */
public sealed interface TabEvent {
  /** A page opened this tab. It is the tab's first event. */
  record Opened() implements TabEvent {}

  /** This tab asked for another, which may follow. */
  record PopupRequested() implements TabEvent {}

  /**
   * A sentence for the caller, on how the driver did what it was asked. It comes within that call.
   */
  record Remark(String text) implements TabEvent {}

  record Closed() implements TabEvent {}

  record Crashed() implements TabEvent {}

  /** How far a frame has come in loading {@code url}, which is empty where it is not known. */
  record Loading(BrowserFrame frame, Stage stage, String url) implements TabEvent {}

  /** {@code type} is alert, confirm, prompt or beforeunload. */
  record DialogOpened(String type, String message, String suggestion) implements TabEvent {}

  record DialogClosed() implements TabEvent {}

  /**
   * A line of the console.
   *
   * @param level debug, info, warn or error
   * @param uncaught marks an exception
   * @param type the console's method, such as log, or else the level
   * @param arguments of that method, each as text
   * @param at in milliseconds since 1970, by the browser's clock
   */
  record Logged(
      String level,
      String text,
      String source,
      boolean uncaught,
      String type,
      List<String> arguments,
      long at)
      implements TabEvent {
    public Logged(String level, String text, String source, boolean uncaught, long at) {
      this(level, text, source, uncaught, level, List.of(), at);
    }
  }

  /**
   * A redirect ends the request and sends it again under the same id. Few listeners want {@code
   * more}, so it is worked out when asked for.
   */
  record RequestSent(
      String id,
      BrowserFrame frame,
      String method,
      String url,
      Resource resource,
      Supplier<RequestHead> more)
      implements TabEvent {}

  /**
   * What more is known of a request.
   *
   * @param at as in {@link Logged}
   * @param type document, stylesheet, script, image, font, media, fetch, xhr, or a rarer one
   */
  record RequestHead(long at, String type, List<Header> headers) {
    public static final RequestHead UNKNOWN = new RequestHead(0, "other", List.of());
  }

  /**
   * What more is known of a response.
   *
   * @param protocol such as http/1.1 or h2
   * @param wired whether {@link WireHeaders} come for this step of the request
   */
  record ResponseHead(String statusText, String protocol, List<Header> headers, boolean wired) {}

  /**
   * The headers as they crossed the wire, from a browser that leaves cookies out of the heads. This
   * may come before or after the event that it adds to, but those of a redirect's steps come in
   * order.
   */
  record WireHeaders(String id, boolean ofResponse, Supplier<List<Header>> headers)
      implements TabEvent {}

  /** A request was not left alone, and why. This may come before its {@link RequestSent}. */
  record RequestMarked(String id, String url, String mark) implements TabEvent {}

  record Responded(String id, int status, String mimeType, Supplier<ResponseHead> more)
      implements TabEvent {}

  /**
   * {@code error} is null for a request that was completed, or that the page gave up.
   *
   * @param bytes how many came over the network
   */
  record RequestEnded(String id, @Nullable String error, long bytes) implements TabEvent {}

  /** A frame's page script called {@code bridleReport}. The page itself cannot. */
  record Reported(BrowserFrame frame, String text) implements TabEvent {}

  /** An answer from this address had a {@code Clear-Site-Data} header. */
  record DataCleared(String url) implements TabEvent {}

  /** The page asked for files. No window opens: the chooser waits to be answered. */
  record ChooserOpened(Chooser chooser) implements TabEvent {}

  record DownloadStarted(String id, String name) implements TabEvent {}

  /**
   * {@code file} is a temporary file for the listener to take, or null if the download failed. Then
   * {@code why} may hold sentences that explain it.
   */
  record DownloadEnded(String id, @Nullable Path file, String why) implements TabEvent {
    public DownloadEnded(String id, @Nullable Path file) {
      this(id, file, "");
    }
  }

  /** A stage of loading. */
  enum Stage {
    /** The page asked to navigate. Nothing may come of it. */
    REQUESTED,
    /** Always followed by COMMITTED, FAILED, ABANDONED or another STARTED. */
    STARTED,
    /** The old document stays: a download, an empty answer, a refusal to leave. */
    ABANDONED,
    /** The URL changed and the document stayed. */
    MOVED,
    COMMITTED,
    /** Committed, but to the browser's own error page. */
    FAILED,
    DOM_READY,
    LOADED
  }

  /** What a request is for. */
  enum Resource {
    DOCUMENT,
    /** A script or a style sheet. */
    CODE,
    /** Fetch or XMLHttpRequest. */
    DATA,
    OTHER
  }

  /** An open file chooser. */
  @FunctionalInterface
  interface Chooser {
    void choose(List<Path> files, Deadline deadline);
  }
}
