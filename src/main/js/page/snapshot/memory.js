// Lets a walk of a large page pass over the parts that cannot have changed in a way that matters.
//
// A part is passed over if nothing in it mutated, nothing around it was altered, and it is out of
// the viewport. What is in the viewport is always read, since CSS alone (:hover, :checked) may have
// changed it.
import { isInViewport } from '../geometry.js';

/** @typedef {import('./writer.js').Line} Line */

const MOST_LINES = 50;

/** @type {WeakMap<Element, Line[]>} */
let kept = new WeakMap();

export class Memory {
  /** @param {import('../watch.js').Marks | undefined} marks Without them, everything is read anew. */
  constructor(marks) {
    this.marks = marks;
    if (!marks) kept = new WeakMap();
  }

  /** @param {Element} element */
  isAltered(element) {
    return !this.marks || this.marks.altered.has(element);
  }

  /** @param {Element} element */
  recall(element) {
    const lines = this.marks && kept.get(element);
    if (!lines?.length || this.marks?.touched.has(element) || this.isAltered(element)) return undefined;
    const box = element.getBoundingClientRect();
    return box.height > 0 && !isInViewport(box) ? lines : undefined;
  }

  /** @param {Element} element @param {Line[]} lines @param {number} start Where the element's own lines begin. */
  keep(element, lines, start) {
    if (lines.length - start <= MOST_LINES) kept.set(element, lines.slice(start));
    else kept.delete(element);
  }
}
