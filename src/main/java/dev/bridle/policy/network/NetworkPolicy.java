package dev.bridle.policy.network;

import dev.bridle.origin.Host;
import dev.bridle.origin.Origin;
import dev.bridle.origin.OriginPattern;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rules of every level. Each must let a request pass, so no level can loosen another. */
public record NetworkPolicy(List<Level> levels) {
  public static final NetworkPolicy OPEN = new NetworkPolicy(List.of());

  /** The most origins that {@link #enumerate} gives. */
  public static final int MOST_ENUMERATED = 2000;

  /** {@code whose} reads as "the server's" does. */
  public record Level(String whose, Rules rules) {}

  public NetworkPolicy and(String whose, Rules rules) {
    if (rules.isEmpty()) {
      return this;
    }
    List<Level> all = new ArrayList<>(levels);
    all.add(new Level(whose, rules));
    return new NetworkPolicy(List.copyOf(all));
  }

  public boolean isOpen() {
    return levels.isEmpty();
  }

  /** What can be refused without asking a resolver. */
  public Optional<Setback> refusal(Origin origin) {
    return first(origin, level -> refusal(level, origin));
  }

  /** Whether an origin that has a name may be reached at this address. */
  public Optional<Setback> refusal(Origin origin, InetAddress address) {
    var literal = new Origin(origin.secure(), Host.of(address), origin.port());
    return first(
        origin,
        level -> {
          if (matches(level.rules().block(), literal)) {
            return Optional.of("its address is in " + level.whose() + " block_origins");
          }
          return Optional.of(notPublic(level))
              .filter(_ -> level.rules().blockPrivate() && !Addresses.isPublic(address));
        });
  }

  /** A name that has no address is not known to be public. */
  public Optional<Setback> refusalOfUnresolved(Origin origin) {
    return first(
        origin,
        level ->
            Optional.of("its name does not resolve, and " + level.whose() + " block_private is on")
                .filter(_ -> level.rules().blockPrivate()));
  }

  /** Whether any rule is about the address that a name leads to. */
  public boolean judgesAddresses() {
    return levels.stream()
        .map(Level::rules)
        .anyMatch(rules ->
            rules.blockPrivate()
                || rules.block().stream()
                    .anyMatch(entry -> entry.host() != null && entry.host().address() != null));
  }

  /** Every origin that is not refused, if some level lists few enough to name them all. */
  public Optional<List<Origin>> enumerate() {
    return levels.stream()
        .flatMap(level -> Stream.ofNullable(level.rules().allow()))
        .filter(allow -> allow.stream().mapToLong(NetworkPolicy::size).sum() <= MOST_ENUMERATED)
        .findFirst()
        .map(allow ->
            allow.stream()
                .flatMap(NetworkPolicy::origins)
                .distinct()
                .filter(origin -> refusal(origin).isEmpty())
                .toList());
  }

  private Optional<Setback> first(Origin origin, Function<Level, Optional<String>> judge) {
    return levels.stream()
        .flatMap(level -> judge.apply(level).stream())
        .findFirst()
        .map(why -> new Setback(origin, true, why));
  }

  private static Optional<String> refusal(Level level, Origin origin) {
    Rules rules = level.rules();
    if (matches(rules.block(), origin)) {
      return Optional.of("it is in " + level.whose() + " block_origins");
    }
    if (rules.allow() != null && !matches(rules.allow(), origin)) {
      return Optional.of("it is not in " + level.whose() + " allow_origins");
    }
    return rules.blockPrivate() && Addresses.isPlainlyPrivate(origin.host())
        ? Optional.of(notPublic(level))
        : Optional.empty();
  }

  private static String notPublic(Level level) {
    return "it is not public, and " + level.whose() + " block_private is on";
  }

  private static boolean matches(List<OriginPattern> entries, Origin origin) {
    return entries.stream().anyMatch(entry -> entry.matches(origin));
  }

  private static long size(OriginPattern entry) {
    return entry.host() == null || entry.below()
        ? Integer.MAX_VALUE
        : (entry.highPort() - entry.lowPort() + 1L) * (entry.secure() == null ? 2 : 1);
  }

  private static Stream<Origin> origins(OriginPattern entry) {
    Host host = Objects.requireNonNull(entry.host());
    return IntStream.rangeClosed(entry.lowPort(), entry.highPort())
        .boxed()
        .flatMap(port -> Stream.of(new Origin(false, host, port), new Origin(true, host, port)))
        .filter(entry::matches);
  }
}
