package dev.bridle.page.input;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;
import dev.bridle.browser.InputStep;
import dev.bridle.text.Texts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A key, and the modifiers that are held while it is pressed. Keys are as the DOM names them. */
public record Chord(List<String> modifiers, String key) {
  private static final List<String> MODIFIERS = List.of("Alt", "Control", "Meta", "Shift");
  private static final Map<String, String> NAMES = names();

  /** Reads "Enter", "Control+a", "ctrl + shift + tab", "Control++". */
  public static Chord parse(String given) {
    String text = given.length() == 1 ? given : given.strip();
    int split = text.lastIndexOf('+', text.length() - 2);
    String last = split < 0 ? text : text.substring(split + 1).strip();
    List<String> modifiers =
        split < 0 ? List.of() : modifiers(List.of(text.substring(0, split).split("\\+", -1)));
    if (last.codePointCount(0, last.length()) != 1) {
      return new Chord(modifiers, named(last));
    }
    // "Control+A" is how people write Control and the A key, with no Shift.
    boolean shortcut = !modifiers.isEmpty() && !modifiers.contains("Shift");
    String key =
        switch (last) {
          case "\n", "\r" -> "Enter";
          case "\t" -> "Tab";
          default -> shortcut ? last.toLowerCase(Locale.ROOT) : last;
        };
    return new Chord(modifiers, key);
  }

  /** The modifiers of these names. */
  public static List<String> modifiers(List<String> names) {
    List<String> keys = new ArrayList<>();
    for (String name : names) {
      String key = NAMES.getOrDefault(plain(name), "");
      if (!MODIFIERS.contains(key)) {
        throw new Failure(
            ErrorCode.INVALID_ARGUMENT,
            Texts.quote(name) + " is not a modifier.",
            "Use Control, Shift, Alt or Meta.");
      }
      keys.add(key);
    }
    return keys.stream().distinct().toList();
  }

  static Chord of(String key) {
    return new Chord(List.of(), key);
  }

  /** Whether the browser may answer the key by scrolling. */
  public boolean scrolls() {
    return key.matches("Arrow.*|Page.*|Home|End| ");
  }

  List<InputStep> steps() {
    List<String> keys = new ArrayList<>(modifiers);
    keys.add(key);
    List<InputStep> steps = new ArrayList<>();
    keys.forEach(each -> steps.add(new InputStep.KeyDown(each)));
    keys.reversed().forEach(each -> steps.add(new InputStep.KeyUp(each)));
    return steps;
  }

  @Override
  public String toString() {
    return String.join("+", modifiers)
        + (modifiers.isEmpty() ? "" : "+")
        + (key.equals(" ") ? "Space" : key);
  }

  private static String named(String name) {
    String key = NAMES.get(plain(name));
    if (key == null) {
      throw new Failure(
          ErrorCode.INVALID_ARGUMENT,
          Texts.quote(name) + " is not a key.",
          "Give one character, a name such as Enter, Escape, Tab or ArrowDown, or a chord such as"
              + " Control+a. For text, use type.");
    }
    return key;
  }

  private static String plain(String name) {
    return name.replaceAll("[\\s_-]", "").toLowerCase(Locale.ROOT);
  }

  private static Map<String, String> names() {
    Map<String, String> names = new HashMap<>();
    String known =
        "Alt Control Meta Shift Enter Tab Backspace Delete Escape Insert Home End PageUp PageDown"
            + " ArrowLeft ArrowUp ArrowRight ArrowDown CapsLock Pause ContextMenu"
            + " F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12";
    for (String key : known.split(" ", -1)) {
      names.put(key.toLowerCase(Locale.ROOT), key);
      names.put(key.toLowerCase(Locale.ROOT).replace("arrow", ""), key);
    }
    for (char letter = 'a'; letter <= 'z'; letter++) {
      names.put("key" + letter, String.valueOf(letter));
    }
    for (int digit = 0; digit <= 9; digit++) {
      names.put("digit" + digit, String.valueOf(digit));
    }
    names.putAll(
        Map.of(
            "ctrl", "Control", "cmd", "Meta", "command", "Meta", "option", "Alt", "win", "Meta"));
    names.putAll(
        Map.of("return", "Enter", "esc", "Escape", "del", "Delete", "space", " ", "plus", "+"));
    names.put(
        "controlormeta", System.getProperty("os.name", "").startsWith("Mac") ? "Meta" : "Control");
    return Map.copyOf(names);
  }
}
