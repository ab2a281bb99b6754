// Finds a point at which the pointer would really reach an element, or says what is in the way.
import { labelsOf } from '../aria/names.js';
import { roleOf } from '../aria/roles.js';
import { isDisabled } from '../aria/states.js';
import { closestOf, isInside } from '../dom.js';
import { boxesOf, centreOf, clipToViewport, elementAt, isInViewport, isVisible, nextFrames } from '../geometry.js';
import { findBlocker, isBehind, isInert } from '../layers.js';
import { Obstacle } from '../refs/registry.js';
import { runningAnimations, settled, timeLeft } from '../settle.js';
import { describe } from '../snapshot/describe.js';
import { CONTROLS, DIALOGS } from '../snapshot/kinds.js';
import { standInFor } from '../snapshot/walk.js';
import { changes } from '../watch.js';

/** @typedef {import('../geometry.js').Point} Point */

/** Where in a box to try, as fractions of its width and height. */
const SPOTS = [[0.5, 0.5], [0.25, 0.5], [0.75, 0.5], [0.5, 0.15], [0.5, 0.85], [0.06, 0.15], [0.94, 0.15], [0.06, 0.85], [0.94, 0.85]];
const MOST_BOXES = 6;
/** A page that changed by itself this recently may be in motion. */
const RESTLESS_MS = 100;

export const isControl = (/** @type {Element} */ element) => CONTROLS.has(roleOf(element));

/** Whether input on `hit` is input on the element. @param {Element} hit @param {Element} element */
export function reaches(hit, element) {
  if (isInside(hit, element)) return true;
  const inner = closestOf(hit, (each) => each instanceof HTMLLabelElement || isControl(each));
  // The text of a button may let clicks through to the button.
  if (inner && isInside(element, inner) && !isControl(element) && isInside(element, hit)) return true;
  return inner instanceof HTMLLabelElement && inner.control === element;
}

/** Throws unless a person could use the element, wherever it is scrolled. @param {Element} element @param {boolean} enabled */
export function requireUsable(element, enabled) {
  if (element instanceof HTMLOptionElement && !isVisible(element)) throw new Obstacle('option');
  if (!isVisible(element) && !standInFor(element)) throw new Obstacle('hidden');
  const blocker = findBlocker();
  if (blocker?.modal && isBehind(element, blocker)) throw new Obstacle('covered', describe(blocker.modal));
  if (isInert(element)) throw new Obstacle('inert');
  const control = element instanceof HTMLLabelElement ? element.control : closestOf(element, isControl);
  if (enabled && isDisabled(control ?? element)) throw new Obstacle('disabled');
}

/** @param {Element} element */
async function requireSteady(element) {
  const animations = runningAnimations();
  const own = animations.filter(({ effect }) => {
    const { target, pseudoElement } = /** @type {KeyframeEffect} */ (effect);
    return target && !pseudoElement && isInside(element, target);
  });
  // A button that pulses for ever never will be steady. The guard still checks the click.
  if (own.some((animation) => timeLeft(animation) === Infinity)) return;
  const changesPlace = (/** @type {Animation} */ { effect }) =>
    /** @type {KeyframeEffect} */ (effect).getKeyframes().some((frame) => !('opacity' in frame) || 'transform' in frame);
  if (own.some(changesPlace)) throw new Obstacle('moving');
  const restless = changes.motionAt > settled.at && performance.now() - changes.motionAt < RESTLESS_MS;
  if (!restless && !animations.some((animation) => timeLeft(animation) < Infinity)) return;
  const place = () => JSON.stringify(element.getBoundingClientRect());
  const before = place();
  await nextFrames(2);
  if (place() !== before) throw new Obstacle('moving');
}

/** @param {Element} element @returns {{ point?: Point, cover?: Element }} */
function probe(element) {
  /** @type {{ point?: Point, cover?: Element }} */
  const found = {};
  const shapes = [element, ...(element instanceof HTMLInputElement ? labelsOf(element) : [])];
  const boxes = shapes.flatMap(boxesOf).filter(isInViewport).slice(0, MOST_BOXES).map(clipToViewport);
  for (const box of boxes) {
    for (const [right, down] of SPOTS) {
      const point = { x: box.x + right * box.width, y: box.y + down * box.height };
      const hit = elementAt(point);
      if (!hit) continue;
      if (!reaches(hit, element)) {
        found.cover ??= hit;
        continue;
      }
      // The middle of a card may be its Delete button. That will do only if there is nothing else.
      const inner = closestOf(hit, isControl);
      if (!inner || inner === element || !isInside(inner, element)) return { point };
      found.point ??= point;
    }
  }
  return found;
}

/** @param {Element} element @param {ScrollLogicalPosition} [block] */
export function bringIntoView(element, block = 'center') {
  const shape = isVisible(element) ? element : (standInFor(element) ?? element);
  const boxed = closestOf(shape, (each) => each.getClientRects().length > 0) ?? shape;
  boxed.scrollIntoView({ block, inline: block === 'center' ? 'nearest' : 'center', behavior: 'instant' });
}

/** Names a cover by the layer that it belongs to, which is what a person would dismiss. @param {Element} hit @param {Element} element */
export function coverObstacle(hit, element) {
  if (isInside(element, hit)) return new Obstacle('untouchable', describe(hit));
  const layer = closestOf(hit, (each) => DIALOGS.has(roleOf(each)) || /fixed|sticky/.test(getComputedStyle(each).position));
  return new Obstacle('covered', describe(layer && !isInside(element, layer) ? layer : hit));
}

/**
 * Scrolls as little as will do: a sticky bar may hide the middle, the end or the start.
 * @param {Element} element
 * @param {boolean} enabled Whether it has to be.
 * @returns {Promise<Point & { scrolled: boolean }>}
 */
export async function aim(element, enabled) {
  requireUsable(element, enabled);
  await requireSteady(element);
  let { point, cover } = probe(element);
  if (point) return { ...point, scrolled: false };
  for (const block of /** @type {const} */ (['center', 'end', 'start'])) {
    bringIntoView(element, block);
    const found = probe(element);
    cover = block === 'center' ? found.cover : (cover ?? found.cover);
    point = found.point;
    if (point) return { ...point, scrolled: true };
  }
  bringIntoView(element);
  throw cover ? coverObstacle(cover, element) : new Obstacle('offscreen');
}

/** Where a point inside a frame is in this document's viewport. @param {Element} frame @param {Point} point @returns {Point} */
export function project(frame, { x, y }) {
  const box = frame.getBoundingClientRect();
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  const scale = box.width / /** @type {HTMLElement} */ (frame).offsetWidth || 1;
  return {
    x: box.x + (frame.clientLeft + parseFloat(paddingLeft) + x) * scale,
    y: box.y + (frame.clientTop + parseFloat(paddingTop) + y) * scale,
  };
}

/** As `aim`, for a point that is inside a frame. @param {Element} frame @param {Point} inner @param {boolean} scrolledInside */
export async function aimThrough(frame, inner, scrolledInside) {
  // Scrolling inside a frame of another process scrolls this document too, a moment later.
  if (scrolledInside) await nextFrames(2);
  requireUsable(frame, false);
  await requireSteady(frame);
  const hit = () => elementAt(project(frame, inner));
  const scrolled = hit() !== frame;
  if (scrolled) bringIntoView(frame);
  if (hit() !== frame) {
    const { x, y } = project(frame, inner);
    const middle = centreOf(new DOMRect(0, 0, innerWidth, innerHeight));
    scrollBy({ left: x - middle.x, top: y - middle.y, behavior: 'instant' });
  }
  const cover = hit();
  if (cover !== frame) throw cover ? coverObstacle(cover, frame) : new Obstacle('offscreen');
  // The browser routes input to frames by what it last painted.
  if (scrolled) await nextFrames(2);
  return { ...project(frame, inner), scrolled: scrolled || scrolledInside };
}
