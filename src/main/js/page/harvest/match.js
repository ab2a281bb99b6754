// Finds the elements of a `match=` target: by CSS and tests of text, and the likeliest where several fit.
import { labelsOf } from '../aria/names.js';
import { roleOf } from '../aria/roles.js';
import { isSecret } from '../aria/states.js';
import { probesSecret } from '../discretion.js';
import { attributeOf, childrenOf, closestOf, isElement, isText, tagOf, textContentOf } from '../dom.js';
import { isVisible } from '../geometry.js';
import { findBlocker, isBehind } from '../layers.js';
import { Obstacle } from '../refs/registry.js';
import { CONTROLS, FIELDS } from '../snapshot/kinds.js';
import { standInFor } from '../snapshot/labels.js';
import { treesIn } from '../watch.js';
import { checkOf } from './tests.js';
import { holdsValue, renderedText, valuesOf } from './values.js';

/**
 * @typedef {import('./tests.js').Test} Test
 * @typedef {import('./tests.js').Check} Check
 * @typedef {object} Match
 * @property {string} [css]
 * @property {Test} [or_test] Stands in for `css` if that is not valid.
 * @property {Test[]} [tests]
 * @property {'control' | 'field'} [prefer]
 * @property {boolean} [shown]
 * @property {boolean} [all]
 */

const NAMING = ['placeholder', 'aria-label', 'title', 'name', 'alt', 'data-testid'];
const TEXTLESS = /^(svg:)?(script|style|head|noscript|template|title)$/;

/** @param {string} css */
export function isValid(css) {
  try {
    document.createDocumentFragment().querySelector(css);
    return true;
  } catch {
    return false;
  }
}

/** @param {Document | Element} scope @param {string} css */
export function selectIn(scope, css) {
  const select = (/** @type {Document | Element} */ root, /** @type {string} */ selector) =>
    treesIn(root).flatMap((tree) => [...tree.querySelectorAll(selector)]);
  if (!isValid(css)) throw new Obstacle('syntax', 'CSS');
  if (probesSecret('css', css, () => select(document, '*'))) throw new Obstacle('concealed');
  return select(scope, css);
}

/** What an element is known by, other than its content. @param {Element} element */
function namesOf(element) {
  const names = NAMING.map((name) => attributeOf(element, name));
  if (!holdsValue(element)) return names.filter((name) => name !== null);
  const labels = labelsOf(element).flatMap((label) => [textContentOf(label), captionOf(label)]);
  return [...names, ...labels, isSecret(element) ? null : element.value || null].filter((name) => name !== null);
}

/** A label's text, without that of a field inside it. @param {Node} node @returns {string} */
function captionOf(node) {
  if (isText(node)) return node.data;
  return isElement(node) && !holdsValue(node) ? childrenOf(node).map(captionOf).join('') : '';
}

/**
 * The innermost elements whose text passes, in the order of the page.
 * @param {(element: Element, written: string) => boolean} passes
 */
function innermost(passes) {
  /** @type {Element[]} */
  const found = [];
  /** @param {Node} node @returns {string} */
  function read(node) {
    if (isText(node)) return node.data;
    if (!isElement(node) || TEXTLESS.test(tagOf(node))) return '';
    if (tagOf(node) === 'br') return ' ';
    const before = found.length;
    const text = childrenOf(node).map(read).join('');
    if (found.length === before && text.trim() && passes(node, text)) found.push(node);
    return text;
  }
  if (document.documentElement) read(document.documentElement);
  return found;
}

/** @param {Element} element */
const isShown = (element) => isVisible(element) || !!standInFor(element);

/**
 * Those that fit by their content, and then those that fit by a name.
 * @param {Match} match
 * @returns {[Element[], Element[]]}
 */
function candidates({ css, or_test: substitute, tests = [], shown }) {
  const replaced = css !== undefined && !!substitute && !isValid(css);
  const checks = (replaced ? [substitute, ...tests] : tests).map(checkOf);
  const fit = (/** @type {string[]} */ texts) => checks.every((check) => texts.some(check));
  if (css !== undefined && !replaced) {
    const selected = selectIn(document, css).filter((element) => !shown || isShown(element));
    if (!checks.length) return [selected, []];
    const contentOf = (/** @type {Element} */ element) => [...valuesOf(element), captionOf(element)];
    return [selected.filter((element) => fit([...contentOf(element), ...namesOf(element)])), []];
  }
  const rendered = () => innermost((element) => fit([renderedText(element)]) && isVisible(element));
  if (shown) {
    const sure = innermost((element, text) => fit([text]) && isVisible(element) && fit(valuesOf(element)));
    return [sure.length ? sure : rendered(), []];
  }
  const written = innermost((_, text) => fit([text]));
  const named = selectIn(document, '*').filter((element) => !TEXTLESS.test(tagOf(element)) && fit(namesOf(element)));
  // Styles change the case of letters, and put space between blocks. Asking for that costs more.
  return [[...written, ...named].some(isShown) ? written : [...new Set([...rendered(), ...written])], named];
}

/** @param {Element} element @param {Match['prefer']} prefer */
function isPreferred(element, prefer) {
  if (prefer === 'field') return FIELDS.has(roleOf(element)) || holdsValue(element);
  return !prefer || !!closestOf(element, (each) => CONTROLS.has(roleOf(each)));
}

/** All that match, or else the best: shown, within reach, of the preferred kind, and first. @param {Match} match */
export function matchesOf(match) {
  const labelled = (/** @type {Element} */ element) =>
    match.prefer === 'field' && element instanceof HTMLLabelElement ? (element.control ?? element) : element;
  const elements = [...new Set(candidates(match).flat().map(labelled))];
  if (match.all || elements.length < 2) return { elements, visible: elements.some(isShown) };
  const blocker = findBlocker(true);
  const prefer = match.css !== undefined && isValid(match.css) && !match.tests?.length ? undefined : match.prefer;
  let best = { element: elements[0], rank: Infinity };
  for (const element of elements) {
    const rank = isShown(element) ? (isBehind(element, blocker) ? 2 : 0) + (isPreferred(element, prefer) ? 0 : 1) : 4;
    if (rank < best.rank) best = { element, rank };
    if (!rank) break;
  }
  return { elements: [best.element], visible: best.rank < 4 };
}
