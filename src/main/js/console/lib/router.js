import { el, useEffect } from './preact.js';
import { Signal } from './signal.js';

/** @import { Child } from './preact.js' */

/** The segments of the address after `dashboard/`. */
export const place = new Signal(/** @type {string[]} */ ([]));

/** Whether the screen holds something that leaving it would lose. */
let unsaved = false;

export function startRouter() {
  addEventListener('popstate', read);
  addEventListener('beforeunload', (event) => unsaved && event.preventDefault());
  read();
}

/**
 * @param {string} screen what follows `dashboard/`
 * @param {boolean} [anyway] even if something is unsaved
 */
export function go(screen, anyway = false) {
  if (unsaved && !anyway && !confirm('Leave, and lose your changes?')) return;
  history.pushState(null, '', addressOf(screen));
  scrollTo(0, 0);
  read();
}

/**
 * A link to another screen, which also opens in a new tab as any link does.
 *
 * @param {string} screen
 * @param {Record<string, unknown> | null} attributes
 * @param {...Child} children
 */
export function link(screen, attributes, ...children) {
  const onClick = (/** @type {MouseEvent} */ event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(screen);
  };
  return el('a', { href: addressOf(screen), onClick, ...attributes }, ...children);
}

/**
 * While this is true, the person is asked before they leave.
 *
 * @param {boolean} changed
 */
export function useUnsaved(changed) {
  unsaved = changed;
  useEffect(() => () => void (unsaved = false), []);
}

/** @param {string} screen */
function addressOf(screen) {
  return screen ? `dashboard/${screen}` : './';
}

function read() {
  const segments = location.pathname.slice(new URL(document.baseURI).pathname.length).split('/');
  place.set(segments.slice(1).filter(Boolean).map(decoded));
}

/** @param {string} segment */
function decoded(segment) {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}
