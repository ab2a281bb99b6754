// A mouse made of events. The browser does for itself only what a click does; the rest is done here.
import { focusedElement } from '../../page/act/fields.js';
import { closestOf, isInside, parentOf } from '../../page/dom.js';
import { elementAt } from '../../page/geometry.js';
import { dragOver, drop, isDragging, startDrag } from './drag.js';
import { announceValue, BUBBLING, fire, held, nextTask } from './events.js';
import { focusFrom } from './focus.js';
import { click } from './links.js';

const DRAG_PIXELS = 4;
/** By a button's number, its bit in `buttons`. */
const BITS = [1, 4, 2];

let place = { x: 0, y: 0 };
let buttons = 0;
/** The element under the pointer and all around it, from the inside out. @type {Element[]} */
let hovered = [];
/** `quiet` if the page took the pointer event, and so gets no mouse events. @type {{ on: Element, x: number, y: number, quiet: boolean, taken: boolean } | undefined} */
let press;
/** @type {Element | undefined} */
let captor;

/** @param {Element | null} element */
function lineageOf(element) {
  const all = [];
  for (let at = element; at; at = parentOf(at)) all.push(at);
  return all;
}

const under = () => elementAt(place) ?? document.documentElement;
const target = () => (captor?.isConnected ? captor : under());

/** @param {object} [more] */
function options(more) {
  const { x: clientX, y: clientY } = place;
  const { mozInnerScreenX: left, mozInnerScreenY: top } = /** @type {any} */ (window);
  const onScreen = { screenX: left + clientX, screenY: top + clientY };
  return { ...BUBBLING, ...held, ...onScreen, view: window, clientX, clientY, buttons, ...more };
}

/** @param {string} type @param {object} [more] */
function pointerEvent(type, more) {
  const pointer = { pointerId: 0, pointerType: 'mouse', isPrimary: true, pressure: buttons ? 0.5 : 0 };
  return new PointerEvent(type, options({ ...pointer, ...more }));
}

/** A disabled control swallows presses. @param {Element} element @param {string} type @param {object} [more] */
function mouse(element, type, more) {
  return (
    !closestOf(element, (each) => each.matches(':disabled:not(fieldset)')) &&
    fire(element, new MouseEvent(type, options(more)))
  );
}

/** @param {Element | undefined} element @param {string} what @param {object} more */
function both(element, what, more) {
  if (!element?.isConnected) return;
  fire(element, pointerEvent(`pointer${what}`, more));
  fire(element, new MouseEvent(`mouse${what}`, options(more)));
}

/** @param {Element | null} element nothing, if the pointer leaves this frame */
export function hover(element) {
  const [before, now] = [hovered, lineageOf(element)];
  hovered = now;
  if (before[0] === now[0]) return;
  const alone = { bubbles: false, cancelable: false, composed: false };
  both(before[0], 'out', { relatedTarget: now[0] });
  for (const left of before) if (!now.includes(left)) both(left, 'leave', { ...alone, relatedTarget: now[0] });
  both(now[0], 'over', { relatedTarget: before[0] });
  for (const entered of now.toReversed())
    if (!before.includes(entered)) both(entered, 'enter', { ...alone, relatedTarget: before[0] });
}

/** @param {Element} element */
function slide(element) {
  if (!(element instanceof HTMLInputElement) || element.type !== 'range' || element.disabled) return;
  const { left, width } = element.getBoundingClientRect();
  const part = (place.x - left) / width;
  const [least, most, before] = [+(element.min || 0), +(element.max || 100), element.value];
  element.value = `${least + (element.matches(':dir(rtl)') ? 1 - part : part) * (most - least)}`;
  if (element.value !== before) announceValue(element);
}

/** @param {{ x: number, y: number }} to */
export function move({ x, y }) {
  const movement = { movementX: x - place.x, movementY: y - place.y };
  place = { x, y };
  if (press && !press.taken && Math.hypot(x - press.x, y - press.y) > DRAG_PIXELS) {
    press.taken = true;
    if (startDrag(press.on, options({ clientX: press.x, clientY: press.y })))
      fire(press.on, pointerEvent('pointercancel'));
  }
  if (isDragging()) return dragOver(under(), options());
  hover(target());
  fire(target(), pointerEvent('pointermove', { ...movement, button: -1 }));
  if (!press?.quiet) mouse(target(), 'mousemove', movement);
  if (press) slide(press.on);
}

/** @param {Element} element @param {number} count */
function placeCaret(element, count) {
  const active = focusedElement();
  if (active === element && (active instanceof HTMLInputElement || active instanceof HTMLTextAreaElement)) {
    if (count > 1) active.select();
    else if (active.selectionStart !== null) active.setSelectionRange(active.value.length, active.value.length);
  } else if (/** @type {HTMLElement} */ (element).isContentEditable) {
    const caret = document.caretPositionFromPoint(place.x, place.y);
    if (caret) getSelection()?.collapse(caret.offsetNode, caret.offset);
  }
}

/** @param {{ button: number, count: number }} step */
export async function down({ button, count }) {
  buttons |= BITS[button];
  const on = target();
  const now = { on, ...place, quiet: false, taken: button !== 0 };
  press = now;
  now.quiet = !fire(on, pointerEvent('pointerdown', { button }));
  await nextTask();
  const pressed = on.isConnected ? on : under();
  if (now.quiet || mouse(pressed, 'mousedown', { button, detail: count })) {
    await nextTask();
    focusFrom(pressed);
    placeCaret(pressed, count);
    slide(pressed);
  } else {
    now.taken = true;
  }
  if (button === 2) fire(target(), pointerEvent('contextmenu', { button }));
}

/** @param {{ button: number, count: number }} step */
export async function up({ button, count }) {
  buttons &= ~BITS[button];
  const was = press;
  if (isDragging()) {
    press = captor = undefined;
    return drop(options());
  }
  const on = target();
  fire(on, pointerEvent('pointerup', { button }));
  await nextTask();
  if (!was?.quiet) mouse(on, 'mouseup', { button, detail: count });
  const captured = captor;
  if (captured) fire(captured, pointerEvent('lostpointercapture'));
  press = captor = undefined;
  await nextTask();
  const clicked = captured ?? (was?.on.isConnected ? lineageOf(on).find((each) => isInside(was.on, each)) : null);
  if (!clicked?.isConnected || closestOf(clicked, (each) => each.matches(':disabled:not(fieldset)'))) return;
  click(clicked, pointerEvent(button ? 'auxclick' : 'click', { button, detail: count }));
  if (count !== 2 || button) return;
  await nextTask();
  mouse(clicked, 'dblclick', { detail: count });
}

/** Scrolls the nearest box that can go that way. @param {Element | null} from @param {number} left @param {number} top */
export function scrollFrom(from, left, top) {
  for (const box of lineageOf(from)) {
    const { overflowX, overflowY } = getComputedStyle(box);
    if (!/auto|scroll/.test(top ? overflowY : overflowX)) continue;
    const before = `${box.scrollLeft} ${box.scrollTop}`;
    box.scrollBy({ left, top, behavior: 'instant' });
    if (`${box.scrollLeft} ${box.scrollTop}` !== before) return;
  }
  window.scrollBy({ left, top, behavior: 'instant' });
}

/** @param {{ right: number, down: number }} step */
export function wheel({ right: deltaX, down: deltaY }) {
  if (fire(under(), new WheelEvent('wheel', options({ deltaX, deltaY })))) scrollFrom(under(), deltaX, deltaY);
}

/** Stands in for a method of pointer capture, while a button is held. @param {string} name @param {Element} element */
export function capture(name, element) {
  if (!press) return undefined;
  if (name === 'hasPointerCapture') return { value: captor === element };
  captor = name === 'setPointerCapture' ? element : undefined;
  return {};
}
