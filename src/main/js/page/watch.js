// Notices changes to the document, so that nothing has to be read twice or polled for.
import { adoptRoot, parentOf, shadowOf } from './dom.js';

const EVERYTHING = { subtree: true, childList: true, attributes: true, characterData: true };

/**
 * `count` grows with each change. `touches` with that and with new input or listeners, `messages` with each from
 * another frame. `motionAt` is the time of the last change or scroll.
 */
export const changes = { count: 0, touches: 0, messages: 0, changedAt: -Infinity, motionAt: -Infinity };

/** @typedef {{ touched: WeakSet<Node>, altered: WeakSet<Node>, restyled: boolean }} Marks */

/** @returns {Marks} */
const noMarks = () => ({ touched: new WeakSet(), altered: new WeakSet(), restyled: false });

const MOST_WRITTEN = 20;

let marks = noMarks();
/** @type {Node[]} */
const written = [];
/** @type {Document | undefined} */
let watched;
/** @type {Set<WeakRef<ShadowRoot>>} */
const roots = new Set();
const knownRoots = new WeakSet();
/** @type {Set<() => void>} */
const waiters = new Set();
const observer = new MutationObserver(record);

/** Marks a node, and what holds it, as having something new inside. @param {Node} node */
export function touch(node) {
  changes.touches++;
  for (let at = /** @type {Node | null} */ (node); at && !marks.touched.has(at); at = parentOf(at))
    marks.touched.add(at);
}

/** @param {MutationRecord[]} records */
function record(records) {
  if (!records.length) return;
  changes.count++;
  changes.changedAt = changes.motionAt = performance.now();
  for (const { type, target, addedNodes } of records) {
    touch(target instanceof ShadowRoot ? target.host : target);
    if (type === 'attributes') marks.altered.add(target);
    for (const node of addedNodes) marks.altered.add(node);
    if (type !== 'attributes' && written.length < MOST_WRITTEN) written.push(addedNodes[0] ?? target);
    marks.restyled ||= [target, target.parentNode, addedNodes[0]].some(isStyleSheet);
  }
  for (const wake of waiters) wake();
}

const isStyleSheet = (/** @type {Node | null | undefined} */ node) =>
  node instanceof HTMLStyleElement || node instanceof HTMLLinkElement;

const onScroll = () => (changes.motionAt = performance.now());
const onMessage = () => changes.messages++;
const onInput = (/** @type {Event} */ event) => touch(/** @type {Node} */ (event.composedPath()[0]));

/** Starts watching, which is put off until now to spare the parser, and takes in what is new. */
export function catchUp() {
  addEventListener('scroll', onScroll, { capture: true, passive: true });
  addEventListener('input', onInput, true);
  addEventListener('message', onMessage, true);
  if (watched !== document) observer.observe((watched = document), EVERYTHING);
  record(observer.takeRecords());
}

/** @param {ShadowRoot} root */
export function noteRoot(root) {
  if (knownRoots.has(root)) return;
  knownRoots.add(root);
  adoptRoot(root);
  roots.add(new WeakRef(root));
  observer.observe(root, EVERYTHING);
  touch(root.host);
  marks.altered.add(root.host);
}

/** The document and the shadow roots met so far. @returns {(Document | ShadowRoot)[]} */
export function knownTrees() {
  /** @type {(Document | ShadowRoot)[]} */
  const trees = [document];
  for (const reference of roots) {
    const root = reference.deref();
    if (!root) roots.delete(reference);
    else if (root.isConnected) trees.push(root);
  }
  return trees;
}

/** `scope` and every shadow root below it. @param {Document | Element} scope */
export function treesIn(scope) {
  /** @type {(Document | Element | ShadowRoot)[]} */
  const trees = [scope];
  const own = scope instanceof Element && shadowOf(scope);
  if (own) trees.push(own);
  for (const tree of trees) {
    for (const element of tree.querySelectorAll('*')) {
      const root = shadowOf(element);
      if (root) trees.push(root);
    }
  }
  return trees;
}

/**
 * What was marked since the last time. `touched` nodes have a change inside; `altered` ones are new
 * or changed themselves, so anything below them may look different; `restyled` goes for everything.
 */
export function takeMarks() {
  const taken = marks;
  marks = noMarks();
  return taken;
}

/** The first few places where text may have appeared since the last time. */
export function takeWritten() {
  return written.splice(0);
}

/** Lets `nextChange` return. */
export function wakeWaiters() {
  for (const wake of waiters) wake();
}

/** Waits for a change, `ms` at most. @param {number} ms @returns {Promise<void>} */
export function nextChange(ms) {
  return new Promise((resolve) => {
    const wake = () => {
      waiters.delete(wake);
      clearTimeout(timer);
      resolve();
    };
    const timer = setTimeout(wake, ms);
    waiters.add(wake);
  });
}
