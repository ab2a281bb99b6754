// Remembers messages that come and go while an action settles, which a change list alone would miss.
import { closestOf, matches, parentOf, squeeze } from './dom.js';
import { isVisible } from './geometry.js';
import { textOf } from './text.js';
import { takeWritten } from './watch.js';

const MOST = 3;
const LONGEST = 200;

/** Each text, and whether it was an alert. @type {Map<string, boolean>} */
const glimpses = new Map();

export function forgetGlimpses() {
  glimpses.clear();
  takeWritten();
}

/** Notes the text that has just appeared. */
export function glimpse() {
  for (const node of takeWritten()) {
    const element = node instanceof Element ? node : parentOf(node);
    if (!element?.isConnected || (element.textContent?.length ?? 0) > LONGEST || !isVisible(element)) continue;
    const alert = !!closestOf(element, (each) => matches(each, '[role=alert], [aria-live=assertive]'));
    const text = squeeze(textOf(element, undefined, false));
    if (text && (alert || glimpses.size < 10 * MOST)) glimpses.set(text, alert);
  }
}

/**
 * The texts that are no longer there. Beside other changes, "Saving…" is no news, but an alert is.
 * @param {() => string} pageText
 * @param {boolean} alertsOnly
 */
export function briefTexts(pageText, alertsOnly) {
  const texts = [...glimpses].filter(([, alert]) => alert || !alertsOnly).map(([text]) => text);
  const now = texts.length ? pageText().replace(/\s/g, '') : '';
  return texts.filter((text) => !now.includes(text.replace(/\s/g, ''))).slice(-MOST);
}
