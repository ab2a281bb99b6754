package dev.bridle.browser.local;

import com.sun.security.auth.module.UnixSystem;
import dev.bridle.base.Machine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** How Chromium is started. */
public final class ChromiumFlags {
  /** A reserved port, to which Chromium refuses to connect. */
  private static final String NOWHERE = "http://127.0.0.1:9/";

  private static final List<String> NO_CALLS_HOME =
      List.of(
          "--disable-background-networking",
          "--disable-component-update",
          "--disable-sync",
          "--disable-domain-reliability",
          "--disable-client-side-phishing-detection",
          "--disable-breakpad",
          "--disable-crash-reporter",
          "--metrics-recording-only",
          "--no-pings",
          // These services have no switch but their address.
          "--gaia-url=" + NOWHERE,
          "--gcm-checkin-url=" + NOWHERE,
          "--component-updater=url-source=" + NOWHERE);

  private static final List<String> UNATTENDED =
      List.of(
          "--no-first-run",
          "--no-default-browser-check",
          "--disable-search-engine-choice-screen",
          "--disable-popup-blocking",
          "--disable-prompt-on-repost",
          "--disable-hang-monitor");

  /** The system's key store may ask a question. A person's cookies cannot be read without it. */
  private static final List<String> NO_KEY_STORE =
      List.of("--password-store=basic", "--use-mock-keychain");

  /** Every tab runs at full speed and the same way each time. */
  private static final List<String> PREDICTABLE =
      List.of(
          "--disable-background-timer-throttling",
          "--disable-backgrounding-occluded-windows",
          "--disable-renderer-backgrounding",
          "--disable-ipc-flooding-protection",
          "--disable-back-forward-cache",
          "--disable-smooth-scrolling",
          "--disable-field-trial-config",
          "--disable-extensions",
          "--disable-component-extensions-with-background-pages",
          "--disable-default-apps",
          "--force-color-profile=srgb",
          "--allow-pre-commit-input");

  private static final List<String> HEADLESS =
      List.of(
          "--headless",
          "--disable-gpu",
          "--hide-scrollbars",
          "--mute-audio",
          // With no mouse attached, pages would serve their touch layout, without hover.
          "--blink-settings=primaryHoverType=2,availableHoverTypes=2,"
              + "primaryPointerType=4,availablePointerTypes=4");

  private static final List<String> FEATURES_OFF =
      List.of(
          "AutofillServerCommunication",
          "NetworkTimeServiceQuerying",
          "OptimizationHints",
          "MediaRouter",
          "Translate",
          "HttpsUpgrades",
          "PaintHolding",
          // A new frame host for each document makes a navigation a third slower.
          "RenderDocument",
          // After input, this holds the page's tasks back until the next frame.
          "DeferRendererTasksAfterInput",
          "AimEnabled",
          "PreconnectToSearch",
          "InitialWebUI",
          "WebUIReloadButton",
          "WebUIOmniboxPopup",
          "WebUIOmniboxAimPopup",
          "WebUIOmniboxFullPopup",
          "PreloadTopChromeWebUI");

  /** WebRTC is the one thing that goes round a context's proxy. Builds differ in its switch. */
  private static final List<String> SEALED =
      List.of(
          "--webrtc-ip-handling-policy=disable_non_proxied_udp",
          "--force-webrtc-ip-handling-policy=disable_non_proxied_udp");

  private ChromiumFlags() {}

  static List<String> of(Path profile, boolean headed, boolean sealed) {
    List<String> flags = new ArrayList<>(anywhere(headed, sealed));
    flags.add("--user-data-dir=" + profile);
    flags.add("--no-startup-window");
    if (!Machine.THIS.isWindows() && new UnixSystem().getUid() == 0) {
      // Chromium will not start its sandbox as root.
      flags.add("--no-sandbox");
    }
    return flags;
  }

  /** For a person's profile, or a copy of one. */
  static List<String> ofPerson(Path userData, String directory, boolean headed) {
    List<String> flags = of(userData, headed, false);
    flags.removeAll(NO_KEY_STORE);
    flags.add("--profile-directory=" + directory);
    return flags;
  }

  /** The flags that do not depend on who starts the browser, or where. */
  public static List<String> anywhere(boolean headed, boolean sealed) {
    List<String> flags = new ArrayList<>();
    flags.add("--disable-features=" + String.join(",", FEATURES_OFF));
    // A screenshot then waits for one new frame, not two.
    flags.add("--enable-features=CDPScreenshotNewSurface");
    flags.addAll(NO_CALLS_HOME);
    flags.addAll(UNATTENDED);
    flags.addAll(NO_KEY_STORE);
    flags.addAll(PREDICTABLE);
    if (!headed) {
      flags.addAll(HEADLESS);
    }
    if (sealed) {
      flags.addAll(SEALED);
    }
    return flags;
  }
}
