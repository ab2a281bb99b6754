// Finds a point at which the pointer would really reach an element, or says what is in the way.
import { labelsOf } from '../aria/names.js';
import { roleOf } from '../aria/roles.js';
import { isDisabled } from '../aria/states.js';
import { closestOf, isInside, matches, parentOf, squeeze, textContentOf } from '../dom.js';
import { boxesOf, centreOf, clipToViewport, elementAt, isInViewport, isVisible, nextFrames } from '../geometry.js';
import { listensForClicks } from '../hooks.js';
import { findBlocker, isBehind, isInert } from '../layers.js';
import { Obstacle } from '../refs/registry.js';
import { runningAnimations, settled, timeLeft } from '../settle.js';
import { describe } from '../snapshot/describe.js';
import { CONTROLS, DIALOGS } from '../snapshot/kinds.js';
import { standInFor } from '../snapshot/labels.js';
import { changes } from '../watch.js';
import { scrollersAround } from './scroll.js';

/** @typedef {import('../geometry.js').Point} Point */

/** Where in a box to try, as fractions of its width and height. */
const SPOTS = [
  [0.5, 0.5],
  [0.25, 0.5],
  [0.75, 0.5],
  [0.5, 0.15],
  [0.5, 0.85],
  [0.06, 0.15],
  [0.94, 0.15],
  [0.06, 0.85],
  [0.94, 0.85],
];
/** Where in the view to try when its middle is covered, as fractions of its height. */
export const OTHER_HEIGHTS = [0.3, 0.7, 0.2, 0.8, 0.4, 0.6, 0.1, 0.9];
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

/**
 * Throws unless a person could use the element, wherever it is scrolled.
 * @param {Element} element
 * @param {boolean} enabled
 */
export function requireUsable(element, enabled) {
  if (element instanceof HTMLOptionElement && !isVisible(element)) throw new Obstacle('option');
  if (!isVisible(element) && !standInFor(element)) throw new Obstacle('hidden');
  const blocker = findBlocker(false);
  if (blocker?.modal && isBehind(element, blocker)) throw new Obstacle('covered', describe(blocker.modal));
  if (isInert(element)) throw new Obstacle('inert');
  const control = element instanceof HTMLLabelElement ? element.control : closestOf(element, isControl);
  if (enabled && isDisabled(control ?? element)) throw new Obstacle('disabled');
}

/** @param {Element} element */
export async function requireSteady(element) {
  const animations = runningAnimations();
  const own = animations.filter(({ effect }) => {
    const { target, pseudoElement } = /** @type {KeyframeEffect} */ (effect);
    return target && !pseudoElement && isInside(element, target);
  });
  // A button that pulses for ever never will be steady. The guard still checks the click.
  if (own.some((animation) => timeLeft(animation) === Infinity)) return;
  const changesPlace = (/** @type {Animation} */ { effect }) =>
    /** @type {KeyframeEffect} */ (effect)
      .getKeyframes()
      .some((frame) => !('opacity' in frame) || 'transform' in frame);
  if (own.some(changesPlace)) throw new Obstacle('moving');
  const restless = changes.motionAt > settled.at && performance.now() - changes.motionAt < RESTLESS_MS;
  if (!restless && !animations.some((animation) => timeLeft(animation) < Infinity)) return;
  const place = () => JSON.stringify(element.getBoundingClientRect());
  const before = place();
  await nextFrames(2);
  if (place() !== before) throw new Obstacle('moving');
}

/** The points to try, the best first. @param {Element} element @returns {Generator<Point>} */
function* pointsOn(element) {
  const shapes = [element, ...(element instanceof HTMLInputElement ? labelsOf(element) : [])];
  for (const box of shapes.flatMap(boxesOf).filter(isInViewport).slice(0, MOST_BOXES).map(clipToViewport)) {
    for (const [right, down] of SPOTS) yield { x: box.x + right * box.width, y: box.y + down * box.height };
  }
  if (!(element instanceof SVGElement)) return;
  // A line or a ring takes the pointer only on its stroke.
  const drawn = [element, ...element.querySelectorAll('*')].filter((each) => each instanceof SVGGeometryElement);
  for (const shape of drawn.filter((each) => each.checkVisibility() && each.getTotalLength()).slice(0, MOST_BOXES)) {
    for (const part of [0.5, 0.3, 0.7, 0.1, 0.9]) {
      const point = shape.getPointAtLength(part * shape.getTotalLength());
      const { x, y } = point.matrixTransform(shape.getScreenCTM() ?? undefined);
      yield { x, y };
    }
  }
}

/** Whether a part of the element does something of its own. @param {Element} part @param {Element} element */
function actsByItself(part, element) {
  // A listener on all that the element says is the element's own.
  const text = (/** @type {Element} */ each) => squeeze(textContentOf(each));
  return isControl(part) || (listensForClicks(part) && text(part) !== text(element));
}

/** @param {Element} element @returns {{ point?: Point, cover?: Element }} */
export function probe(element) {
  /** @type {{ point?: Point, cover?: Element }} */
  const found = {};
  for (const point of pointsOn(element)) {
    const hit = elementAt(point);
    if (!hit) continue;
    if (!reaches(hit, element)) {
      found.cover ??= hit;
      continue;
    }
    // The middle of a card may be its Delete button. That will do only if there is nothing else.
    if (!isInside(hit, element)) return { point };
    if (closestOf(hit, (each) => each === element || actsByItself(each, element)) === element) return { point };
    found.point ??= point;
  }
  return found;
}

/** Looks for a gap between bars, starting from the middle of the view. @param {Element} element */
function probeOtherHeights(element) {
  for (const scroller of scrollersAround(parentOf(element))) {
    const middle = scroller.scrollTop;
    for (const height of OTHER_HEIGHTS) {
      scroller.scrollTo({ top: middle + (0.5 - height) * scroller.clientHeight, behavior: 'instant' });
      const { point } = probe(element);
      if (point) return point;
    }
    scroller.scrollTo({ top: middle, behavior: 'instant' });
  }
  return undefined;
}

/** @param {Element} element @param {ScrollLogicalPosition} [block] */
export function bringIntoView(element, block = 'center') {
  const shape = isVisible(element) ? element : (standInFor(element) ?? element);
  const boxed = closestOf(shape, (each) => each.getClientRects().length > 0) ?? shape;
  boxed.scrollIntoView({ block, inline: block === 'center' ? 'nearest' : 'center', behavior: 'instant' });
}

/**
 * The layer that a cover belongs to, which is what a person would dismiss.
 * @param {Element} hit
 * @param {Element} element
 */
export function layerOver(hit, element) {
  const layer = closestOf(
    hit,
    (each) => DIALOGS.has(roleOf(each)) || /fixed|sticky/.test(getComputedStyle(each).position),
  );
  return layer && !isInside(element, layer) ? layer : hit;
}

/** @param {Element} hit @param {Element} element */
export function coverObstacle(hit, element) {
  if (isInside(element, hit)) return new Obstacle('untouchable', describe(hit));
  return new Obstacle('covered', describe(layerOver(hit, element)));
}

/**
 * A point just off an element that the pointer is on. It stays inside a floating menu, which would close.
 * @param {Element} element
 */
export function wayOff(element) {
  if (!matches(element, ':hover')) return undefined;
  const box = element.getBoundingClientRect();
  const floating = closestOf(parentOf(element), (each) => /absolute|fixed/.test(getComputedStyle(each).position));
  const { x, y } = centreOf(clipToViewport(box));
  const beside = [
    { x: box.left - 2, y },
    { x: box.right + 2, y },
    { x, y: box.top - 2 },
    { x, y: box.bottom + 2 },
  ];
  return beside.find((point) => {
    const hit = elementAt(point);
    return hit && !isInside(hit, element) && (!floating || isInside(hit, floating));
  });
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
  point = cover && probeOtherHeights(element);
  if (point) return { ...point, scrolled: true };
  throw cover ? coverObstacle(cover, element) : new Obstacle('offscreen');
}

/**
 * As `aim`, but only one point will do, as on a seek bar.
 * @param {Element} element
 * @param {Point} fractions Of its width and height.
 * @returns {Promise<Point & { scrolled: boolean }>}
 */
export async function aimWithin(element, fractions) {
  requireUsable(element, true);
  await requireSteady(element);
  // The far edges of a box are outside it, and a browser may round a point.
  const along = (/** @type {number} */ length, /** @type {number} */ part) =>
    length < 2 ? length / 2 : Math.min(Math.max(length * part, 1), length - 1);
  const place = () => {
    const box = element.getBoundingClientRect();
    return { x: box.x + along(box.width, fractions.x), y: box.y + along(box.height, fractions.y) };
  };
  const first = elementAt(place());
  if (first && reaches(first, element)) return { ...place(), scrolled: false };
  bringIntoView(element);
  if (!elementAt(place())) {
    const { x, y } = place();
    scrollBy({ left: x - innerWidth / 2, top: y - innerHeight / 2, behavior: 'instant' });
  }
  const hit = elementAt(place());
  if (hit && reaches(hit, element)) return { ...place(), scrolled: true };
  throw hit ? coverObstacle(hit, element) : new Obstacle('offscreen');
}
