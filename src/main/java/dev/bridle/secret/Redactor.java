package dev.bridle.secret;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bridle.base.Json;
import dev.bridle.text.Concealed;
import dev.bridle.text.Edit;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;

/**
 * Finds given values in a text, plain or encoded. To have them masked everywhere for a while,
 * {@link Concealed#register} it. Immutable.
 *
 * <p>It finds whole values only. Were it to mask the start of one too, a caller could learn a value
 * letter by letter, by showing guesses on a page of its own.
 */
public final class Redactor implements Concealed.Detector {
  /** Anything shorter would be found inside ordinary words, so it counts only as a word itself. */
  private static final int SHORTEST_PART = 4;

  /** From this length on, letter case and spacing no longer matter. */
  private static final int SHORTEST_FOLDED = 10;

  private final Set<String> exact = new HashSet<>();
  private final Set<String> folded = new HashSet<>();
  private final Set<String> base64 = new HashSet<>();

  public Redactor(Collection<String> values) {
    values.stream().filter(value -> !value.isBlank()).forEach(this::learn);
  }

  @Override
  public List<Edit> find(String text) {
    List<Edit> found = new ArrayList<>();
    if (exact.isEmpty()) {
      return found;
    }
    List<View> layers = View.layers(text);
    for (View layer : layers) {
      exact.forEach(form -> search(layer, form, 0, found));
      // The characters at each end mix bits of the value with those of its neighbours.
      base64.forEach(form -> search(layer, form, 1, found));
    }
    if (!folded.isEmpty() && text.length() >= SHORTEST_FOLDED) {
      for (View layer : new HashSet<>(List.of(layers.getFirst(), layers.getLast()))) {
        View loose = layer.folded();
        folded.forEach(form -> search(loose, form, 0, found));
      }
    }
    return found.isEmpty() ? found : Edit.merge(found);
  }

  private static void search(View view, String form, int margin, List<Edit> found) {
    String text = view.text();
    for (int at = text.indexOf(form); at >= 0; at = text.indexOf(form, at + 1)) {
      int end = at + form.length();
      if (form.length() >= SHORTEST_PART || !(isOfWord(text, at - 1) || isOfWord(text, end))) {
        int from = isOfWord(text, at - 1) ? at - margin : at;
        int to = isOfWord(text, end) ? end + margin : end;
        found.add(new Edit(view.start(from), view.end(to), Concealed.MASK));
      }
    }
  }

  private static boolean isOfWord(String text, int index) {
    return index >= 0 && index < text.length() && Character.isLetterOrDigit(text.charAt(index));
  }

  private void learn(String value) {
    String quoted = Json.quote(value);
    String inJson = quoted.substring(1, quoted.length() - 1);
    String inForm = URLEncoder.encode(value, UTF_8);
    for (String form : List.of(value, value.replaceAll("\\s+", " "), value.replace(' ', '+'))) {
      for (View layer : View.layers(form)) {
        // A value such as "\a" must not come to stand for every "a".
        if (layer.text().length() >= Math.min(SHORTEST_PART, form.length())) {
          exact.add(layer.text());
          learnFolded(layer);
        }
      }
    }
    exact.addAll(List.of(inJson, inForm));
    for (String form : new HashSet<>(List.of(value, inJson, inForm, inForm.replace("+", "%20")))) {
      learnBase64(form.getBytes(UTF_8));
    }
    if (ISO_8859_1.newEncoder().canEncode(value)) {
      learnBase64(value.getBytes(ISO_8859_1));
    }
    learnFolded(View.layers(HexFormat.of().formatHex(value.getBytes(UTF_8))).getFirst());
  }

  private void learnFolded(View view) {
    String form = view.folded().text();
    if (form.length() >= SHORTEST_FOLDED) {
      folded.add(form);
    }
  }

  /** After 0, 1 or 2 other bytes: the characters that the value alone decides. */
  private void learnBase64(byte[] bytes) {
    for (Base64.Encoder encoder : List.of(Base64.getEncoder(), Base64.getUrlEncoder())) {
      exact.add(encoder.encodeToString(bytes));
      for (int before = 0; before < 3; before++) {
        byte[] shifted = new byte[before + bytes.length];
        System.arraycopy(bytes, 0, shifted, before, bytes.length);
        String core =
            encoder.encodeToString(shifted).substring((8 * before + 5) / 6, 8 * shifted.length / 6);
        if (core.length() >= SHORTEST_PART) {
          base64.add(core);
          // Mail and PEM wrap their lines.
          learnFolded(View.layers(core).getFirst());
        }
      }
    }
  }
}
