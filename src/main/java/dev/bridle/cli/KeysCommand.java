package dev.bridle.cli;

import dev.bridle.base.Grant;
import dev.bridle.catalogue.AllActions;
import dev.bridle.config.Given;
import dev.bridle.config.KeyPolicy;
import dev.bridle.config.Setting;
import dev.bridle.config.Settings;
import dev.bridle.server.auth.ApiKey;
import dev.bridle.server.auth.ApiKeys;
import dev.bridle.store.Store;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParseResult;

/** {@code bridle keys}. It changes the store, where running servers look on every request. */
record KeysCommand(Terminal terminal) {
  private static final List<String> VERBS = List.of("list", "add", "revoke", "rotate", "remove");

  static CommandSpec describe(CommandSpec spec) {
    spec.addPositional(
            positional(0, "VERB", String.join(", ", VERBS) + ". Without one, list.")
                .completionCandidates(VERBS)
                .build())
        .addPositional(positional(1, "NAME", "The key's name.").build());
    SettingFlags.addTo(spec, KeyPolicy.declared(), false);
    SettingFlags.addTo(spec, true);
    spec.usageMessage()
        .customSynopsis("bridle keys [list | add NAME [FLAG...] | revoke|rotate|remove NAME]")
        .footer(
            "",
            "add prints a new key's token, once; its flags only tighten the server's settings.",
            "revoke stops the token. rotate replaces it, and keeps the key's workspaces.",
            "remove erases the key. Use the server's --data-dir, --config-file or --redis-url.");
    return spec;
  }

  /** Moves the flags that are a key's rules out of those that are settings. */
  static List<Given> takeRules(List<Given> flags) {
    List<Given> rules = flags.stream().filter(KeysCommand::isRule).toList();
    flags.removeIf(KeysCommand::isRule);
    for (Given flag : flags) {
      // Someone who gave it would take the key for restricted.
      if (!locatesStore(flag.setting())) {
        throw UsageError.in(
            "keys",
            "%s (from %s) is a server's setting, and would not apply to a key."
                .formatted(flag.setting().key(), flag.source()));
      }
    }
    return rules;
  }

  int run(ParseResult parsed, List<Given> rules, Settings settings) {
    String verb = lower(parsed.matchedPositionalValue(0, "list"));
    String name = lower(parsed.matchedPositionalValue(1, ""));
    checkUsage(verb, name, rules);
    KeyPolicy policy = KeyPolicy.of(rules);
    checkTools(policy.grant().tools());
    try (Store store = Stores.of(settings)) {
      if (store.reach() == Store.Reach.PROCESS) {
        throw new UsageError(
            "The store is in memory, so no server would see a key.", "Use SQLite or Redis.");
      }
      var keys = new ApiKeys(store.records(), InstantSource.system());
      switch (verb) {
        case "add" -> add(keys, name, policy);
        case "rotate" -> show(keys.rotate(name), "Its old token no longer works.");
        case "revoke" -> {
          keys.revoke(name);
          terminal.print("Revoked " + name + ". Servers refuse it, and close its browsers.");
        }
        case "remove" -> remove(keys, name);
        default -> list(keys.list());
      }
    }
    return Exit.OK;
  }

  private void add(ApiKeys keys, String name, KeyPolicy policy) {
    boolean first = !keys.exist();
    show(
        keys.add(name, policy),
        first ? "From now on, every HTTP caller needs a key or the server's token." : "");
  }

  private void remove(ApiKeys keys, String name) {
    keys.remove(name);
    terminal.print("Removed " + name + ".");
    if (!keys.exist()) {
      terminal.note("No key is left, so a server on loopback with no token is open again.");
    }
  }

  /** Standard output has the token alone, for a script to take. */
  private void show(String token, String remark) {
    terminal.print(token);
    terminal.note(("Keep this token: it cannot be shown again. " + remark).strip());
  }

  private void list(List<ApiKey> keys) {
    if (keys.isEmpty()) {
      terminal.print("There are no keys. Make one with: bridle keys add NAME");
      return;
    }
    int width = keys.stream().mapToInt(key -> key.name().length()).reduce(4, Math::max);
    String row = "%-" + width + "s  %-7s  %-20s  %s";
    terminal.print(row.formatted("NAME", "STATE", "ISSUED", "RULES"));
    for (ApiKey key : keys) {
      String state = lower(key.state(Instant.now()).name());
      Instant issued = key.issued().truncatedTo(ChronoUnit.SECONDS);
      terminal.print(row.formatted(key.name(), state, issued, flagsOf(key)).strip());
    }
  }

  private static String flagsOf(ApiKey key) {
    return key.policy().rules().entrySet().stream()
        .map(rule ->
            "--"
                + rule.getKey().replace('_', '-')
                + (rule.getValue().equals("true") ? "" : "=" + rule.getValue()))
        .collect(Collectors.joining(" "));
  }

  private static void checkUsage(String verb, String name, List<Given> rules) {
    if (!VERBS.contains(verb)) {
      throw UsageError.in("keys", "keys takes one of " + String.join(", ", VERBS) + ".");
    }
    if (name.isEmpty() != verb.equals("list")) {
      throw UsageError.in(
          "keys", "keys " + verb + (name.isEmpty() ? " needs a key's name." : " takes no name."));
    }
    if (!rules.isEmpty() && !verb.equals("add")) {
      throw UsageError.in("keys", "Only keys add takes rules. For other rules, add another key.");
    }
  }

  /** A misspelt name in a list of denied tools would deny nothing. */
  private static void checkTools(Grant.Tools tools) {
    List<String> named = new ArrayList<>(tools.deny());
    if (tools.allow() != null) {
      named.addAll(tools.allow());
    }
    if (!named.isEmpty()) {
      named.forEach(AllActions.catalogue()::get);
    }
  }

  private static boolean isRule(Given flag) {
    return KeyPolicy.declared().contains(flag.setting());
  }

  private static boolean locatesStore(Setting<?> setting) {
    return Stream.of("config_file", "data.dir", "log_level", "workspace.store", "redis.")
        .anyMatch(setting.key()::startsWith);
  }

  private static PositionalParamSpec.Builder positional(int index, String label, String meaning) {
    return PositionalParamSpec.builder()
        .index(Integer.toString(index))
        .arity("0..1")
        .required(false)
        .paramLabel(label)
        .type(String.class)
        .description(meaning);
  }

  private static String lower(String text) {
    return text.strip().toLowerCase(Locale.ROOT);
  }
}
