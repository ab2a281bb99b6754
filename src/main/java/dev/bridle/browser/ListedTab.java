package dev.bridle.browser;

/**
 * A tab in a person's own browser, whether or not Bridle drives it.
 *
 * @param id as {@link BrowserTab#id} gives it
 * @param active whether it is the one that the person is looking at
 */
public record ListedTab(String id, String url, String title, boolean active) {}
