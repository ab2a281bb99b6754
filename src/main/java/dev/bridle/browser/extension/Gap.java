package dev.bridle.browser.extension;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;

/**
 * All that the attached browser cannot do, or does otherwise than one that Bridle starts. The table
 * in {@code docs/attached.md} is made from this list, and each test of the contract suite that does
 * not hold there names its entry.
 */
public enum Gap {
  TRUSTED_INPUT(
      "send trusted input", "an extension can only dispatch events", "Input was synthetic."),
  HOVER_STYLES(
      "make :hover styles apply",
      "they follow the real pointer",
      "Scripts hear the pointer's events. Read or open what a style would show in another way."),
  GESTURES(
      "do what needs a person's gesture, such as a script's popup or full screen",
      "synthetic input is none",
      "Links do open tabs. Let the site open popups, or ask the user to click."),
  BROWSER_KEYS(
      "use the system's clipboard, native pickers or the browser's shortcuts, or drag or tab out of a frame",
      "the extension acts out each key and press within one document",
      "Copy and paste work within a document. Use fill for pickers, and a target for a frame's field."),
  BACKGROUND_TABS(
      "run a tab at full speed while it is behind another",
      "Firefox slows the timers of hidden pages and does not paint them, and Bridle does not take the focus",
      "Such a page settles late, and may not load what scrolls into view. Show its tab, in any window."),
  STRICT_EVAL(
      "evaluate a script in a page whose Content Security Policy forbids eval",
      "an extension has only the page's own eval",
      "Every other tool works there."),
  PRIVILEGED_PAGES(
      "see into the browser's own pages, error pages, PDFs or Mozilla's add-on sites",
      "Firefox keeps extensions out of them",
      "Such a page reads as empty: navigate elsewhere. So does a local file, unless the user lets the extension access those."),
  OTHER_SCHEMES(
      "open data:, file: or about: addresses, except about:blank",
      "Firefox forbids that to extensions",
      "Serve the page over HTTP."),
  NATIVE_DIALOGS(
      "answer beforeunload or login prompts, or a dialog that its user caused or that is older than Bridle's coming",
      "an extension can only stand in for alert, confirm and prompt",
      "The user answers those. Firefox asks beforeunload only in a page that they have used."),
  STOP_SCRIPT(
      "stop a script that never returns, or tell that a tab has crashed",
      "extensions have no such API",
      "Bridle gives up a frozen tab, and reopens its page in another."),
  NETWORK_RULES(
      "keep to network rules",
      "the user's cache, workers and connections are beyond an extension's control",
      "Start Bridle without --browser attached, or without the rules."),
  INTERCEPTION(
      "mock requests, or move a site's storage with logins",
      "an extension cannot answer a request in a server's place",
      "Use a browser that Bridle starts."),
  RESPONSE_BODIES(
      "give the body of a response, or log a request's headers",
      "Firefox keeps no bodies for extensions, and settles headers only after it has told of a request",
      "Fetch it again with evaluate, or use a browser that Bridle starts."),
  OPTIONS(
      "take options for its size, device, identity, permissions or requests",
      "it is its user's, and stays as they have it",
      "Leave them out, or use a browser that Bridle starts."),
  SAVED_LOGINS(
      "have its logins saved and restored",
      "they are its user's, and Firefox keeps them",
      "A container's last until its workspace's browser is closed."),
  DOWNLOADS(
      "hand over or refuse downloads",
      "they follow its user's settings",
      "The file goes to the browser's own download folder."),
  LARGE_UPLOADS(
      "upload more than 20 MiB at once",
      "an extension cannot read files, so they are sent to it",
      "Ask the user to choose the file."),
  PDF(
      "print to PDF",
      "an extension can only open the save dialog",
      "Take a screenshot, or use a browser that Bridle starts.");

  private static final String CANNOT = "The attached browser cannot ";

  private final String what;
  private final String why;
  private final String instead;

  /**
   * @param what completes "The attached browser cannot …"
   * @param why a clause
   * @param instead whole sentences: what happens instead, or what the caller can do
   */
  Gap(String what, String why, String instead) {
    this.what = what;
    this.why = why;
    this.instead = instead;
  }

  public String what() {
    return what;
  }

  public String why() {
    return why;
  }

  public String instead() {
    return instead;
  }

  String remark() {
    return CANNOT + what + ". " + instead;
  }

  Failure refusal() {
    return refusal(ErrorCode.UNSUPPORTED);
  }

  Failure refusal(ErrorCode code) {
    return new Failure(code, CANNOT + what + ": " + why + ".", instead);
  }

  /** {@code asked} names what was asked for. */
  Failure refusal(String asked) {
    return new Failure(
        ErrorCode.UNSUPPORTED, CANNOT + what + " (" + asked + "): " + why + ".", instead);
  }
}
