package dev.bridle.server.monitor;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.List;
import java.util.stream.LongStream;

/** The Micrometer registry. Nothing else names Micrometer, so it loads only when this does. */
final class Meters {
  private static final Duration[] BUCKETS =
      LongStream.of(10, 25, 50, 100, 250, 500, 1000, 2500, 5000, 10_000, 30_000)
          .mapToObj(Duration::ofMillis)
          .toArray(Duration[]::new);

  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);

  /** Micrometer holds them only weakly. */
  private final List<Reading> readings;

  Meters(List<Reading> readings) {
    this.readings = readings;
    this.readings.forEach(this::register);
    new JvmMemoryMetrics().bindTo(registry);
    new UptimeMetrics().bindTo(registry);
  }

  void record(String tool, String outcome, Duration time) {
    Timer.builder("bridle.calls")
        .description("Tool calls, from their arrival to their reply")
        .tags("tool", tool, "outcome", outcome)
        .serviceLevelObjectives(BUCKETS)
        .register(registry)
        .record(time);
  }

  String scrape() {
    return registry.scrape();
  }

  private void register(Reading reading) {
    String name = "bridle." + reading.name();
    if (reading.cumulative()) {
      FunctionCounter.builder(name, reading, Meters::read)
          .description(reading.help())
          .register(registry);
    } else {
      Gauge.builder(name, reading, Meters::read).description(reading.help()).register(registry);
    }
  }

  private static double read(Reading reading) {
    return (double) reading.value().getAsLong();
  }
}
