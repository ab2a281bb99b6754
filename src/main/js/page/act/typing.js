// Checks keys and text at the moment they arrive, and stops those that would go into anything else.
import { isInside } from '../dom.js';
import { numberOf } from '../refs/registry.js';
import { focusedElement } from './fields.js';
import { successorOf } from './successors.js';

/**
 * `textInput` comes last, when a listener for `beforeinput` may have moved the focus. A driver that has to make
 * these events itself marks them `fromDriver`, which a page cannot do for this world to see.
 */
const EVENTS = ['keydown', 'keypress', 'beforeinput', 'textInput'];
/** A guard that was never stood down must not keep a person from typing. */
const LONGEST_MS = 5000;

/** @type {{ field: Element, number: number, until: number, reached: boolean, strayed: boolean } | undefined} */
let watch;

/** A box of a code, or a part of a number that is complete, rightly passes the focus on. @param {Element} field */
export function isFull(field) {
  if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return false;
  return field.maxLength === 1 || (field.maxLength > 0 && field.value.length >= field.maxLength);
}

/** @param {Event} event */
function check(event) {
  if (!watch || !(event.isTrusted || 'fromDriver' in event) || performance.now() > watch.until) return;
  const field = watch.field.isConnected ? watch.field : (successorOf(watch.number) ?? watch.field);
  // From out here, an event inside a closed root seems to be on its host, so the focus decides.
  const active = focusedElement();
  if (active && isInside(active, field)) watch.reached = true;
  else if (watch.strayed || !watch.reached || !isFull(field)) {
    watch.strayed = true;
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}

/** Must run before the page's scripts, so that no listener of theirs comes first. */
export function installTypingGuard() {
  for (const type of EVENTS) addEventListener(type, check, true);
}

/** From now on, text must go into the field. @param {Element} field @param {number} typingMs how long that will take */
export function guardTyping(field, typingMs) {
  installTypingGuard();
  const until = performance.now() + LONGEST_MS + typingMs;
  watch = { field, number: numberOf(field), until, reached: false, strayed: false };
}

/** Stands the guard down. Input that `strayed` was stopped; input that `escaped` to another frame could not be. */
export function typingVerdict() {
  const last = watch;
  watch = undefined;
  if (!last) return {};
  const elsewhere = !last.reached && (!document.hasFocus() || !!focusedElement()?.matches('iframe, frame'));
  return { strayed: last.strayed, escaped: elsewhere && !last.strayed && focusedElement() !== last.field };
}
