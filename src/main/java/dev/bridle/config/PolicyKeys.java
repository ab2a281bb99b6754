package dev.bridle.config;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import java.time.Duration;
import java.util.List;

/** What callers may do, and what is written down of it. A key can tighten these further. */
public final class PolicyKeys {
  static final Section SECTION = new Section();

  public static final Setting<List<String>> DENY_TOOLS =
      SECTION.declare(
          "policy.deny_tools",
          Types.list("tool names", "[a-z_]+"),
          List.of(),
          "Tools that are neither listed nor run, not even as a step of a batch.");

  public static final Setting<Boolean> READ_ONLY =
      SECTION.declare(
          "policy.read_only",
          Types.SWITCH,
          false,
          "Pages may be opened and read, but get no click, key, file or script.");

  public static final Setting<Boolean> SCRIPTS =
      SECTION.declare(
          "policy.scripts",
          Types.SWITCH,
          true,
          "Whether a caller's own code may run in a page. While it may, it can read a secret that"
              + " was typed there.");

  public static final Setting<Boolean> CONFIRM =
      SECTION.declare(
          "policy.confirm",
          Types.SWITCH,
          false,
          "Ask before anything is submitted, sent, bought, deleted, published or transferred, and"
              + " before a script runs.");

  public static final Setting<List<String>> CONFIRM_WORDS =
      SECTION.declare(
          "policy.confirm_words",
          Types.list("words or phrases", "[^\\p{Cc}]+"),
          List.of(),
          "Further words that make a control need confirmation, as for another language.");

  public static final Setting<Duration> CONFIRM_TIME =
      SECTION.declare(
          "policy.confirm_time",
          Types.duration(ofSeconds(1), ofHours(1)),
          ofMinutes(2),
          "How long a person has to answer. It does not count against timeout_ms.");

  public static final Setting<Integer> MAX_STEPS =
      SECTION.declare(
          "policy.max_steps",
          Types.integer(1, 999_999_999),
          null,
          "The most steps that one caller may take in a budget period.");

  public static final Setting<Duration> MAX_TIME =
      SECTION.declare(
          "policy.max_time",
          Types.duration(Duration.ofMillis(1), ofDays(365)),
          null,
          "The most time that one caller's steps may take in a budget period.");

  public static final Setting<Duration> BUDGET_PERIOD =
      SECTION.declare(
          "policy.budget_period",
          Types.duration(ofSeconds(1), ofDays(365)),
          ofHours(1),
          "Budgets start anew this long after the first step that was counted.");

  public static final Setting<Integer> JOURNAL_ENTRIES =
      SECTION.declare(
          "journal.entries",
          Types.integer(0, 1_000_000),
          1000,
          "How many steps each workspace's journal keeps; 0 turns it off.");

  public static final Setting<Duration> JOURNAL_TIME =
      SECTION.declare(
          "journal.ttl",
          Types.duration(ofMinutes(1), ofDays(3650)),
          ofDays(30),
          "How long a journal is kept after its last step.");

  private PolicyKeys() {}
}
