// What an element belongs to: a row or card, a heading, a part of the page, a caption.
import { roleOf } from '../aria/roles.js';
import { childrenOf, closestOf, isElement, isText, matches, parentOf, squeeze, tagOf, visitInside } from '../dom.js';
import { isVisible } from '../geometry.js';
import { DIALOGS, SURROUNDINGS } from '../snapshot/kinds.js';

const ROWS = 'tr, li, article, [role=row], [role=listitem], [role=article], [role=treeitem]';
const BOXES = `${ROWS}, fieldset, section, form, dialog, aside, nav, main, table, [role=dialog], [role=region]`;
const HEADINGS = 'h1, h2, h3, h4, h5, h6, legend, [role=heading]';
const CONTROLS = 'a[href], button, input, select, textarea, [role=button]';
const WORDLESS = new Set(['script', 'style', 'select', 'textarea', 'noscript', 'template', 'svg:style']);
const LONGEST_TEXT = 120;
const NEIGHBOURS = 12;

export const isRow = (/** @type {Element} */ element) => matches(element, ROWS);
export const isHeading = (/** @type {Element} */ element) => matches(element, HEADINGS);
export const isSameText = (/** @type {string} */ one, /** @type {string} */ other) =>
  one.length === other.length && one.toLowerCase() === other.toLowerCase();

/** The text that is directly in an element. A framework may have split it into several nodes. @param {Element} element */
export function ownText(element) {
  return squeeze(childrenOf(element).reduce((text, node) => (isText(node) ? text + node.data : text), ''));
}

/**
 * The first visible elements under `root` whose own text is wanted.
 * @param {Element} root
 * @param {number} most
 * @param {(text: string, holder: Element) => boolean} wanted
 */
export function holdersIn(root, most, wanted) {
  /** @type {Element[]} */
  const holders = [];
  const visit = (/** @type {Node} */ node) => {
    if (holders.length >= most || !isElement(node) || WORDLESS.has(tagOf(node))) return false;
    const text = ownText(node);
    if (text && text.length <= LONGEST_TEXT && wanted(text, node) && isVisible(node)) holders.push(node);
    return true;
  };
  if (visit(root)) visitInside(root, visit);
  return holders;
}

/** The element and those around it, from the inside out. @param {Element} element */
export function ancestorsOf(element) {
  const ancestors = [];
  for (let at = /** @type {Element | null} */ (element); at; at = parentOf(at)) ancestors.push(at);
  return ancestors;
}

/** @param {Element} one @param {Element} other */
function looksLike(one, other) {
  const classes = [...one.classList];
  return (
    tagOf(one) === tagOf(other) &&
    (classes.length ? classes.some((name) => other.classList.contains(name)) : !other.classList.length)
  );
}

/** Whether `element` has text where the end of the path has. @param {Element} element @param {Element[]} path @returns {boolean} */
function mirrors(element, [first, ...rest]) {
  if (!looksLike(first, element)) return false;
  return rest.length ? childrenOf(element).some((it) => isElement(it) && mirrors(it, rest)) : !!ownText(element);
}

/**
 * Whether a text is about the element, and not about another row or card; and how far up they meet.
 * @param {Element} holder
 * @param {Element} element
 */
function relation(holder, element) {
  const around = ancestorsOf(element);
  const above = ancestorsOf(holder);
  const distance = above.findIndex((each) => around.includes(each));
  const common = above[distance];
  const path = above.slice(0, distance).reverse();
  const between = around.slice(1, around.indexOf(common));
  const branch = between.at(-1);
  const parted =
    path.some((each) => matches(each, BOXES)) ||
    (isRow(common)
      ? between.some((each) => isRow(each) && tagOf(each) === tagOf(common))
      : between.some(isRow) || (!!branch && path.length > 0 && mirrors(branch, path)));
  return { belongs: !parted, distance };
}

/**
 * Those of the twins that a text is about. If other cards lie nearer to it than a twin does, that twin is outside.
 * @param {Element[]} holders
 * @param {Element[]} twins
 */
export function claimedBy(holders, twins) {
  const claimed = new Set();
  for (const holder of holders) {
    const relations = twins.map((twin) => relation(holder, twin));
    const reach = relations.reduce((least, it) => (it.belongs ? least : Math.min(least, it.distance)), Infinity);
    relations.forEach((it, i) => it.belongs && it.distance <= reach && claimed.add(twins[i]));
  }
  return twins.filter((twin) => claimed.has(twin));
}

/** A heading, also one in wrappers that hold nothing to act on. @param {Element} element */
function headingIn(element) {
  if (isHeading(element)) return element;
  if (element.childElementCount > 4 || matches(element, BOXES) || element.querySelector(CONTROLS)) return null;
  return element.querySelector(HEADINGS);
}

/** @param {Element} start @param {'previousElementSibling' | 'nextElementSibling'} way */
function headingsBeside(start, way) {
  /** @type {Element[]} */
  const found = [];
  for (let at = start[way], i = 0; at && i < NEIGHBOURS; at = at[way], i++) {
    const heading = headingIn(at);
    const last = found.at(-1);
    if (heading && (!last || tagOf(heading) < tagOf(last)) && isVisible(heading)) found.push(heading);
  }
  return found;
}

/** The headings that an element stands under, the nearest first. @param {Element} element */
export function headingsOver(element) {
  return ancestorsOf(element)
    .slice(0, -2)
    .flatMap((at) => headingsBeside(at, 'previousElementSibling'))
    .filter((heading, i, all) => all.slice(0, i).every((nearer) => tagOf(heading) < tagOf(nearer)))
    .map((heading) => squeeze(heading.textContent ?? '').slice(0, LONGEST_TEXT))
    .filter((text) => text);
}

/** Whether a heading with this text is shown somewhere other than beside the element. @param {string} text @param {Element} element */
export function headsAnotherPart(text, element) {
  const around = ancestorsOf(element).slice(0, 3);
  const after = around.flatMap((at) => headingsBeside(at, 'nextElementSibling'));
  return [...document.querySelectorAll(HEADINGS)].some(
    (heading) =>
      isSameText(squeeze(heading.textContent ?? ''), text) &&
      isVisible(heading) &&
      !(after.includes(heading) && !around.some((at) => headingsBeside(at, 'previousElementSibling').length)),
  );
}

/** "dialog", a landmark that surrounds the content, "frame", or nothing. @param {Element} element */
export function regionOf(element) {
  const roles = ancestorsOf(element)
    .filter((each) => matches(each, 'dialog, nav, header, footer, aside, [role]'))
    .map(roleOf);
  if (roles.some((role) => DIALOGS.has(role))) return 'dialog';
  return roles.findLast((role) => SURROUNDINGS.has(role)) ?? (window === top ? '' : 'frame');
}

/** Whether it is one of several of a kind, so that its name is data and not wording. @param {Element} element */
export function isItem(element) {
  return !!closestOf(element, isRow) && !SURROUNDINGS.has(regionOf(element));
}

/** The label that stands before a value: a term, a row's header, or words that end in a colon. @param {Element} element */
export function captionOf(element) {
  for (const at of ancestorsOf(element).slice(0, 4)) {
    let before = at.previousSibling;
    while (before && !squeeze(before.textContent ?? '')) before = before.previousSibling;
    if (!before) continue;
    const text = squeeze(before.textContent ?? '');
    const labels = isElement(before) && (matches(before, 'dt, th, label') || !!before.querySelector('dt, label'));
    return text.length <= LONGEST_TEXT && (labels || text.endsWith(':')) ? text.replace(/\s*:$/, '') : '';
  }
  return '';
}
