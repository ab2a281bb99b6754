package dev.bridle.config;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.common.Anchor;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Node;

/**
 * The one way in for YAML that a user wrote. Aliases can make a short text endless, so it is
 * weighed as it would be with each written out, before any tree is built.
 */
public final class Yaml {
  public static final int DEEPEST = 40;

  /** Keys count too. */
  public static final int MOST_VALUES = 200_000;

  public static final int MOST_CHARACTERS = 4_000_000;

  /** Has none of the parser's words, which quote the text, and so perhaps a password. */
  public static final class Unreadable extends Exception {
    private static final long serialVersionUID = 1L;
    private final int line;
    private final boolean malformed;

    Unreadable(int line, boolean malformed) {
      this.line = line;
      this.malformed = malformed;
    }

    public int line() {
      return line;
    }

    /** If not, it is past a limit, or holds a character that YAML has not. */
    public boolean isMalformed() {
      return malformed;
    }
  }

  private record Weight(int values, int characters) {}

  private record Open(Optional<Anchor> anchor, Weight before) {}

  /** Of a collection that has not ended: an alias would put it inside itself. */
  private static final Weight ENDLESS = new Weight(MOST_VALUES + 1, 0);

  private final Map<Anchor, Weight> anchors = new HashMap<>();
  private final Deque<Open> open = new ArrayDeque<>();
  private int values;
  private int characters;
  private int line = 1;

  private Yaml() {}

  /** {@code mostAliases} counts those of lists and mappings. */
  public static List<Node> documents(String text, int mostAliases) throws Unreadable {
    LoadSettings settings = LoadSettings.builder().setMaxAliasesForCollections(mostAliases).build();
    var scales = new Yaml();
    try {
      for (Event event : new Parse(settings).parseString(text)) {
        scales.weigh(event);
      }
      List<Node> documents = new ArrayList<>();
      new Compose(settings).composeAllFromString(text).forEach(documents::add);
      return documents;
    } catch (MarkedYamlEngineException e) {
      throw new Unreadable(line(e.getProblemMark()), true);
    } catch (YamlEngineException _) {
      throw new Unreadable(scales.line, false);
    } catch (IllegalArgumentException | IndexOutOfBoundsException _) {
      // The library's answer to an escape that is no character, or that the text ends in.
      throw new Unreadable(scales.line, true);
    }
  }

  public static int line(Optional<Mark> mark) {
    return mark.map(Mark::getLine).orElse(0) + 1;
  }

  private void weigh(Event event) throws Unreadable {
    line = line(event.getEndMark());
    if (event instanceof ScalarEvent scalar) {
      var weight = new Weight(1, scalar.getValue().length());
      scalar.getAnchor().ifPresent(anchor -> anchors.put(anchor, weight));
      add(weight);
    } else if (event instanceof AliasEvent alias) {
      add(anchors.getOrDefault(alias.getAlias(), new Weight(1, 0)));
    } else if (event instanceof CollectionStartEvent start) {
      start.getAnchor().ifPresent(anchor -> anchors.put(anchor, ENDLESS));
      open.push(new Open(start.getAnchor(), new Weight(values, characters)));
      add(new Weight(1, 0));
    } else if (event instanceof CollectionEndEvent) {
      Open ended = open.pop();
      var weight =
          new Weight(values - ended.before().values(), characters - ended.before().characters());
      // An anchor of the same name within it is the later one, and stands.
      ended.anchor().ifPresent(anchor -> anchors.replace(anchor, ENDLESS, weight));
    }
  }

  private void add(Weight weight) throws Unreadable {
    values += weight.values();
    characters += weight.characters();
    if (values > MOST_VALUES || characters > MOST_CHARACTERS || open.size() > DEEPEST) {
      throw new Unreadable(line, false);
    }
  }
}
