package dev.bridle.config;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.base.Grant;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The rules of one key, each as text under its name. The flags of {@code bridle keys add}, the
 * stored record and the list of keys all follow from the declarations here.
 */
public record KeyPolicy(Map<String, String> rules) {
  private static final Section SECTION = new Section();
  private static final Type<List<String>> TOOL_NAMES =
      filled(Types.list("tools", "[a-z][a-z0-9_-]*"));
  private static final Type<List<String>> ORIGINS = NetworkKeys.ALLOW_ORIGINS.type();
  private static final List<String> NONE = List.of("none");

  private static final Setting<List<String>> TOOLS =
      rule("tools", TOOL_NAMES, "The only tools that it may use.");
  private static final Setting<List<String>> DENY_TOOLS =
      rule("deny_tools", TOOL_NAMES, "Tools that it may not use.");
  private static final Setting<Boolean> READ_ONLY =
      rule("read_only", Types.SWITCH, "It may look at pages, but not act on them.");
  private static final Setting<Boolean> CONFIRM =
      rule("confirm", Types.SWITCH, "Its consequential actions must be confirmed.");
  private static final Setting<Boolean> NO_SCRIPTS =
      rule("no_scripts", Types.SWITCH, "It may not run JavaScript of its own.");
  private static final Setting<Integer> MAX_STEPS =
      rule("max_steps", Types.integer(1, 1_000_000), "Its budget of steps.");
  private static final Setting<Duration> MAX_TIME =
      rule("max_time", Types.duration(ofMillis(100), ofDays(30)), "Its budget of time.");
  private static final Setting<List<String>> SECRETS =
      rule(
          "secrets",
          filled(WebTypes.exactList("none, or names of secrets")),
          "The only secrets that it may use, or none.");
  private static final Setting<List<String>> ALLOW_ORIGINS =
      rule("allow_origins", ORIGINS, "The only origins that its pages may reach.");
  private static final Setting<List<String>> BLOCK_ORIGINS =
      rule("block_origins", ORIGINS, "Origins that its pages may not reach.");
  private static final Setting<Boolean> BLOCK_PRIVATE =
      rule("block_private", Types.SWITCH, "Keep its pages from addresses that are not public.");
  private static final Setting<Integer> MAX_WORKSPACES =
      rule("max_workspaces", Types.integer(1, 10_000), "The most browsers that it may have open.");
  private static final Setting<Integer> MAX_TABS =
      rule("max_tabs", Types.integer(1, 1000), "The most tabs in one of its workspaces.");
  private static final Setting<Integer> MAX_RATE =
      rule("max_rate", AuthKeys.RATE.type(), "The most requests that it may send in a minute.");
  private static final Setting<Integer> MAX_BODY =
      rule("max_body", WebTypes.SIZE, "The largest request that it may send.");
  private static final Setting<Duration> EXPIRES =
      rule("expires", Types.duration(ofSeconds(1), ofDays(3650)), "How long each token lasts.");

  /** Refuses a rule that it does not know, since leaving one out would grant too much. */
  public KeyPolicy {
    for (String name : rules.keySet()) {
      if (declared().stream().noneMatch(rule -> rule.key().equals(name))) {
        throw new Failure(
            ErrorCode.UNSUPPORTED,
            "A key has the rule " + Setting.quote(name) + ", which this Bridle does not know.",
            "Upgrade it.");
      }
    }
    rules = Collections.unmodifiableMap(new LinkedHashMap<>(rules));
  }

  /** Every rule that a key can have. */
  public static List<Setting<?>> declared() {
    return Collections.unmodifiableList(SECTION.settings());
  }

  /** Checks what was given for {@link #declared} rules. */
  public static KeyPolicy of(List<Given> given) {
    Map<String, String> rules = new LinkedHashMap<>();
    given.forEach(each -> rules.put(each.setting().key(), checked(each.setting(), each)));
    return new KeyPolicy(rules);
  }

  public Grant grant() {
    List<String> secrets = find(SECRETS);
    List<String> denied = find(DENY_TOOLS);
    return new Grant(
        new Grant.Tools(
            find(TOOLS),
            denied == null ? List.of() : denied,
            isOn(READ_ONLY),
            isOn(CONFIRM),
            !isOn(NO_SCRIPTS)),
        new Grant.Budget(find(MAX_STEPS), find(MAX_TIME)),
        NONE.equals(secrets) ? List.of() : secrets,
        new Grant.Network(find(ALLOW_ORIGINS), find(BLOCK_ORIGINS), isOn(BLOCK_PRIVATE)),
        new Grant.Limits(find(MAX_WORKSPACES), find(MAX_TABS), find(MAX_RATE), find(MAX_BODY)));
  }

  public Optional<Duration> lifetime() {
    return Optional.ofNullable(find(EXPIRES));
  }

  private boolean isOn(Setting<Boolean> rule) {
    return Boolean.TRUE.equals(find(rule));
  }

  private <T> @Nullable T find(Setting<T> rule) {
    String text = rules.get(rule.key());
    return text == null ? null : rule.read(text, "a key's record", Path.of(""));
  }

  private static <T> String checked(Setting<T> rule, Given given) {
    return rule.type().writer().apply(rule.read(given.text(), given.source(), given.base()));
  }

  private static <T> Setting<T> rule(String name, Type<T> type, String doc) {
    return SECTION.declare(name, type, null, doc);
  }

  /** An empty list is more likely a slip, such as an unset shell variable, than a wish. */
  private static Type<List<String>> filled(Type<List<String>> list) {
    return new Type<>(
        list.kind(),
        list.label(),
        list.allowed(),
        list.choices(),
        (text, base) -> list.reader().read(text, base).filter(items -> !items.isEmpty()),
        list.writer());
  }
}
