package dev.bridle.flow.element;

import java.text.Normalizer;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares what two controls are called, or what a page says with what it once said. */
public final class Wording {
  /** How alike two names are. */
  public enum Likeness {
    /** Apart from filler, synonyms or one word more or fewer. */
    CLOSE,
    /** They share half their words, which also goes for two different things. */
    LOOSE,
    UNRELATED,
    /** One denies the other, has another number, or would do harm that the other would not. */
    CONTRARY
  }

  public static final String OPEN_END = "…";

  /** The first of each group stands for the rest. */
  private static final List<List<String>> SYNONYMS =
      Stream.of(
              "login,log in,log on,sign in,signin",
              "logout,log out,log off,sign out",
              "register,sign up,signup,create account,create an account",
              "submit,send,place,confirm",
              "save,apply,update",
              "search,find,look up",
              "continue,next,proceed",
              "delete,remove,erase",
              "add,create",
              "edit,change,modify",
              "open,view,show",
              "checkout,check out",
              "email,e mail",
              "phone,telephone",
              "postcode,postal code,post code,zip code,zip",
              "cart,basket,bag",
              "surname,last name,family name",
              "forename,first name,given name",
              "username,user name",
              "quantity,qty",
              "settings,preferences")
          .map(group -> List.of(group.split(",", -1)))
          .toList();

  private static final Set<String> FILLER =
      words("a an the your my our this to of for as please now here enter item required optional");
  private static final Set<String> DENIALS =
      words("not no never t cannot without failed error invalid");

  /** A name that gains one of these does something else. */
  private static final Set<String> GRAVE =
      words(
          "delete cancel discard reset clear pay buy purchase submit publish transfer all repeat");

  /** What follows one of these decides how much is lost. */
  private static final Set<String> DESTRUCTIVE = words("delete cancel discard reset clear");

  /** With or without one of these, a control does more or less. */
  private static final Set<String> QUALIFYING =
      words("and then with draft test copy preview later sample trial selected only");

  /** Beside what is destructive, these do something to the one thing that they stand under. */
  private static final Set<String> BINDING =
      words(
          "pay buy purchase submit publish transfer approve reject accept decline refund archive");

  /** Three digits or more that are no amount. */
  private static final Pattern IDENTIFIER =
      Pattern.compile("(?<![\\d.,(\\p{Sc}])(?<!\\p{Sc} )\\d{3,}+(?![.,]\\d| ?\\p{Sc})");

  private Wording() {}

  /** Whether a control of this name would do harm under any other heading. */
  public static boolean isAbout(String name, String heading) {
    List<String> words = meaning(name);
    return !heading.isEmpty()
        && (!Collections.disjoint(words, DESTRUCTIVE)
            || (!Collections.disjoint(words, BINDING) && IDENTIFIER.matcher(heading).find()));
  }

  /** A count in brackets is no part of a name. */
  static String uncounted(String name) {
    return name.replaceAll("\\(\\d+\\)", "").strip();
  }

  public static Likeness compare(String recorded, String present) {
    Set<String> before = new HashSet<>(meaning(uncounted(recorded)));
    Set<String> now = new HashSet<>(meaning(uncounted(present)));
    Set<String> gained = without(now, before);
    Set<String> lost = without(before, now);
    if (Stream.concat(gained.stream(), lost.stream())
            .anyMatch(word -> DENIALS.contains(word) || hasDigit(word))
        || gained.stream().anyMatch(word -> GRAVE.contains(word) || undoes(word, lost))
        || lost.stream().anyMatch(word -> undoes(word, gained))) {
      return Likeness.CONTRARY;
    }
    int shared = now.size() - gained.size();
    int differing = gained.size() + lost.size();
    if (shared == 0 || 2 * shared < differing) {
      return Likeness.UNRELATED;
    }
    boolean harmless =
        Collections.disjoint(before, DESTRUCTIVE)
            && Stream.concat(gained.stream(), lost.stream()).noneMatch(QUALIFYING::contains);
    return differing == 0 || (harmless && differing == 1) ? Likeness.CLOSE : Likeness.LOOSE;
  }

  /**
   * Whether the line has the words of the text in their order, and does not deny them before the
   * end of that clause. After a text that ends in {@link #OPEN_END}, anything may follow.
   */
  public static boolean says(String line, String text) {
    List<String> wanted = meaning(text);
    int found = 0;
    for (String clause : line.split("[.!?;:|]\\s", -1)) {
      for (String word : meaning(clause)) {
        if (found < wanted.size() && word.equals(wanted.get(found))) {
          found++;
        } else if (DENIALS.contains(word) && (found < wanted.size() || !text.endsWith(OPEN_END))) {
          return false;
        }
      }
      if (found == wanted.size()) {
        return true;
      }
    }
    return false;
  }

  private static List<String> meaning(String text) {
    String letters =
        Normalizer.normalize(text, Normalizer.Form.NFKD)
            .replaceAll("\\p{M}", "")
            .replaceAll("(?<=\\p{L}) [&+] (?=\\p{L})", " and ")
            .toLowerCase(Locale.ROOT);
    String spaced =
        (" " + letters + " ").replaceAll("\\p{IsHan}", " $0 ").replaceAll("[^\\p{L}\\p{N}]+", " ");
    for (List<String> group : SYNONYMS) {
      for (String synonym : group) {
        spaced = spaced.replace(" " + synonym + " ", " " + group.getFirst() + " ");
      }
    }
    List<String> all = Stream.of(spaced.split(" ")).filter(word -> !word.isEmpty()).toList();
    List<String> telling = all.stream().filter(word -> !FILLER.contains(word)).toList();
    return telling.isEmpty() ? all : telling;
  }

  /** As "unfollow" does "follow", and "disable" does "enable". */
  private static boolean undoes(String word, Set<String> others) {
    String stem = word.replaceFirst("^(un|dis|de)", "");
    return !stem.equals(word) && (others.contains(stem) || others.contains("en" + stem));
  }

  private static boolean hasDigit(String word) {
    return word.chars().anyMatch(Character::isDigit);
  }

  private static Set<String> without(Set<String> words, Set<String> others) {
    return words.stream().filter(word -> !others.contains(word)).collect(Collectors.toSet());
  }

  private static Set<String> words(String list) {
    return Set.of(list.split(" ", -1));
  }
}
