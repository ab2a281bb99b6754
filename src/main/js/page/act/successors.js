// Follows a field that the page draws anew as it is filled, so that it can still be read back.
import { nameOf } from '../aria/names.js';

/**
 * `selector` finds the field by an attribute of its own, if it has one. `kin` finds the fields of its
 * sort, which were `peers`.
 * @typedef {object} Likeness
 * @property {Element} field
 * @property {Document | ShadowRoot} tree
 * @property {string} label
 * @property {string} selector
 * @property {string} kin
 * @property {NodeListOf<Element>} peers
 */

/** @type {Map<number, Likeness>} */
const likenesses = new Map();

export function forgetFields() {
  likenesses.clear();
}

/** Selects the elements that share the first of these attributes that the field has. @param {Element} field @param {string[]} keys */
function selectorBy(field, keys) {
  const key = keys.find((name) => field.getAttribute(name));
  return key ? `${CSS.escape(field.localName)}[${key}="${CSS.escape(field.getAttribute(key) ?? '')}"]` : '';
}

/** @param {number} number @param {Element} field */
export function rememberField(number, field) {
  const tree = /** @type {Document | ShadowRoot} */ (field.getRootNode());
  const own = selectorBy(field, ['id', 'name', 'aria-label']);
  const selector = own && tree.querySelectorAll(own).length === 1 ? own : '';
  const kin = selectorBy(field, ['role', 'type', 'contenteditable']) || CSS.escape(field.localName);
  likenesses.set(number, { field, tree, label: nameOf(field), selector, kin, peers: tree.querySelectorAll(kin) });
}

/** @param {Likeness} likeness */
function byLabel({ field, tree, label, kin, peers }) {
  const [before, now] = [[...peers], [...tree.querySelectorAll(kin)]];
  // When a row has left a list, one with the same label is just its neighbour.
  if (now.length < before.length) return undefined;
  const old = new Set(before);
  const candidates = now.length === before.length ? [now[before.indexOf(field)]] : now;
  const found = candidates.filter((each) => each && !old.has(each) && nameOf(each) === label);
  return found.length === 1 ? found[0] : undefined;
}

/** The one field that is now known as this one was. @param {number} number */
export function successorOf(number) {
  const likeness = likenesses.get(number);
  if (!likeness) return undefined;
  const found = likeness.selector ? likeness.tree.querySelectorAll(likeness.selector) : [];
  const successor = found.length === 1 ? found[0] : byLabel(likeness);
  return successor?.isConnected ? successor : undefined;
}

/** Under another label, a successor may well be the next step's field. @param {number} number @param {Element} successor */
export function keepsLabel(number, successor) {
  return likenesses.get(number)?.label === nameOf(successor);
}
