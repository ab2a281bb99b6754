package dev.bridle.text;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Keeps the rest of a workspace's replies that were cut. A cursor is a place in a text that was
 * frozen when it was made, so following cursors loses and repeats nothing whatever the page does
 * meanwhile, and the same cursor can be asked for twice. Used by one call at a time.
 */
public final class Cursors {
  private static final int MOST_TEXTS = 16;
  private static final long MOST_CHARACTERS = 8_000_000;
  private static final Pattern CURSOR = Pattern.compile("(?:cursor: *)?(\\d{1,9})-(\\d{1,9})");
  private static final Pattern LOOKS_CUT = Pattern.compile("cursor: \\S+\\s*$");

  /** One reply's worth of text, and the cursor that continues it. */
  public record Part(String text, @Nullable String cursor) {}

  /** Where other servers find a text. */
  public interface Shelf {
    void put(int id, JsonNode text);

    Optional<JsonNode> get(int id);
  }

  private record Kept(Pager pager, int budget) {}

  private final SequencedMap<Integer, Kept> kept = new LinkedHashMap<>();

  /** Starts anywhere, so that a cursor from before a restart is unlikely to mean anything. */
  private int lastId;

  private final @Nullable Shelf shelf;

  public Cursors() {
    this.shelf = null;
    this.lastId = ThreadLocalRandom.current().nextInt(900);
  }

  /** Cursors that work on every server, and so start far from any other server's. */
  public Cursors(Shelf shelf) {
    this.shelf = shelf;
    this.lastId = ThreadLocalRandom.current().nextInt(900_000_000);
  }

  public Part first(Prose prose, int budget) {
    var pager = new Pager(prose);
    Part part = part(lastId + 1, pager, 0, budget);
    if (part.cursor() != null) {
      kept.put(++lastId, new Kept(pager, budget));
      if (shelf != null && pager.length() <= MOST_CHARACTERS) {
        shelf.put(lastId, prose.toJson().put("budget", budget));
      }
      while (kept.size() > MOST_TEXTS || (kept.size() > 1 && characters() > MOST_CHARACTERS)) {
        kept.pollFirstEntry();
      }
    }
    return part;
  }

  /** Without a budget of its own, a part keeps to that of the first. */
  public Part next(String cursor, @Nullable Integer budget) {
    Matcher parts = CURSOR.matcher(cursor.strip());
    int id = parts.matches() ? Integer.parseInt(parts.group(1)) : -1;
    Kept text = kept.containsKey(id) ? kept.get(id) : shelved(id);
    if (text == null || Integer.parseInt(parts.group(2)) >= text.pager().length()) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT,
          "The cursor %s is not one of this workspace's recent replies."
              .formatted(Texts.quote(cursor)),
          "Repeat the first call, without a cursor.");
    }
    int from = Integer.parseInt(parts.group(2));
    return part(id, text.pager(), from, budget != null ? budget : text.budget());
  }

  public void clear() {
    kept.clear();
  }

  private @Nullable Kept shelved(int id) {
    return Optional.ofNullable(shelf)
        .flatMap(other -> other.get(id))
        .map(json -> new Kept(new Pager(Prose.fromJson(json)), json.path("budget").asInt()))
        .orElse(null);
  }

  private long characters() {
    return kept.values().stream().mapToLong(text -> text.pager().length()).sum();
  }

  private static Part part(int id, Pager pager, int from, int budget) {
    Pager.Page page = pager.page(from, budget);
    if (page.next() < 0 || page.next() >= pager.length()) {
      // Text from a page must not pass for the line that says where to go on.
      String lastLine = page.text().substring(page.text().stripTrailing().lastIndexOf('\n') + 1);
      return new Part(page.text() + (LOOKS_CUT.matcher(lastLine).find() ? "\n(end)" : ""), null);
    }
    String cursor = id + "-" + page.next();
    long percent = Math.max(1, 100L * page.next() / pager.length());
    return new Part(page.text() + "\n(cut at " + percent + "%) cursor: " + cursor, cursor);
  }
}
