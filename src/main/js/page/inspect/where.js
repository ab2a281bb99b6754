// Finds the elements of a `where=` target: all that pass every test, in the order of the page and unranked.
import { labelsOf, nameOf } from '../aria/names.js';
import { roleOf } from '../aria/roles.js';
import { passesDiscreetly, probesSecret } from '../discretion.js';
import { attributeOf, childrenOf, closestOf, isElement, isInside, isText, parentOf, squeeze, tagOf } from '../dom.js';
import { isTransparent, isVisible } from '../geometry.js';
import { selectIn } from '../harvest/match.js';
import { byXPath, TEST_IDS } from '../query.js';
import { Obstacle } from '../refs/registry.js';
import { standInFor } from '../snapshot/labels.js';

/**
 * @typedef {object} Where
 * @property {string} [css]
 * @property {string} [xpath]
 * @property {string} [role]
 * @property {string} [name]
 * @property {string} [text]
 * @property {string} [label]
 * @property {string} [placeholder]
 * @property {string} [alt]
 * @property {string} [title]
 * @property {string} [testid]
 * @property {boolean} [exact] Whole texts, in their letter case.
 * @property {boolean} [shown]
 * @property {number} [index] From 0, or back from -1.
 */

const TEXTLESS = /^(svg:)?(script|style|head|noscript|template|title|textarea)$/;

/** Whether a person could see it. A transparent input is a styled one. @param {Element} element */
export function isSeen(element) {
  const transparent = closestOf(element, (each) => isTransparent(each, getComputedStyle(each)));
  const faded = !!transparent && !(transparent instanceof HTMLInputElement);
  return (isVisible(element) && !faded) || !!standInFor(element);
}

/** A function that gives the text written in a node, and reads no node twice. */
function textReader() {
  /** @type {Map<Node, string>} */
  const known = new Map();
  /** @param {Node} node @returns {string} */
  function read(node) {
    if (isText(node)) return node.data;
    if (!isElement(node) || TEXTLESS.test(tagOf(node))) return '';
    if (tagOf(node) === 'br') return ' ';
    if (node instanceof HTMLInputElement) return /^(submit|button|reset)$/.test(node.type) ? node.value : '';
    const text = known.get(node) ?? childrenOf(node).map(read).join('');
    known.set(node, text);
    return text;
  }
  return read;
}

/** @param {Element} element @param {(node: Node) => string} read */
function labelTexts(element, read) {
  const named = attributeOf(element, 'aria-label') ?? attributeOf(element, 'aria-labelledby');
  const labels = labelsOf(element);
  return named === null && !labels.length ? [] : [nameOf(element), ...labels.map(read)];
}

/** @param {Where} where @param {Document | Element} scope */
function pool({ css = '*', xpath }, scope) {
  if (xpath === undefined) return selectIn(scope, css);
  if (probesSecret('xpath', xpath, () => selectIn(document, '*'))) throw new Obstacle('concealed');
  try {
    return byXPath(scope, xpath).filter((element) => isInside(element, scope) || scope === document);
  } catch {
    throw new Obstacle('syntax', 'XPath that selects elements');
  }
}

/** All around an element holds its text too. @param {Element[]} elements */
function innermost(elements) {
  const outer = new Set();
  for (const element of elements) {
    for (let at = parentOf(element); at && !outer.has(at); at = parentOf(at)) outer.add(at);
  }
  return elements.filter((element) => !outer.has(element));
}

/** @param {Where} where @param {Document | Element} [scope] */
export function elementsWhere(where, scope = document) {
  const { css = '*', role, testid, exact, shown, index } = where;
  const read = textReader();
  const compare = (/** @type {string} */ text, /** @type {string} */ wanted) =>
    exact ? text === wanted : text.toLowerCase().includes(wanted.toLowerCase());
  const attribute = (/** @type {string} */ name) => (/** @type {Element} */ each) => [attributeOf(each, name)];
  /** @type {[string | undefined, (element: Element) => (string | null)[]][]} */
  const tests = [
    [where.placeholder, attribute('placeholder')],
    [where.alt, attribute('alt')],
    [where.title, attribute('title')],
    [where.text, (each) => [read(each)]],
    [where.label, (each) => labelTexts(each, read)],
    [where.name, (each) => [nameOf(each)]],
  ];

  let found = pool(where, scope);
  if (role) found = found.filter((each) => roleOf(each) === role.toLowerCase());
  if (testid) found = found.filter((each) => TEST_IDS.some((name) => attributeOf(each, name) === testid));
  for (const [wanted, textsOf] of tests) {
    if (wanted === undefined) continue;
    const passes = (/** @type {string | null} */ text) =>
      text !== null && passesDiscreetly(squeeze(text), squeeze(wanted), compare, false);
    found = found.filter((each) => textsOf(each).some(passes));
  }
  if (where.text !== undefined && css === '*' && !where.xpath && !role) found = innermost(found);
  if (shown) found = found.filter(isSeen);
  return index === undefined ? found : found.slice(index, index + 1 || undefined);
}
