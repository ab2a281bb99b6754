// Finds what blocks the rest of the page: a modal dialog, or a veil that lies over everything.
import { closestOf, isInside } from './dom.js';
import { centreOf, clipToViewport, elementAt, isInViewport } from './geometry.js';
import { knownTrees } from './watch.js';

/**
 * `modal` is the dialog, if there is one; with `strict`, the browser keeps all else out of reach.
 * @typedef {{ veil: Element, modal: Element | null, strict: boolean }} Blocker
 */

const CONTENT = 'a[href], button, input, select, textarea, h1, h2, p';

/** @param {boolean} anyVeil Also one that belongs to no modal dialog. @returns {Blocker | undefined} */
export function findBlocker(anyVeil) {
  const trees = knownTrees();
  const select = (/** @type {string} */ selector) => trees.flatMap((tree) => [...tree.querySelectorAll(selector)]);
  const modals = select('dialog').filter((dialog) => dialog.matches(':modal'));
  if (modals.length) {
    // Only the topmost can be hit.
    const modal = modals.find(isOnTop) ?? modals[modals.length - 1];
    return { veil: modal, modal, strict: true };
  }
  const declared = select('[aria-modal="true"]');
  const veil = anyVeil || declared.length ? findVeil() : undefined;
  if (!veil) return undefined;
  const modal = declared.findLast(isOnTop) ?? null;
  // A backdrop or an application's shell fills the viewport too, but hides nothing.
  return modal || select(CONTENT).some((each) => isUnder(each, veil)) ? { veil, modal, strict: false } : undefined;
}

/** @param {Element} element @param {Element} veil */
function isUnder(element, veil) {
  const box = element.getBoundingClientRect();
  if (!isInViewport(box) || isInside(element, veil) || getComputedStyle(element).visibility !== 'visible') return false;
  const hit = elementAt(centreOf(clipToViewport(box)));
  return !!hit && isInside(hit, veil) && getComputedStyle(element).pointerEvents !== 'none';
}

/** Whether the element is fixed over the whole viewport, as a veil is. @param {Element} element */
export function fillsViewport(element) {
  if (element === document.body || getComputedStyle(element).position !== 'fixed') return false;
  const { width, height } = clipToViewport(element.getBoundingClientRect());
  return width >= innerWidth - 20 && height >= innerHeight - 20;
}

function findVeil() {
  // A drawer may lie over the veil on one side, but hardly on both.
  for (const x of [2, innerWidth - 22]) {
    const hit = elementAt({ x, y: innerHeight / 2 });
    const veil = hit && closestOf(hit, fillsViewport);
    if (veil) return veil;
  }
  return undefined;
}

/** Whether the middle of the element is what a click there would get. @param {Element} element */
function isOnTop(element) {
  const box = element.getBoundingClientRect();
  const hit = isInViewport(box) && elementAt(centreOf(clipToViewport(box)));
  return !!hit && isInside(hit, element);
}

/**
 * Whether the element starts a layer that the blocker leaves in reach.
 * @param {Element} element
 * @param {Blocker} blocker
 */
export function isInFront(element, { veil, modal, strict }) {
  if (element === veil || element === modal) return true;
  return !strict && getComputedStyle(element).position !== 'static' && !isInside(veil, element) && isOnTop(element);
}

/** @param {Element} element @param {Blocker | undefined} blocker */
export function isBehind(element, blocker) {
  return !!blocker && !closestOf(element, (each) => isInFront(each, blocker));
}

/** @param {Element} element */
export function isInert(element) {
  const boundary = closestOf(element, (each) => each.hasAttribute('inert') || each.matches(':modal'));
  return !!boundary?.hasAttribute('inert');
}
