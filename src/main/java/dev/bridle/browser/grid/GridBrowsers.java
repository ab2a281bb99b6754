package dev.bridle.browser.grid;

import dev.bridle.base.Deadline;
import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.browser.Browser;
import dev.bridle.browser.BrowserContext;
import dev.bridle.browser.BrowserOptions;
import dev.bridle.browser.BrowserSource;
import dev.bridle.browser.Channel;
import dev.bridle.browser.grid.GridContext.Link;
import dev.bridle.browser.grid.Sessions.Session;
import dev.bridle.config.GridKeys;
import dev.bridle.config.RecordingKeys;
import dev.bridle.config.Settings;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import tools.jackson.databind.node.ObjectNode;

/** Browsers from a Selenium Grid. */
public final class GridBrowsers implements BrowserSource {
  private static final Duration TIME_TO_END = Duration.ofSeconds(10);

  /** A browser that has said nothing for this long, on a Grid that answers, is looked into. */
  private static final Duration GREETING_TIME = Duration.ofSeconds(3);

  /** Knows the kinds of browser. */
  public interface Driver {
    /** What a session must be started with. */
    ObjectNode capabilities(BrowserOptions options);

    /** Speaks a protocol to a session that is running. */
    Browser connect(String kind, Session session, Channel channel, boolean headed);
  }

  private final Driver driver;
  private final GridClient grid;
  private final Sessions sessions;
  private final String extraCapabilities;
  private final boolean nodesRecord;
  private final Set<GridContext> open = ConcurrentHashMap.newKeySet();
  private volatile boolean closed;

  /** Asks the Grid nothing until a context is wanted. {@code around} may, say, pool sessions. */
  public GridBrowsers(Driver driver, Settings settings, UnaryOperator<Sessions> around) {
    this.driver = driver;
    this.grid = new GridClient(settings.get(GridKeys.URL));
    this.sessions = around.apply(new GridSessions(grid, settings.get(GridKeys.WAIT)));
    this.extraCapabilities = settings.find(GridKeys.CAPABILITIES).orElse("{}");
    this.nodesRecord = settings.find(RecordingKeys.ENABLED).orElse(false);
  }

  /** The Grid's slots, for people. Fails if it has none for this kind of browser just now. */
  public static String describe(Settings settings, String kind, Deadline deadline) {
    Slots slots = new GridClient(settings.get(GridKeys.URL)).slots(deadline);
    Optional<Failure> shortage = slots.shortage(kind);
    if (shortage.isPresent() && settings.get(GridKeys.WAIT).isZero()) {
      throw shortage.get();
    }
    return settings.get(GridKeys.URL) + " (" + slots.summary() + ")";
  }

  @Override
  public BrowserContext open(BrowserOptions options, Deadline deadline) {
    if (options.video() != null && !options.headed()) {
      // A node records its screen, where a headless browser does not show.
      try {
        return start(options.withWindow(), deadline);
      } catch (Failure e) {
        if (e.code() != ErrorCode.BROWSER_LOST) {
          throw e;
        }
      }
    }
    return start(options, deadline);
  }

  private BrowserContext start(BrowserOptions options, Deadline deadline) {
    ObjectNode wanted =
        Capabilities.of(options, driver.capabilities(options), nodesRecord, extraCapabilities);
    if (options.node() != null) {
      wanted.put(Capabilities.NODE, options.node());
    }
    Session session = sessions.start(wanted, deadline);
    Link link = null;
    try {
      link = connect(session, options.kind(), options.headed(), deadline);
      BrowserContext context = link.browser().newContext(options.context(), deadline);
      String id = context.address().orElseThrow();
      return keep(context, link, new GridAddress(session, options.kind(), options.headed(), id));
    } catch (RuntimeException e) {
      if (link != null) {
        link.browser().close();
      }
      sessions.end(session.id());
      throw e;
    }
  }

  @Override
  public Optional<BrowserContext> resume(String text, BrowserOptions options, Deadline deadline) {
    GridAddress address = GridAddress.read(text).orElse(null);
    if (address == null) {
      return Optional.empty();
    }
    String session = address.session().id();
    Link link = grid.has(session, deadline) ? rejoin(address, deadline).orElse(null) : null;
    if (link != null) {
      try {
        var context = link.browser().resumeContext(address.context(), options.context(), deadline);
        if (context.isPresent()) {
          return Optional.of(keep(context.get(), link, address));
        }
      } catch (RuntimeException e) {
        link.browser().close();
        throw e;
      }
      link.browser().close();
    }
    sessions.end(session);
    return Optional.empty();
  }

  @Override
  public Set<String> hosted(Deadline deadline) {
    return grid.slots(deadline).sessions();
  }

  @Override
  public void probe(Deadline deadline) {
    grid.slots(deadline);
  }

  @Override
  public void close() {
    closed = true;
    open.forEach(GridContext::close);
    sessions.finish(Deadline.in(TIME_TO_END));
  }

  private Link connect(Session session, String kind, boolean headed, Deadline deadline) {
    String path = "/session/" + session.id() + (kind.equals("firefox") ? "/se/bidi" : "/se/cdp");
    var channel = new WatchedChannel(grid.socket(path, deadline), grid, session.id());
    return new Link(channel, driver.connect(kind, session, channel, headed));
  }

  /** Empty if the session has outlasted its browser, which has crashed or hangs. */
  private Optional<Link> rejoin(GridAddress address, Deadline deadline) {
    Deadline greeting = deadline.atMost(GREETING_TIME);
    try {
      Link link = connect(address.session(), address.kind(), address.headed(), greeting);
      if (link.browser().responds(greeting)) {
        return Optional.of(link);
      }
      link.browser().close();
    } catch (Failure _) {
      // Either the browser is at fault or the way to it, which its driver can tell.
    }
    return grid.hasBrowser(address.session().id(), deadline)
        ? Optional.of(connect(address.session(), address.kind(), address.headed(), deadline))
        : Optional.empty();
  }

  private BrowserContext keep(BrowserContext context, Link link, GridAddress address) {
    var files = new GridFiles(grid, address.session());
    var kept = new GridContext(context, link, address, files, this::release);
    open.add(kept);
    if (closed) {
      kept.detach();
      throw new Failure(ErrorCode.BROWSER_LOST, "Bridle is shutting down.", "Start it again.");
    }
    return kept;
  }

  private void release(GridContext context, boolean endSession) {
    open.remove(context);
    if (endSession) {
      sessions.end(context.session());
    }
  }
}
