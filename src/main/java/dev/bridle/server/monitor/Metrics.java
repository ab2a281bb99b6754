package dev.bridle.server.monitor;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.server.ToolCall;
import dev.bridle.server.ToolResult;
import dev.bridle.server.Toolset;
import dev.bridle.server.http.Route;
import io.javalin.http.HandlerType;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * {@code GET /metrics}, for Prometheus. Calls are noted in a list and counted in batches, so a
 * server that nobody scrapes does not load Micrometer until it has had many.
 */
public final class Metrics {
  private static final int BATCH = 10_000;

  private record Sample(String tool, String outcome, long nanos) {}

  private final AtomicInteger underWay = new AtomicInteger();
  private final List<Reading> readings;
  private final Object counting = new Object();
  private List<Sample> uncounted = new ArrayList<>();
  private @Nullable Meters meters;

  public Metrics(List<Reading> others) {
    var active =
        new Reading("calls.active", "Calls that are running or waiting", false, underWay::get);
    this.readings = Stream.concat(Stream.of(active), others.stream()).toList();
  }

  public Route route() {
    return new Route(
        HandlerType.GET,
        "/metrics",
        Route.Audience.OWNER,
        http ->
            http.contentType("text/plain; version=0.0.4; charset=utf-8").result(count().scrape()));
  }

  /** Times a call that has just been accepted. Its tool must be one that exists. */
  public Toolset.Accepted timed(ToolCall call, Toolset.Accepted accepted) {
    long start = System.nanoTime();
    underWay.incrementAndGet();
    return () -> {
      String outcome = ErrorCode.INTERNAL.name();
      try {
        ToolResult result = accepted.run();
        outcome = "ok";
        return result;
      } catch (Failure e) {
        outcome = e.code().name();
        throw e;
      } finally {
        underWay.decrementAndGet();
        note(new Sample(call.tool(), outcome, System.nanoTime() - start));
      }
    };
  }

  private synchronized void note(Sample sample) {
    uncounted.add(sample);
    if (uncounted.size() == BATCH) {
      Thread.startVirtualThread(this::count);
    }
  }

  private synchronized List<Sample> take() {
    List<Sample> taken = uncounted;
    uncounted = new ArrayList<>();
    return taken;
  }

  private Meters count() {
    synchronized (counting) {
      if (meters == null) {
        meters = new Meters(readings);
      }
      for (Sample sample : take()) {
        meters.record(sample.tool(), sample.outcome(), Duration.ofNanos(sample.nanos()));
      }
      return meters;
    }
  }
}
