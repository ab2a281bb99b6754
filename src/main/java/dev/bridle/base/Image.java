package dev.bridle.base;

/** A picture in a reply. */
public record Image(String mimeType, String base64) {}
