package dev.bridle.policy.network;

import dev.bridle.origin.OriginPattern;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The network rules of one level.
 *
 * @param allow the only origins that may be reached, or null for any
 */
public record Rules(
    @Nullable List<OriginPattern> allow, List<OriginPattern> block, boolean blockPrivate) {
  public static final Rules NONE = new Rules(null, List.of(), false);

  /** Entries are written as in the settings. */
  public static Rules of(
      @Nullable List<String> allow, @Nullable List<String> block, boolean blockPrivate) {
    return new Rules(
        allow == null ? null : OriginPattern.parseAll(allow),
        block == null ? List.of() : OriginPattern.parseAll(block),
        blockPrivate);
  }

  public boolean isEmpty() {
    return allow == null && block.isEmpty() && !blockPrivate;
  }

  /** Whether these let nothing through that the others refuse, judged entry by entry. */
  public boolean isWithin(Rules others) {
    return (others.allow == null || (allow != null && covers(others.allow, allow)))
        && covers(block, others.block)
        && (blockPrivate || !others.blockPrivate);
  }

  private static boolean covers(List<OriginPattern> wide, List<OriginPattern> narrow) {
    return narrow.stream().allMatch(entry -> wide.stream().anyMatch(each -> each.covers(entry)));
  }
}
