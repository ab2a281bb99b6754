package dev.bridle.secret;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A text with a layer of encoding taken off, which knows where each character came from. Searching
 * such views finds a value however an encoder chose to mix percent, backslash and HTML escapes.
 */
final class View {
  private static final int MOST_LAYERS = 4;

  private static final Pattern ENTITY =
      Pattern.compile("&(?:#([0-9]{1,7})|#[xX]([0-9a-fA-F]{1,6})|([A-Za-z][A-Za-z0-9]{1,7}));");
  private static final Pattern HEX_ESCAPE =
      Pattern.compile("u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|u\\{([0-9a-fA-F]{1,5})}");
  private static final Map<String, Integer> ENTITIES = Entities.byName();

  private final String text;
  private final @Nullable View source;
  private final boolean folds;

  /** For each character, its bounds in the source. Few texts hold a value, so this is put off. */
  private int @Nullable [] bounds;

  private View(String text, @Nullable View source, boolean folds) {
    this.text = text;
    this.source = source;
    this.folds = folds;
  }

  /** The text as it is, and then with one layer after another decoded. */
  static List<View> layers(String text) {
    List<View> layers = new ArrayList<>(List.of(new View(text, null, false)));
    for (View last = layers.getFirst(); layers.size() <= MOST_LAYERS; layers.add(last)) {
      boolean coded =
          last.text.contains("%") || last.text.contains("\\") || last.text.contains("&");
      String decoded = coded ? new Pass(last.text, null).decode() : last.text;
      if (decoded.length() == last.text.length()) {
        break;
      }
      last = new View(decoded, last, false);
    }
    return layers;
  }

  /** In lower case, and without what a page or a form may put between characters. */
  View folded() {
    return new View(new Pass(text, null).fold(), this, true);
  }

  String text() {
    return text;
  }

  /** Where the character at this index starts in the original. */
  int start(int index) {
    return source == null ? index : source.start(bounds(source)[2 * index]);
  }

  /** Where the character before this index ends in the original. */
  int end(int index) {
    return source == null ? index : source.end(bounds(source)[2 * index - 1]);
  }

  private int[] bounds(View from) {
    if (bounds == null) {
      bounds = new int[2 * text.length()];
      var pass = new Pass(from.text, bounds);
      var _ = folds ? pass.fold() : pass.decode();
    }
    return bounds;
  }

  /** One walk over a text. */
  private static final class Pass {
    private final String in;
    private final int @Nullable [] bounds;
    private final StringBuilder out = new StringBuilder();
    private int at;

    Pass(String in, int @Nullable [] bounds) {
      this.in = in;
      this.bounds = bounds;
    }

    String fold() {
      while (at < in.length()) {
        char unit = in.charAt(at);
        if (unit <= ' '
            || unit == '+'
            || unit == '-'
            || (unit > '~'
                && (Character.isSpaceChar(unit) || Character.getType(unit) == Character.FORMAT))) {
          at++;
        } else {
          emit(Character.toLowerCase(unit), at + 1);
        }
      }
      return out.toString();
    }

    String decode() {
      while (at < in.length()) {
        boolean decoded =
            switch (in.charAt(at)) {
              case '%' -> percent();
              case '&' -> entity();
              case '\\' -> backslash();
              default -> false;
            };
        if (!decoded) {
          emit(in.charAt(at), at + 1);
        }
      }
      return out.toString();
    }

    /** UTF-8, or else Latin-1, as a form on an old page sends it. */
    private boolean percent() {
      int first = byteAt(at);
      if (first < 0) {
        return false;
      }
      byte[] bytes = new byte[first >= 0xF0 ? 4 : first >= 0xE0 ? 3 : first >= 0xC0 ? 2 : 1];
      for (int i = 0; i < bytes.length; i++) {
        bytes[i] = (byte) byteAt(at + 3 * i);
      }
      int codePoint = new String(bytes, UTF_8).codePointAt(0);
      boolean sound = codePoint != 0xFFFD;
      emit(sound ? codePoint : first, at + 3 * (sound ? bytes.length : 1));
      return true;
    }

    private int byteAt(int index) {
      return index + 2 < in.length()
              && in.charAt(index) == '%'
              && HexFormat.isHexDigit(in.charAt(index + 1))
              && HexFormat.isHexDigit(in.charAt(index + 2))
          ? HexFormat.fromHexDigits(in, index + 1, index + 3)
          : -1;
    }

    private boolean entity() {
      Matcher entity = ENTITY.matcher(in).region(at, in.length());
      if (!entity.lookingAt()) {
        return false;
      }
      int codePoint =
          entity.group(1) != null
              ? Integer.parseInt(entity.group(1))
              : entity.group(2) != null
                  ? Integer.parseInt(entity.group(2), 16)
                  : ENTITIES.getOrDefault(entity.group(3), -1);
      if (Character.isValidCodePoint(codePoint)) {
        emit(codePoint, entity.end());
      }
      return Character.isValidCodePoint(codePoint);
    }

    /** A run counts as one, however often the text was quoted. */
    private boolean backslash() {
      int next = at;
      while (next < in.length() && in.charAt(next) == '\\') {
        next++;
      }
      Matcher hex = HEX_ESCAPE.matcher(in).region(next, in.length());
      if (next == in.length()) {
        at = next;
      } else if (hex.lookingAt()) {
        String digits = hex.group(hex.group(1) != null ? 1 : hex.group(2) != null ? 2 : 3);
        emit(Integer.parseInt(digits, 16), hex.end());
      } else {
        int control = "nrtbf".indexOf(in.charAt(next));
        emit(control < 0 ? in.charAt(next) : "\n\r\t\b\f".charAt(control), next + 1);
      }
      return true;
    }

    private void emit(int codePoint, int end) {
      int index = out.length();
      out.appendCodePoint(codePoint);
      for (; bounds != null && index < out.length(); index++) {
        bounds[2 * index] = at;
        bounds[2 * index + 1] = end;
      }
      at = end;
    }
  }
}
