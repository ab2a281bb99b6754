package dev.bridle.workspace.capture;

/** How much a workspace captures. */
public enum Mode {
  OFF,
  /** Debug messages, and style sheets, scripts, images, fonts and media that load, are counted. */
  LEAN,
  ALL
}
