// Writes CSS selectors, each checked to match one element only, in the document and all its shadow roots.
import { attributeOf, treeOf } from './dom.js';
import { treesIn } from './watch.js';

/** From the most lasting down. */
const MARKS = ['data-testid', 'data-qa', 'data-action', 'name', 'aria-label', 'placeholder'];
const LONGEST_MARK = 120;

/** @param {Element} element */
function typeOf(element) {
  return CSS.escape(Reflect.get(Element.prototype, 'localName', element));
}

/** @param {string} value */
export function quoted(value) {
  return `"${value.replace(/["\\]/g, '\\$&').replace(/[\n\r\f]/g, (each) => `\\${each.charCodeAt(0).toString(16)} `)}"`;
}

/** Selectors that name an element by what it says of itself, the best first. @param {Element} element */
function marksOf(element) {
  const id = attributeOf(element, 'id');
  const marks = id ? [`#${CSS.escape(id)}`] : [];
  for (const name of MARKS) {
    const value = attributeOf(element, name);
    if (!value || value.length > LONGEST_MARK) continue;
    const mark = `${name.startsWith('data-') ? '' : typeOf(element)}[${name}=${quoted(value)}]`;
    marks.push(mark);
    // The boxes of a group share their name.
    if (name === 'name' && element instanceof HTMLInputElement && /^(radio|checkbox)$/.test(element.type)) {
      marks.push(`${mark}[value=${quoted(attributeOf(element, 'value') ?? '')}]`);
    }
  }
  return marks;
}

/** @param {Element} element */
function placeOf(element) {
  const before = (/** @type {Element} */ each) =>
    /** @type {Element | null} */ (Reflect.get(Element.prototype, 'previousElementSibling', each));
  const type = typeOf(element);
  let place = 1;
  for (let sibling = before(element); sibling; sibling = before(sibling)) if (typeOf(sibling) === type) place++;
  return `${type}:nth-of-type(${place})`;
}

/** Ever longer paths, each first tried below an ancestor that has a mark. @param {Element} element */
function* candidatesFor(element) {
  yield* marksOf(element);
  let path = placeOf(element);
  const above = (/** @type {Element} */ each) =>
    /** @type {Element | null} */ (Reflect.get(Node.prototype, 'parentElement', each));
  for (let parent = above(element); parent; parent = above(parent)) {
    for (const mark of marksOf(parent)) yield `${mark} > ${path}`;
    path = `${placeOf(parent)} > ${path}`;
    yield path;
  }
  const tree = treeOf(element);
  if (!(tree instanceof ShadowRoot)) yield path.replace(/^[^ ]+/, ':root');
  else for (const host of [...marksOf(tree.host), placeOf(tree.host)]) yield `:host(${host}) > ${path}`;
}

/**
 * Gives a function from an element to its selector, good until the page changes. There is none for an element
 * whose shadow tree has a twin that CSS cannot tell from it.
 * @returns {(element: Element, byMarkAlone?: boolean) => string | undefined}
 */
export function selectorWriter() {
  const trees = treesIn(document);
  /** Short paths recur from one element to the next. @type {Set<string>} */
  const ambiguous = new Set();
  return (element, byMarkAlone = false) => {
    for (const selector of byMarkAlone ? marksOf(element) : candidatesFor(element)) {
      // To find the first match is cheap, and mostly enough to rule a selector out.
      if (ambiguous.has(selector) || treeOf(element)?.querySelector(selector) !== element) continue;
      if (trees.flatMap((tree) => [...tree.querySelectorAll(selector)]).length === 1) return selector;
      ambiguous.add(selector);
    }
    return undefined;
  };
}
