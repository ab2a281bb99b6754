package dev.bridle.flow;

import dev.bridle.testing.Agent;
import dev.bridle.testing.Control;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Small applications, half of them in Vue, each with a task that an agent does by refs. */
enum App {
  LOGIN(
      "Sign in",
      act -> {
        act.call(
            "fill",
            "fields",
            new TreeMap<>(
                Map.of(
                    act.ref("textbox", "Email"),
                    "ada@example.com",
                    act.ref("textbox", "Password"),
                    "open sesame")));
        click(act, "checkbox", "Remember me", 0);
        click(act, "button", "Sign in", 0);
      }),
  SHOP(
      "Place order",
      act -> {
        click(act, "button", "Add to cart", 1);
        click(act, "button", "Add to cart", 2);
        fill(act, "Coupon", 0, "WINTER");
        click(act, "button", "Place order", 0);
      }),
  TASKS(
      null,
      act -> {
        fill(act, "What needs doing?", 0, "Feed the cat");
        click(act, "button", "Add", 0);
        click(act, "checkbox", null, 0);
        click(act, "button", null, 2);
      }),
  LIBRARY(
      "Search",
      act -> {
        act.call("fill", "target", act.ref("searchbox", "Title"), "value", "Dune");
        act.call("fill", "target", act.ref("combobox", "Shelf"), "value", "Fiction");
        click(act, "button", "Search", 0);
        click(act, "link", "Dune", 0);
        act.call("read", "target", "css=.status", "format", "text");
      }),
  PEOPLE(
      "Save",
      act -> {
        click(act, "button", "Edit", 0);
        act.call("fill", "target", act.ref("combobox", "Role"), "value", "Editor");
        fill(act, "Team", 0, "Compilers");
        click(act, "button", "Save", 0);
      }),
  INVOICES(
      "Delete",
      act -> {
        click(act, "button", "Delete", 1);
        act.call("dialog", "action", "accept");
      }),
  SIGNUP(
      "Last name",
      act -> {
        fill(act, "First name", 0, "Ada");
        fill(act, "Last name", 0, "Lovelace");
        act.call("fill", "target", "label=Date of birth", "value", "1990-12-10");
        click(act, "button", "Continue", 0);
        click(act, "radio", "Team", 0);
        click(act, "checkbox", "I accept the terms", 0);
        click(act, "button", "Create account", 0);
      }),
  ADDRESSES(
      "City",
      act -> {
        fill(act, "City", 1, "Leeds");
        fill(act, "Postcode", 1, "LS1 4AP");
        fill(act, "Postcode", 0, "N1 9GU");
        click(act, "button", "Use these addresses", 0);
      }),
  PAY(
      "Pay now",
      act -> {
        click(act, "checkbox", "Gift wrap", 0);
        fill(act, "Card number", 0, "4111111111111111");
        fill(act, "Expiry", 0, "12/30");
        click(act, "button", "Pay now", 0);
      }),
  SETTINGS(
      "Update profile",
      act -> {
        click(act, "tab", "Profile", 0);
        fill(act, "Display name", 0, "Countess");
        act.call("upload", "target", "label=Picture", "content", "aGk=", "filename", "me.png");
        click(act, "button", "Update profile", 0);
      });

  /** The name of the element that is taken away or doubled. Null if it is the last step's. */
  final String key;

  @SuppressWarnings("ImmutableEnumChecker")
  final Consumer<Agent> task;

  App(String key, Consumer<Agent> task) {
    this.key = key;
    this.task = task;
  }

  String page() {
    return name().toLowerCase(Locale.ROOT);
  }

  private static void click(Agent agent, String role, String name, int place) {
    agent.call("click", "target", ref(agent, role, name, place));
  }

  private static void fill(Agent agent, String name, int place, String value) {
    agent.call("fill", "target", ref(agent, "textbox", name, place), "value", value);
  }

  private static String ref(Agent agent, String role, String name, int place) {
    if (name != null) {
      agent.ref(role, name);
    }
    return Control.in(agent.look()).stream()
        .filter(each -> each.role().equals(role) && (name == null || each.name().equals(name)))
        .toList()
        .get(place)
        .ref();
  }
}
