package dev.bridle.browser.bidi;

import dev.bridle.base.ErrorCode;
import dev.bridle.base.Failure;

/**
 * All that Firefox cannot do, or does otherwise than Chromium. The table in {@code
 * docs/browsers.md} is made from this list, and a test pins each entry.
 */
public enum Gap {
  RARE_KEYS(
      "press CapsLock or ContextMenu",
      "WebDriver has no name for them",
      "Type the capitals, or click with the right button."),
  REAL_DROP(
      "end an HTML5 drag with a real drop",
      "under WebDriver it starts and moves the drag, but never drops",
      "The drop and dragend events are made by script."),
  REAL_BEFOREINPUT(
      "announce filled text with a trusted beforeinput event",
      "WebDriver cannot insert text, so a script has the browser's editor do it",
      "The input event is trusted, and so is all that type sends."),
  FOCUS_IN_FRAMES(
      "hide from a frame that another workspace has taken the focus for a moment",
      "all its windows share one focus, and only a top document can tell why it left",
      "A field in a frame hears change and blur then, and focus at its workspace's next call."),
  STOP_SCRIPT(
      "stop a script that never returns",
      "WebDriver has no command for it",
      "The frozen tab is replaced, and its page reopened."),
  MOBILE_LAYOUT(
      "lay pages out as a phone does (the option mobile, which handheld devices set)",
      "only its developer tools can",
      "Add mobile: false, which keeps the device's size, scale, touch and user agent."),
  DEVICE_PERMISSIONS(
      "be granted clipboard-read, clipboard-write, camera or microphone",
      "WebDriver cannot set those permissions in it",
      "Leave them out of permissions, or use chrome."),
  OLD_TIME_ZONES(
      "take a time zone by a former name, such as US/Eastern",
      "it knows only the present ones",
      "Give that, such as America/New_York."),
  WORKER_OPTIONS(
      "send user_agent and locale with a worker's requests, or give every option to shared and service workers",
      "WebDriver sets them for tabs",
      "Those have Firefox's own. Pages and frames have all the options."),
  STORAGE_BEHIND_A_WORKER(
      "save what a site with a service worker put into IndexedDB just as its last page left",
      "a hidden page of that site could not be loaded without waking the worker",
      "A reply says so, and it is saved when a page of the site is next open."),
  SEALED_BYPASS(
      "keep a context to its proxy while some hosts bypass it",
      "it lets a redirect from such a host go direct too",
      "Leave out the proxy's bypass list, or use chrome.");

  private final String what;
  private final String why;
  private final String instead;

  /**
   * @param what completes "Firefox cannot …"
   * @param why a clause
   * @param instead a sentence: what happens instead, or what the caller can do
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
    return "Firefox cannot " + what + ". " + instead;
  }

  Failure refusal() {
    return new Failure(ErrorCode.UNSUPPORTED, "Firefox cannot " + what + ": " + why + ".", instead);
  }
}
