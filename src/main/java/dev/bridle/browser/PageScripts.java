package dev.bridle.browser;

/**
 * What a driver runs in every document before the document's own scripts, in this order.
 *
 * @param hooks runs in the page's own realm
 * @param isolated runs in an isolated world, where it defines {@code bridle.call(method,
 *     arguments)}, which gives or promises JSON text, {@code bridle.element(number)} and {@code
 *     bridle.adopt(shadowRoot)}. The driver gives that world {@code bridleReport(text)}, which
 *     causes a {@link TabEvent.Reported}
 */
public record PageScripts(String hooks, String isolated) {}
