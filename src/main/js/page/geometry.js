// Where things are on the screen, and whether a person can see them.
import { childrenOf, closestOf, isClobbered, shadowOf } from './dom.js';
import { areaAt } from './image-maps.js';

/** @typedef {{ x: number, y: number }} Point */

/** The element that a click at this point would get, inside any shadow root. @param {Point} point */
export function elementAt({ x, y }) {
  let found = document.elementFromPoint(x, y);
  for (let root = found && shadowOf(found); root; root = found && shadowOf(found)) {
    const inner = root.elementFromPoint(x, y);
    if (!inner || inner === found || inner.getRootNode() !== root) break;
    found = inner;
  }
  return (found instanceof HTMLImageElement && found.useMap && areaAt(found, x, y)) || found;
}

/**
 * The boxes that make up an element. One with no box of its own, or a flat one, is where its content is.
 * @param {Node} node
 * @returns {DOMRect[]}
 */
export function boxesOf(node) {
  const hasArea = (/** @type {DOMRect} */ box) => box.width > 0 && box.height > 0;
  if (node instanceof Text) {
    const range = new Range();
    range.selectNode(node);
    return [...range.getClientRects()].filter(hasArea);
  }
  if (!(node instanceof Element)) return [];
  if (isClobbered(node)) return childrenOf(node).flatMap(boxesOf);
  if (node instanceof HTMLAreaElement) return areaBoxes(node);
  const boxes = [...node.getClientRects()].filter(hasArea);
  if (boxes.length) return boxes;
  const { display, overflow } = getComputedStyle(node);
  return display === 'none' || (overflow && overflow !== 'visible') ? [] : childrenOf(node).flatMap(boxesOf);
}

/** The image that shows a map. @param {Element} map */
export function imageOf(map) {
  return document.querySelector(`img[usemap="#${CSS.escape(map.getAttribute('name') ?? '')}"]`);
}

/** @param {HTMLAreaElement} area */
function areaBoxes(area) {
  const map = area.closest('map');
  const image = (map && imageOf(map))?.getBoundingClientRect();
  if (!image?.width) return [];
  const numbers = area.coords.split(/[\s,]+/).map(Number);
  if (numbers.length < 3) return [image];
  const [x, y, radius] = numbers;
  const xs = numbers.length === 3 ? [x - radius, x + radius] : numbers.filter((_, i) => i % 2 === 0);
  const ys = numbers.length === 3 ? [y - radius, y + radius] : numbers.filter((_, i) => i % 2 === 1);
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return [new DOMRect(image.x + left, image.y + top, Math.max(...xs) - left, Math.max(...ys) - top)];
}

/**
 * Whether the element takes up room. It may still be transparent, covered or scrolled away.
 * @param {Element} element
 */
export function isRendered(element) {
  if (isClobbered(element)) return boxesOf(element).length > 0;
  const { display, visibility } = getComputedStyle(element);
  const boxless = display === 'contents' || element instanceof HTMLAreaElement;
  return visibility === 'visible' && (boxless || element.checkVisibility()) && boxesOf(element).length > 0;
}

/** Whether the element is rendered, and not folded away or faded out. @param {Element} element */
export function isVisible(element) {
  return isRendered(element) && !closestOf(element, (each) => isPutAway(each, getComputedStyle(each)));
}

/**
 * The ways to hide something that leave it rendered: clipped to nothing, faded out and made
 * untouchable, or parked where no scrolling leads.
 * @param {Element} element
 * @param {Pick<CSSStyleDeclaration, 'display' | 'position' | 'overflowY' | 'opacity'>} style
 */
export function isPutAway(element, { display, position, overflowY, opacity }) {
  if (opacity === '0' && isFadedOut(element)) return true;
  const clips = overflowY !== 'visible' && display !== 'inline' && display !== 'contents';
  if (!clips && position !== 'fixed' && position !== 'absolute') return false;
  if (element === document.body || element === document.documentElement) return false;
  const box = element.getBoundingClientRect();
  if (!box.width || !box.height) return clips && !holdsEscapee(element, position);
  if (position === 'fixed') return !(/** @type {HTMLElement} */ (element).offsetParent) && !isInViewport(box);
  if (position !== 'absolute' || (box.bottom + scrollY > 0 && box.right + scrollX > 0)) return false;
  // In a page that runs from right to left, there may be more to the left.
  if (box.bottom + scrollY > 0 && box.right > -5000 && getComputedStyle(element).direction === 'rtl') return false;
  return !closestOf(element, (each) => each !== document.scrollingElement && each.scrollTop + each.scrollLeft > 0);
}

/**
 * Further down, what is transparent is waiting to be scrolled to, and then fades in.
 * @param {Element} element
 * @param {{ opacity: string }} style
 */
export function isTransparent(element, { opacity }) {
  if (opacity !== '0' || isClobbered(element)) return false;
  return !element.getAnimations().length && isInViewport(element.getBoundingClientRect());
}

/** @param {Element} element It is transparent. */
function isFadedOut(element) {
  // A styled field keeps its real input transparent, and within reach of the keyboard.
  const takesKeys = element instanceof HTMLInputElement && element.tabIndex >= 0;
  return !takesKeys && getComputedStyle(element).pointerEvents === 'none' && !element.getAnimations().length;
}

/**
 * Clipping does not hold for everything that is positioned.
 * @param {Element} element
 * @param {string} own
 * @returns {boolean}
 */
function holdsEscapee(element, own) {
  return childrenOf(element).some((child) => {
    if (!(child instanceof Element) || isClobbered(child) || !child.checkVisibility()) return false;
    const { position } = getComputedStyle(child);
    if (position === 'fixed' || (position === 'absolute' && own === 'static')) return true;
    return holdsEscapee(child, own === 'static' ? position : own);
  });
}

/** @param {DOMRect} box */
export function isInViewport(box) {
  return box.bottom > 0 && box.right > 0 && box.top < innerHeight && box.left < innerWidth;
}

/** @param {DOMRect} box @returns {Point} */
export function centreOf(box) {
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** The part of a box that is inside the viewport. @param {DOMRect} box */
export function clipToViewport(box) {
  const [left, top] = [Math.max(box.left, 0), Math.max(box.top, 0)];
  return new DOMRect(left, top, Math.min(box.right, innerWidth) - left, Math.min(box.bottom, innerHeight) - top);
}

/** Waits for the browser to lay out and paint. A frame that is off screen never does. @param {number} count */
export async function nextFrames(count) {
  for (let i = 0; i < count; i++) {
    await new Promise((resolve) => {
      requestAnimationFrame(resolve);
      setTimeout(resolve, 100);
    });
  }
}
