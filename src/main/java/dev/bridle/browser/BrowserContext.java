package dev.bridle.browser;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Tabs that share cookies and storage. */
public interface BrowserContext extends AutoCloseable {
  /**
   * Sets the one listener. Events come in the browser's order, and each before the answer to any
   * command that the page ran after it. The listener must not block.
   */
  void listen(BiConsumer<BrowserTab, TabEvent> listener);

  /** A blank tab, with the page scripts in place. */
  BrowserTab newTab(Deadline deadline);

  /**
   * Applies options to every tab, present and future. Those that {@link
   * ContextOptions#needsNewContext} names are the same as when the context was made.
   */
  void configure(ContextOptions options, Deadline deadline);

  /**
   * Sets the one interceptor, which is asked about each new request of every tab, frame and worker.
   * Null turns interception off, and then it costs nothing.
   */
  default void intercept(@Nullable Interceptor interceptor, Deadline deadline) {
    throw new Failure(
        ErrorCode.UNSUPPORTED, "Requests cannot be intercepted in this browser.", "Use chrome.");
  }

  /** From now on, the browser starts no download for these tabs. */
  void refuseDownloads(Deadline deadline);

  List<Cookie> cookies(Deadline deadline);

  void addCookies(List<Cookie> cookies, Deadline deadline);

  /** The path at which the browser can read a file of ours, which is sent to it if need be. */
  default Path reach(Path file, Deadline deadline) {
    return file;
  }

  /** The browser's name and version, for people. */
  String product();

  /** Whether the browser has a window that a person can see. */
  boolean isHeaded();

  /** False once the browser is known to be gone. Asks the browser nothing. */
  boolean isConnected();

  /**
   * Before a call: brings {@link #isConnected} up to date, if the browser can go without a word.
   */
  default void confirm(Deadline deadline) {}

  /** Whether the browser answers. One that does not is given up, and no longer connected. */
  boolean checkHealth(Deadline deadline);

  /**
   * What leads back here, if the context outlives this process. It is opaque, and holds no
   * password. A source's context gives it for {@link BrowserSource#resume}, and a driver's for
   * {@link Browser#resumeContext}.
   */
  default Optional<String> address() {
    return Optional.empty();
  }

  /** The id by which the place that it comes from knows it: see {@link BrowserSource#hosted}. */
  default Optional<String> hostedAs() {
    return Optional.empty();
  }

  /**
   * The tabs that a resumed context had already; none for a new one. Call it once, after {@link
   * #listen}: each tab's address and open dialog are replayed as events, with no {@link
   * TabEvent.Opened}.
   */
  default List<BrowserTab> existingTabs(Deadline deadline) {
    return List.of();
  }

  /** Whether it is a person's own, with their logins. Closing it then leaves their tabs alone. */
  default boolean isBorrowed() {
    return false;
  }

  /** The tabs of a person's browser that this context drives or could {@link #adopt}. */
  default List<ListedTab> listTabs(Deadline deadline) {
    return List.of();
  }

  /** Starts driving a tab of {@link #listTabs}. Its address is replayed as events. */
  default BrowserTab adopt(String id, Deadline deadline) {
    throw new Failure(
        ErrorCode.UNSUPPORTED,
        "This browser has no tabs but Bridle's own.",
        "Use --browser attached.");
  }

  /** Drops our connection, and leaves the context running if it has an {@link #address}. */
  default void detach() {
    close();
  }

  /** Closes the tabs and drops their data, without waiting and without asking the pages. */
  @Override
  void close();
}
