// Tells a row that shows another item (a re-sorted or virtual list) from one that merely changed.
//
// A row is known by its key: the first piece of its text that its neighbours do not share. Numbers
// in the key count only if nothing else sets it apart, so a ticking counter is not a new item.
import { isClobbered, parentOf, shadowOf } from '../dom.js';
import { changes } from '../watch.js';

/**
 * A row as it was at one moment. `own` tells which pieces are a control's own label.
 * @typedef {{ row: Element, pieces: string[], own: boolean[], marks: string, ids: string, at: number }} Reading
 * @typedef {{ reading: Reading, peers: Reading[] }} Sighting
 */

const NEIGHBOURS = 3;
const DEEPEST = 8;
const MOST_PIECES = 12;
const ROW_TAGS = new Set(['tr', 'li']);
const ROW_ROLES = new Set(['row', 'listitem', 'option', 'treeitem', 'article']);
const TOGGLE_ROLES = new Set(['button', 'switch', 'tab', 'menuitem']);
const IDENTIFYING = /^(id|href|aria-rowindex|aria-posinset|data-(.*-)?(id|key|index|row))$/;
/** Unlike a place or an index, these stay the same when a row is moved. */
const NAMING = /^data-(?!test)(.*-)?(id|key)$/;
/** "Invoice 1001", as against "Score: 1001" or "1001 likes". */
const NUMBERED = /\p{L}[ #-]*\d{3,}$/u;
/** An age, a clock or a progress figure. */
const TICKING = /\bago$|^(just )?now$|^\d+(:\d\d)+$|^[\d.,]+ ?(%|ms|s|secs?|m|mins?|h)( left| remaining)?$/i;

/** @type {WeakMap<Element, Reading>} */
const readings = new WeakMap();

/** What is left of a text without its counts and signs: "2 items ▲" is "1 item". @param {string} text */
function wordsOf(text) {
  return text.replace(/(\d\s*\p{L}+)s\b/gu, '$1').replace(/\P{L}+/gu, '');
}

const isSame = (/** @type {Reading} */ one, /** @type {Reading} */ other) =>
  one.pieces.join('\n') === other.pieces.join('\n');

/** A link is a toggle only while it keeps its address, which `marks` holds. @param {Element} element */
function isToggle(element) {
  const tag = element.localName;
  if (tag === 'button' || tag === 'select' || tag === 'summary' || tag === 'textarea') return true;
  if (tag === 'a') return /^(#?|javascript:.*)$/.test(element.getAttribute('href') ?? '');
  return TOGGLE_ROLES.has(element.getAttribute('role') ?? '') || element.hasAttribute('contenteditable');
}

/** @param {Node} node @param {boolean} own @param {Reading} reading */
function collect(node, own, reading) {
  for (let child = node.firstChild; child && reading.pieces.length < MOST_PIECES; child = child.nextSibling) {
    const text = child instanceof Text ? child.data.trim() : child instanceof HTMLImageElement ? child.alt : '';
    if (text) {
      reading.pieces.push(text);
      reading.own.push(own);
    } else if (child instanceof Element && child.localName !== 'style' && child.localName !== 'script') {
      descend(child, own, reading);
    }
  }
}

/** @param {Element} element @param {boolean} own @param {Reading} reading */
function descend(element, own, reading) {
  if (isClobbered(element)) return;
  const inToggle = own || isToggle(element);
  const root = shadowOf(element);
  if (root) collect(root, inToggle, reading);
  collect(element, inToggle, reading);
}

/** @param {Element} row */
function read(row) {
  const known = readings.get(row);
  if (known?.at === changes.count) return known;
  /** @type {Reading} */
  const reading = { row, pieces: [], own: [], marks: '', ids: '', at: changes.count };
  descend(row, false, reading);
  if (!isClobbered(row) && row.hasAttributes()) {
    const { top, transform } = /** @type {HTMLElement} */ (row).style ?? {};
    const names = row.getAttributeNames().filter((name) => IDENTIFYING.test(name));
    reading.marks = [
      top,
      transform?.includes('translate') ? transform : '',
      ...names.map((name) => row.getAttribute(name)),
    ].join('');
    reading.ids = names
      .filter((name) => NAMING.test(name))
      .map((name) => row.getAttribute(name))
      .join();
  }
  readings.set(row, reading);
  return reading;
}

/** @param {Element} element */
function isDeclaredRow(element) {
  return ROW_TAGS.has(element.localName) || ROW_ROLES.has(element.getAttribute('role') ?? '');
}

/** @param {Element} element @param {Element | null} other */
function isTwin(element, other) {
  if (other?.localName !== element.localName || element.localName === 'td' || element.localName === 'p') return false;
  return (
    other.classList[0] === element.classList[0] &&
    other.childElementCount === element.childElementCount &&
    other.firstElementChild?.localName === element.firstElementChild?.localName &&
    other.lastElementChild?.localName === element.lastElementChild?.localName
  );
}

/** @param {Element} row @returns {Sighting} */
function sight(row) {
  const peers = [];
  let [before, after] = [row.previousElementSibling, row.nextElementSibling];
  for (let i = 0; i < NEIGHBOURS; i++) {
    if (before?.localName === row.localName) peers.push(read(before));
    if (after?.localName === row.localName) peers.push(read(after));
    before = before && before.previousElementSibling;
    after = after && after.nextElementSibling;
  }
  return { reading: read(row), peers };
}

/**
 * The rows that hold an element, from the inside out, as far as the first that has text of its own.
 * @param {Element} element
 */
export function rowsOf(element) {
  const rows = [];
  let at = /** @type {Element | null} */ (element);
  for (let level = 0; at && at !== document.body && level < DEEPEST; level++, at = parentOf(at)) {
    if (isClobbered(at)) continue;
    const declared = isDeclaredRow(at);
    if (!declared && !isTwin(at, at.nextElementSibling) && !isTwin(at, at.previousElementSibling)) continue;
    const sighting = sight(at);
    rows.push(sighting);
    if (sighting.reading.own.includes(false) && (declared || at !== element)) break;
  }
  return rows;
}

/** The index of the row's key, whether its numbers count, and what else could name it. @param {Sighting} sighting */
function keyOf({ reading: { pieces, own }, peers }) {
  const shared = new Set(peers.flatMap((peer) => peer.pieces));
  const distinct = pieces.map((_, i) => i).filter((i) => !shared.has(pieces[i]));
  // A short number is as likely a rank or a quantity as a name.
  const naming = distinct.filter((i) => /\p{L}|\d{3}/u.test(pieces[i]));
  const plain = naming.filter((i) => !own[i]);
  const index =
    plain.find((i) => !TICKING.test(pieces[i])) ??
    plain[0] ??
    naming[0] ??
    (distinct[0] === 0 ? 0 : own.indexOf(false));
  const words = wordsOf(pieces[index] ?? '');
  const lone = !peers.length && !own[index] && NUMBERED.test(pieces[index] ?? '');
  const byNumber = !words || lone || [...shared].some((piece) => wordsOf(piece) === words);
  return { index, byNumber, others: naming.filter((i) => i !== index) };
}

/**
 * Whether the row has taken over all the text of a neighbour, which has other text now.
 * @param {Sighting} then
 * @param {Reading} now
 */
function tookOver({ peers }, now) {
  return (
    now.own.includes(false) &&
    peers.some((peer) => isSame(peer, now) && !(peer.row.isConnected && isSame(peer, read(peer.row))))
  );
}

/**
 * Whether what seemed the key was a status: it alone changed, in this row alone, and a better name is still there.
 * @param {Sighting} then
 * @param {Reading} now
 * @param {{ index: number, others: number[] }} key
 */
function onlyStatusChanged({ reading: { row, pieces, own }, peers }, now, { index, others }) {
  const names = (/** @type {number} */ i) =>
    own[i] ? !isDeclaredRow(row) : wordsOf(pieces[i]).length > pieces[index].length;
  return (
    others.some(names) &&
    pieces.every((piece, i) => i === index || piece === now.pieces[i]) &&
    peers.length > 0 &&
    peers.every((peer) => peer.row.isConnected && read(peer.row).pieces[index] === peer.pieces[index])
  );
}

/** @param {Sighting} then */
function showsAnotherItem(then) {
  const before = then.reading;
  const now = read(before.row);
  if (before.ids && now.ids !== before.ids) return true;
  if (isSame(now, before)) return false;
  if (tookOver(then, now)) return true;
  const { index, byNumber, others } = keyOf(then);
  if (index < 0) return now.marks !== before.marks;
  const key = before.pieces[index];
  if (now.pieces.includes(key)) return false;
  if (now.marks !== before.marks) return true;
  if (!byNumber && now.pieces.some((piece) => wordsOf(piece) === wordsOf(key))) return false;
  if (!before.own[index]) return !onlyStatusChanged(then, now, { index, others });
  // A control's own label may simply have toggled, unless the labels around it moved as well.
  const changed = then.peers.filter(
    (peer) => !peer.row.isConnected || read(peer.row).pieces[index] !== peer.pieces[index],
  );
  const swapped = changed.some(
    (peer) => peer.pieces.includes(now.pieces[index]) || read(peer.row).pieces.includes(key),
  );
  const neighbours = new Set(sight(before.row).peers.map((peer) => peer.row));
  const moved = then.peers.length > 1 && !then.peers.some((peer) => neighbours.has(peer.row));
  return swapped || moved || (changed.length > 1 && 2 * changed.length >= then.peers.length);
}

/** @param {Sighting[]} rows @param {Element} element */
export function isRecycled(rows, element) {
  const holds = (/** @type {Element} */ row) => {
    for (let at = /** @type {Element | null} */ (element); at; at = parentOf(at)) if (at === row) return true;
    return false;
  };
  return rows.some((sighting) => holds(sighting.reading.row) && showsAnotherItem(sighting));
}
