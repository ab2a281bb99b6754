package dev.bridle.base;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a key allows, as plain data. It only ever tightens the server's settings, and null means
 * that the key adds no rule. A subject's grant never changes.
 *
 * @param secrets the names of the only secrets that may be typed or listed
 */
public record Grant(
    Tools tools, Budget budget, @Nullable List<String> secrets, Network network, Limits limits) {

  /** Whatever the server's settings allow. */
  public static final Grant ALL =
      new Grant(Tools.ALL, Budget.NONE, null, Network.OPEN, Limits.NONE);

  /**
   * Which actions may run, alone or as steps of another.
   *
   * @param allow the only ones
   * @param confirm whether consequential actions must be confirmed
   * @param scripts whether the caller's own JavaScript may run in a page
   */
  public record Tools(
      @Nullable List<String> allow,
      List<String> deny,
      boolean readOnly,
      boolean confirm,
      boolean scripts) {
    public static final Tools ALL = new Tools(null, List.of(), false, false, true);

    /** Whether the two lists leave this tool in. */
    public boolean permits(String name) {
      return (allow == null || allow.contains(name)) && !deny.contains(name);
    }
  }

  /** The most steps, and the most time spent in them. */
  public record Budget(@Nullable Integer steps, @Nullable Duration time) {
    public static final Budget NONE = new Budget(null, null);
  }

  /** What pages may reach. Entries are written as in the settings of the same names. */
  public record Network(
      @Nullable List<String> allowOrigins,
      @Nullable List<String> blockOrigins,
      boolean blockPrivate) {
    public static final Network OPEN = new Network(null, null, false);
  }

  /**
   * How much of the server a subject may take.
   *
   * @param workspaces with a browser open at once
   * @param tabs in one workspace
   * @param rate HTTP requests a minute
   * @param bodyBytes in one HTTP request
   */
  public record Limits(
      @Nullable Integer workspaces,
      @Nullable Integer tabs,
      @Nullable Integer rate,
      @Nullable Integer bodyBytes) {
    public static final Limits NONE = new Limits(null, null, null, null);
  }

  public Grant with(Tools other) {
    return new Grant(other, budget, secrets, network, limits);
  }

  public Grant with(Budget other) {
    return new Grant(tools, other, secrets, network, limits);
  }

  public Grant with(Network other) {
    return new Grant(tools, budget, secrets, other, limits);
  }

  public Grant with(Limits other) {
    return new Grant(tools, budget, secrets, network, other);
  }

  public Grant withSecrets(List<String> names) {
    return new Grant(tools, budget, names, network, limits);
  }

  public boolean permitsSecret(String name) {
    return secrets == null || secrets.contains(name);
  }
}
