package dev.bridle.browser.cdp;

import java.util.HashMap;
import java.util.Map;

/** The physical key behind each key value. Chromium wants both, and pages read both. */
final class UsKeyboard {
  record Key(String value, String code, int keyCode, String text, boolean shifted) {}

  private static final Map<String, Key> PLAIN = new HashMap<>();
  private static final Map<String, Key> WITH_SHIFT = new HashMap<>();

  static {
    for (char letter = 'A'; letter <= 'Z'; letter++) {
      printing(Character.toLowerCase(letter), letter, "Key" + letter, letter);
    }
    for (char digit = '0'; digit <= '9'; digit++) {
      printing(digit, ")!@#$%^&*(".charAt(digit - '0'), "Digit" + digit, digit);
    }
    printing(';', ':', "Semicolon", 186);
    printing('=', '+', "Equal", 187);
    printing(',', '<', "Comma", 188);
    printing('-', '_', "Minus", 189);
    printing('.', '>', "Period", 190);
    printing('/', '?', "Slash", 191);
    printing('`', '~', "Backquote", 192);
    printing('[', '{', "BracketLeft", 219);
    printing('\\', '|', "Backslash", 220);
    printing(']', '}', "BracketRight", 221);
    printing('\'', '"', "Quote", 222);
    PLAIN.put(" ", new Key(" ", "Space", 32, " ", false));
    PLAIN.put("Enter", new Key("Enter", "Enter", 13, "\r", false));
    Map.of("Shift", 16, "Control", 17, "Alt", 18, "Meta", 91)
        .forEach((name, code) -> PLAIN.put(name, new Key(name, name + "Left", code, "", false)));
    run(8, "Backspace", "Tab");
    run(19, "Pause", "CapsLock");
    run(27, "Escape");
    run(33, "PageUp", "PageDown", "End", "Home", "ArrowLeft", "ArrowUp", "ArrowRight", "ArrowDown");
    run(45, "Insert", "Delete");
    run(93, "ContextMenu");
    run(112, "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12");
  }

  private UsKeyboard() {}

  /** A character that no key has is typed as from another layout, with no code. */
  static Key find(String value, boolean shiftHeld) {
    Key key = (shiftHeld && WITH_SHIFT.containsKey(value) ? WITH_SHIFT : PLAIN).get(value);
    return key != null ? key : new Key(value, "", 0, value, false);
  }

  private static void printing(char plain, char shifted, String code, int keyCode) {
    var lower = new Key(String.valueOf(plain), code, keyCode, String.valueOf(plain), false);
    var upper = new Key(String.valueOf(shifted), code, keyCode, String.valueOf(shifted), true);
    PLAIN.put(lower.value(), lower);
    PLAIN.put(upper.value(), upper);
    WITH_SHIFT.put(lower.value(), upper);
  }

  private static void run(int firstKeyCode, String... names) {
    for (int i = 0; i < names.length; i++) {
      PLAIN.put(names[i], new Key(names[i], names[i], firstKeyCode + i, "", false));
    }
  }
}
