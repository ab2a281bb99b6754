// Tells why an element cannot be used just now. Nothing is scrolled to find out.
import { layerOver, probe } from '../act/aim.js';
import { isDisabled } from '../aria/states.js';
import { closestOf, isInside, parentOf } from '../dom.js';
import { boxesOf, isInViewport, isPutAway, isVisible } from '../geometry.js';
import { isBehind, isInert } from '../layers.js';
import { standInFor } from '../snapshot/labels.js';

/** @typedef {'hidden' | 'covered' | 'zero_size' | 'offscreen' | 'disabled'} Reason */

/** The element and those around it that are not shown, from the outside in. @param {Element} element */
export function hiddenChain(element) {
  const chain = [];
  /** @type {Element | null} */
  let each = element;
  for (; each && each !== document.body && !isVisible(each); each = parentOf(each)) chain.unshift(each);
  return chain;
}

/** Whether it is its style that hides it, and not its size or place. @param {Element} element */
function isSwitchedOff(element) {
  const { display, visibility } = getComputedStyle(element);
  return visibility !== 'visible' || (display !== 'contents' && !Element.prototype.checkVisibility.call(element));
}

/** @param {Element} element @returns {{ reason: Reason, by?: Element }} */
function whyUnseen(element) {
  const folded = closestOf(parentOf(element), (each) => isPutAway(each, getComputedStyle(each)));
  if (isSwitchedOff(element) || folded) {
    const holder = hiddenChain(element).find(isSwitchedOff) ?? folded;
    return { reason: 'hidden', by: holder && holder !== element ? holder : undefined };
  }
  const boxes = boxesOf(element);
  if (!boxes.length) return { reason: 'zero_size' };
  return { reason: boxes.some(isInViewport) ? 'hidden' : 'offscreen' };
}

/** Whether a pane around it has scrolled it out of sight. @param {Element} element */
function isScrolledAway(element) {
  const boxes = boxesOf(element);
  return !!closestOf(parentOf(element), (pane) => {
    if (pane === document.body || !parentOf(pane) || getComputedStyle(pane).overflow === 'visible') return false;
    const { top, right, bottom, left } = Element.prototype.getBoundingClientRect.call(pane);
    return !boxes.some((box) => box.bottom > top && box.top < bottom && box.right > left && box.left < right);
  });
}

/**
 * `by` is what covers it, or the hidden element that holds it.
 * @param {Element} element
 * @param {import('../layers.js').Blocker | undefined} blocker
 * @returns {{ reason?: Reason, by?: Element }}
 */
export function standingOf(element, blocker) {
  if (!isVisible(element) && !standInFor(element)) return whyUnseen(element);
  if (blocker?.modal && isBehind(element, blocker)) return { reason: 'covered', by: blocker.modal };
  if (isDisabled(element) || isInert(element)) return { reason: 'disabled' };
  const { point, cover } = probe(element);
  if (point) return {};
  if (!cover || isScrolledAway(element)) return { reason: 'offscreen' };
  // The pointer goes through it, to what it is in.
  return isInside(element, cover) ? { reason: 'disabled' } : { reason: 'covered', by: layerOver(cover, element) };
}
