package dev.bridle.browser.extension;

import dev.bridle.browser.NotAttached;

/** Why no extension is connected, as far as the socket can tell. */
enum Absence {
  UNHEARD(
      "Bridle's extension is not connected on port PORT.",
      "Run `bridle extension`, and load it in Firefox or Zen as that says. If it is loaded, its"
          + " toolbar button tells what it lacks."),
  DISCONNECTED(
      "Bridle's extension is no longer connected.",
      "It reconnects by itself. After a restart of the browser, load a temporary add-on again in"
          + " about:debugging."),
  STOPPED(
      "The browser's user has stopped Bridle with the extension's switch.",
      "Ask them to let it work again, from its toolbar button."),
  UNPAIRED(
      "An extension is dialling port PORT, but is not paired with this server.",
      "Run `bridle extension` with this server's data directory, and paste its pairing code into"
          + " the extension's options."),
  OUTDATED(
      "The extension is from another build of Bridle.",
      "Run `bridle extension`, and load it again.");

  private final String cause;
  private final String nextStep;

  Absence(String cause, String nextStep) {
    this.cause = cause;
    this.nextStep = nextStep;
  }

  NotAttached failure(int port) {
    return new NotAttached(NotAttached.Lack.EXTENSION, cause.replace("PORT", "" + port), nextStep);
  }
}
