// Carries points between a frame's viewport and that of the document which holds it.
import { parentOf } from '../dom.js';
import { centreOf, elementAt, nextFrames } from '../geometry.js';
import { Obstacle } from '../refs/registry.js';
import { bringIntoView, coverObstacle, OTHER_HEIGHTS, requireSteady, requireUsable } from './aim.js';

/** @typedef {import('../geometry.js').Point} Point */

/** How the element and all around it are turned, flipped and stretched. @param {Element} element */
function distortionOf(element) {
  let whole = new DOMMatrix();
  for (let at = /** @type {Element | null} */ (element); at; at = parentOf(at)) {
    const { rotate, scale, transform } = getComputedStyle(at);
    const [across = 1, down = across] = scale === 'none' ? [] : scale.split(' ').map(Number);
    const own = new DOMMatrix().rotate(rotate.includes(' ') ? 0 : parseFloat(rotate) || 0).scale(across, down);
    whole = own.multiply(new DOMMatrix(transform)).multiply(whole);
  }
  return new DOMMatrix([whole.a, whole.b, whole.c, whole.d, 0, 0]);
}

/** From the frame's viewport to this one. A flat transform keeps the middle in the middle. @param {Element} frame */
function matrixOf(frame) {
  const box = frame.getBoundingClientRect();
  const { offsetWidth: width, offsetHeight: height, clientLeft, clientTop } = /** @type {HTMLElement} */ (frame);
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  const distortion = distortionOf(frame);
  const { a, b, c, d } = distortion;
  // What the transforms do not explain of the box's size is zoom, or an SVG's view box.
  const across = box.width / (Math.abs(a) * width + Math.abs(c) * height) || 1;
  const down = box.height / (Math.abs(b) * width + Math.abs(d) * height) || 1;
  const middle = centreOf(box);
  return new DOMMatrix([across, 0, 0, down, middle.x, middle.y])
    .multiply(distortion)
    .translate(clientLeft + parseFloat(paddingLeft) - width / 2, clientTop + parseFloat(paddingTop) - height / 2);
}

/** Where a point inside a frame is in this viewport. @param {Element} frame @param {Point} point @returns {Point} */
export function project(frame, point) {
  const { x, y } = matrixOf(frame).transformPoint(point);
  return { x, y };
}

/** Where a point of this viewport is inside a frame. @param {Element} frame @param {Point} point @returns {Point} */
export function unproject(frame, point) {
  const { x, y } = matrixOf(frame).inverse().transformPoint(point);
  return { x, y };
}

/**
 * As `aim`, for a point that is inside a frame.
 * @param {Element} frame
 * @param {Point} inner
 * @param {boolean} scrolledInside
 */
export async function aimThrough(frame, inner, scrolledInside) {
  // Scrolling inside a frame of another process scrolls this document too, a moment later.
  if (scrolledInside) await nextFrames(2);
  requireUsable(frame, false);
  await requireSteady(frame);
  const hit = () => elementAt(project(frame, inner));
  const scrolled = hit() !== frame;
  if (scrolled) bringIntoView(frame);
  for (const height of [0.5, ...OTHER_HEIGHTS]) {
    if (hit() === frame) break;
    const { x, y } = project(frame, inner);
    scrollBy({ left: x - innerWidth / 2, top: y - height * innerHeight, behavior: 'instant' });
  }
  const cover = hit();
  if (cover !== frame) throw cover ? coverObstacle(cover, frame) : new Obstacle('offscreen');
  // The browser routes input to frames by what it last painted.
  if (scrolled) await nextFrames(2);
  return { ...project(frame, inner), scrolled: scrolled || scrolledInside };
}
