// Numbers the elements of this document. The server turns these numbers into a workspace's refs.
import { changes } from '../watch.js';
import { isRecycled, rowsOf } from './rows.js';

/** @typedef {{ number: number, checked: number, rows: import('./rows.js').Sighting[] }} Entry */

/** Tells this document from every other that the frame shows. */
export const documentId = crypto.getRandomValues(new Uint32Array(2)).join('-');

/** @type {WeakMap<Element, Entry>} */
const entries = new WeakMap();
/** @type {Map<number, WeakRef<Element>>} */
const elements = new Map();
let last = 0;
let pruneAt = 10_000;

/** The element's number. One that has been recycled for another item gets a new one. @param {Element} element */
export function numberOf(element) {
  const entry = entries.get(element);
  if (entry?.checked === changes.count) return entry.number;
  const rows = rowsOf(element);
  const same = entry && !isRecycled(entry.rows, element);
  const number = same ? entry.number : ++last;
  entries.set(element, { number, checked: changes.count, rows });
  if (!same) elements.set(number, new WeakRef(element));
  if (elements.size > pruneAt) prune();
  return number;
}

/** The number that it was last given, if any. @param {Element} element */
export function knownNumberOf(element) {
  return entries.get(element)?.number;
}

function prune() {
  for (const [number, reference] of elements) if (!reference.deref()) elements.delete(number);
  pruneAt = 2 * elements.size + 10_000;
}

/** The element that has or had this number, if it is in the document. @param {number} number */
export function elementNumbered(number) {
  const element = elements.get(number)?.deref();
  return element?.isConnected && element.ownerDocument === document ? element : undefined;
}

/** Thrown to say why an element cannot be acted on. The server words it, and decides whether to wait. */
export class Obstacle extends Error {
  /** @param {string} kind @param {string} [detail] */
  constructor(kind, detail = '') {
    super(kind);
    this.kind = kind;
    this.detail = detail;
  }
}

/** The element, provided that it still stands for what it did when it was numbered. @param {number} number */
export function resolve(number) {
  const element = elementNumbered(number);
  if (!element) throw new Obstacle('detached');
  if (numberOf(element) !== number) throw new Obstacle('recycled');
  return element;
}
