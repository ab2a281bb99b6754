// Checks a click at the moment it happens, and stops one that would land on anything else.
import { elementAt } from '../geometry.js';
import { numberOf } from '../refs/registry.js';
import { describe } from '../snapshot/describe.js';
import { catchUp, changes } from '../watch.js';
import { reaches } from './aim.js';

const PRESSES = ['pointerdown', 'mousedown'];
const CLICKS = ['click', 'auxclick', 'contextmenu'];
/** A guard that was never stood down must not keep a person from clicking. */
const LONGEST_MS = 5000;

/** @typedef {{ pressed: boolean, clicked: boolean, onlyBlurred: boolean, missed: string }} Verdict */

/** @type {(Verdict & { element: Element, number: number, until: number, count: number }) | undefined} */
let watch;

/** A driver that has to make its own events marks them, which a page cannot do for this world to see. */
const isInput = (/** @type {Event} */ event) => event.isTrusted || 'fromDriver' in event;

/** A live list may be sorted again between the aim and the press. @param {Element} element @param {number} number */
function wasRecycled(element, number) {
  catchUp();
  return numberOf(element) !== number;
}

/** @param {Event} event */
function check(event) {
  if (!watch || !isInput(event) || performance.now() > watch.until) return;
  const { clientX: x, clientY: y, type } = /** @type {MouseEvent} */ (event);
  const { element } = watch;
  const isClick = CLICKS.includes(type);
  if (!watch.missed && !watch.clicked && (isClick || !watch.pressed)) {
    // From out here, an event inside a closed root seems to be on its host.
    const hits = [event.composedPath()[0], elementAt({ x, y })].filter((hit) => hit instanceof Element);
    if (!hits.some((hit) => reaches(hit, element)))
      watch.missed = hits.length ? describe(hits[hits.length - 1]) : 'the page';
    else if (!watch.pressed && wasRecycled(element, watch.number)) watch.missed = 'another item in the same row';
    else if (isClick) watch.clicked = true;
    else if (!watch.pressed && PRESSES.includes(type)) [watch.pressed, watch.count] = [true, changes.count];
  }
  if (watch.missed) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}

/** The press takes the focus from a field, and up to now has itself changed nothing. @param {Event} event */
function noteBlur(event) {
  if (!watch?.pressed || !isInput(event)) return;
  catchUp();
  watch.onlyBlurred ||= changes.count === watch.count;
}

/** Must run before the page's scripts, so that no listener of theirs comes first. */
export function installGuard() {
  for (const type of [...PRESSES, 'pointerup', 'mouseup', 'dblclick', ...CLICKS]) addEventListener(type, check, true);
  for (const type of ['change', 'blur']) addEventListener(type, noteBlur, true);
}

/** From now on, presses in this document must reach the element. @param {Element} element */
export function arm(element) {
  installGuard();
  watch = {
    element,
    number: numberOf(element),
    until: performance.now() + LONGEST_MS,
    pressed: false,
    clicked: false,
    onlyBlurred: false,
    count: 0,
    missed: '',
  };
}

/** Stands the guard down, and tells what it saw. */
export function verdict() {
  const { pressed = false, clicked = false, onlyBlurred = false, missed = '' } = watch ?? {};
  watch = undefined;
  return { pressed, clicked, onlyBlurred, missed };
}
