// This world's end of the link to the hooks in the page's own realm (see hooks/main.js).
import { noteRoot, touch } from './watch.js';

/**
 * @typedef {object} WorkStatus
 * @property {string} busy Work that the action started and that will end.
 * @property {string} loop The fastest loop that it started.
 * @property {number} period
 * @property {number} messages
 * @property {boolean} asked It sent something to a socket, a worker or a database.
 * @property {number} laterMs The shortest timer that was too long to wait for.
 * @property {boolean} loading The "action" is the document's own loading.
 */

const CLICK_ATTRIBUTES = ['onclick', 'onmousedown', 'ondblclick', 'onmouseup', 'onpointerdown'];
const NO_WORK = { busy: '', loop: '', period: 0, messages: 0, asked: false, laterMs: 0, loading: false };

const carrier = new Comment();
/** @type {WeakSet<Element>} */
const listening = new WeakSet();
/** @type {Element | undefined} */
let pointedAt;
/** How often the page has had HTML parsed that may hold closed shadow roots. */
export const parsing = { count: 0 };

// Listeners run from the outside in, so the last to run sees into the innermost closed root.
const notePointed = (/** @type {Event} */ event) => (pointedAt = /** @type {Element} */ (event.composedPath()[0]));

/** @param {string} type @param {string} [text] */
function send(type, text = '') {
  carrier.data = text;
  carrier.dispatchEvent(new Event(type));
  return carrier.data;
}

/** @param {ShadowRoot} root */
export function adopt(root) {
  if (root.mode === 'closed') root.addEventListener('bridle-point', notePointed, true);
  noteRoot(root);
}

/** @param {number} shortTimerMs */
export function linkHooks(shortTimerMs) {
  carrier.addEventListener('bridle-root', () => adopt(/** @type {ShadowRoot} */ (carrier.parentNode)));
  carrier.addEventListener('bridle-parsed', () => parsing.count++);
  carrier.addEventListener('bridle-listener', () => {
    if (!pointedAt) return;
    listening.add(pointedAt);
    touch(pointedAt);
    pointedAt = undefined;
  });
  carrier.data = `${shortTimerMs}`;
  dispatchEvent(new FocusEvent('bridle-link', { relatedTarget: carrier }));
}

/** Brings `listensForClicks` up to date. */
export function collectListeners() {
  // `document.open()` drops every listener, and adding one twice does no harm.
  addEventListener('bridle-point', notePointed, true);
  send('bridle-listeners');
}

/** @param {Element} element */
export function listensForClicks(element) {
  return (
    listening.has(element) || (element.hasAttributes() && CLICK_ATTRIBUTES.some((name) => element.hasAttribute(name)))
  );
}

/** @param {number} shortTimerMs */
export function beginWork(shortTimerMs) {
  send('bridle-begin', `${shortTimerMs}`);
}

/** @returns {WorkStatus} */
export function workStatus() {
  const text = send('bridle-status');
  return text ? JSON.parse(text) : NO_WORK;
}

/** @param {() => void} listener */
export function onWorkFinished(listener) {
  carrier.addEventListener('bridle-finished', listener);
}

/** @param {string} type @param {(text: string) => void} listener */
export function onSignal(type, listener) {
  carrier.addEventListener(type, () => listener(carrier.data));
}
