// Scrolls the page or a part of it.
import { closestOf } from '../dom.js';
import { elementAt } from '../geometry.js';
import { findBlocker } from '../layers.js';
import { numberOf } from '../refs/registry.js';
import { treesIn } from '../watch.js';

/** @typedef {'up' | 'down' | 'left' | 'right'} Direction */

const MOST_OF_THE_VIEW = 0.85;

const page = () => document.scrollingElement ?? document.documentElement;

/** @param {Element} element @param {boolean} vertical */
function roomIn(element, vertical) {
  return vertical ? element.scrollHeight - element.clientHeight : element.scrollWidth - element.clientWidth;
}

/** Whether a person's wheel would scroll it. @param {Element} element @param {boolean} vertical */
function scrolls(element, vertical) {
  if (roomIn(element, vertical) < 1) return false;
  const overflowOf = (/** @type {Element} */ each) => getComputedStyle(each)[vertical ? 'overflowY' : 'overflowX'];
  const rootOverflow = overflowOf(document.documentElement);
  if (element === page())
    return !/hidden|clip/.test(rootOverflow === 'visible' && document.body ? overflowOf(document.body) : rootOverflow);
  return /auto|scroll/.test(overflowOf(element)) && !(element === document.body && rootOverflow === 'visible');
}

/** The pane that scrolls an element up and down, and the page if it does. @param {Element | null} element */
export function scrollersAround(element) {
  const candidates = new Set([closestOf(element, (each) => scrolls(each, true)) ?? page(), page()]);
  return [...candidates].filter((each) => scrolls(each, true));
}

/**
 * Many applications keep the page still, and scroll a pane of it.
 * @param {Element | undefined} element
 * @param {boolean} vertical
 */
function scrollerFor(element, vertical) {
  const can = (/** @type {Element} */ each) => scrolls(each, vertical);
  const largestIn = (/** @type {Document | Element} */ scope) =>
    treesIn(scope)
      .flatMap((tree) => [...tree.querySelectorAll('*')].filter(can))
      .sort((a, b) => b.clientWidth * b.clientHeight - a.clientWidth * a.clientHeight)[0];
  const start = element ?? findBlocker(false)?.modal;
  if (start)
    return can(start) ? start : (largestIn(start) ?? closestOf(start, can) ?? (can(page()) ? page() : undefined));
  if (can(page())) return page();
  const middle = elementAt({ x: innerWidth / 2, y: innerHeight / 2 });
  return (middle && closestOf(middle, can)) ?? largestIn(document);
}

/** @param {Element | undefined} element @param {Direction} direction @param {number | undefined} amount */
export function scroll(element, direction, amount) {
  const vertical = direction === 'up' || direction === 'down';
  const scroller = scrollerFor(element, vertical);
  const frame = element ?? (scroller ? undefined : elementAt({ x: innerWidth / 2, y: innerHeight / 2 }));
  if (frame?.matches('iframe, frame')) return { frame: numberOf(frame) };
  if (!scroller) return { x: innerWidth / 2, y: innerHeight / 2 };
  // A list that is off screen may not notice that it scrolls.
  if (scroller !== page()) scroller.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  const position = () => (vertical ? scroller.scrollTop : scroller.scrollLeft);
  const before = position();
  const distance = amount ?? MOST_OF_THE_VIEW * (vertical ? scroller.clientHeight : scroller.clientWidth);
  scroller.scrollBy({
    [vertical ? 'top' : 'left']: direction === 'up' || direction === 'left' ? -distance : distance,
    behavior: 'instant',
  });
  return {
    moved: Math.round(Math.abs(position() - before)),
    at: Math.round(Math.abs(position())),
    of: roomIn(scroller, vertical),
  };
}
