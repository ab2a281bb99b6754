// Finds the elements that a target names, in the document and all its shadow roots.
import { labelsOf, nameOf } from './aria/names.js';
import { roleOf } from './aria/roles.js';
import { holds, probesSecret } from './discretion.js';
import { childrenOf, matches, squeeze } from './dom.js';
import { isVisible } from './geometry.js';
import { findBlocker, isBehind, isInert } from './layers.js';
import { Obstacle } from './refs/registry.js';
import { clickableNames, printedName } from './snapshot/describe.js';
import { FIELDS } from './snapshot/kinds.js';
import { visibleFrames } from './snapshot/look.js';
import { standInFor } from './snapshot/labels.js';
import { treesIn } from './watch.js';

/**
 * @typedef {'css' | 'xpath' | 'role' | 'label' | 'text' | 'placeholder' | 'testid'} Form
 * @typedef {{ form: Form, value: string, role: string }} Locator
 * @typedef {[element: Element, fit: number]} Candidate
 */

/** How well a text fits: the lower the better. */
const Fit = { EXACT: 0, OTHER_CASE: 1, PART: 2, NONE: 3 };
/** How far an element is from a person's hand: the lower the nearer. */
const Reach = { NEAR: 0, BEHIND: 1, HIDDEN: 2 };
/** "Delete account" must not stand in for a "Delete" that is hidden for now. */
const PARTIAL = 100;
export const TEST_IDS = ['data-testid', 'data-test-id', 'data-test', 'data-cy', 'data-qa'];
const TEXTLESS = new Set(['script', 'style', 'head', 'noscript', 'textarea']);

/** @param {string} wanted */
function fitTo(wanted) {
  const exact = squeeze(wanted);
  const lower = exact.toLowerCase();
  return (/** @type {string | null} */ text) => {
    const found = squeeze(text ?? '');
    if (found === exact) return Fit.EXACT;
    return found.toLowerCase() === lower ? Fit.OTHER_CASE : holds(found, exact) ? Fit.PART : Fit.NONE;
  };
}

/** @param {Document | Element} scope @param {string} selector */
function select(scope, selector) {
  return treesIn(scope).flatMap((tree) => [...tree.querySelectorAll(selector)]);
}

/** The innermost elements that hold the text. @param {Element} root @param {ReturnType<typeof fitTo>} fit */
function byText(root, fit) {
  /** @type {Candidate[]} */
  const found = [];
  /** @param {Node} node @returns {string} */
  function read(node) {
    if (node instanceof Text) return node.data;
    if (!(node instanceof Element) || TEXTLESS.has(node.localName)) return '';
    if (node.localName === 'br') return ' ';
    const before = found.length;
    const labelled = node instanceof HTMLInputElement && ['submit', 'button', 'reset'].includes(node.type);
    const text = labelled ? node.value : childrenOf(node).map(read).join('');
    if (found.length === before && text && fit(text) < Fit.NONE) found.push([node, fit(text)]);
    return text;
  }
  read(root);
  return found;
}

/** @param {Document | Element} scope @param {string} path */
export function byXPath(scope, path) {
  const result = document.evaluate(path, scope, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
  const nodes = Array.from({ length: result.snapshotLength }, (_, i) => result.snapshotItem(i));
  const owners = nodes.map((node) =>
    node instanceof Element ? node : node instanceof Attr ? node.ownerElement : node?.parentElement,
  );
  return [...new Set(owners)].filter((owner) => !!owner);
}

/** @param {Element} element @param {ReturnType<typeof fitTo>} fit */
function labelFit(element, fit) {
  const role = roleOf(element);
  const labels = FIELDS.has(role) || element instanceof HTMLInputElement ? labelsOf(element) : [];
  if (!labels.length && !FIELDS.has(role) && !matches(element, '[aria-label], [aria-labelledby]')) return Fit.NONE;
  const texts = [printedName(element, role), ...labels.map((label) => label.textContent ?? '')];
  // "Email *" and "Email:" are the label Email.
  return Math.min(...texts.flatMap((text) => [fit(text), fit(text.replace(/[\s:*]+$/, ''))]));
}

/** @param {Element} element @param {Locator} locator @param {ReturnType<typeof fitTo>} fit */
function roleFit(element, { role }, fit) {
  const clickable = role === 'clickable' && clickableNames.has(element);
  if (!clickable && roleOf(element) !== role) return Fit.NONE;
  const names = clickable ? [clickableNames.get(element) ?? ''] : [printedName(element, role), nameOf(element, role)];
  const best = Math.min(...names.map(fit));
  // `button "Delete"` must never settle for "Delete account".
  return best === Fit.PART ? Fit.NONE : best;
}

/** @param {Locator} locator @param {Document | Element} scope @returns {Candidate[]} */
function candidates(locator, scope) {
  const { form, value } = locator;
  const fit = fitTo(value);
  const rate = (/** @type {Element[]} */ elements, /** @type {(element: Element) => number} */ how) =>
    elements
      .map((element) => /** @type {Candidate} */ ([element, how(element)]))
      .filter(([, rating]) => rating < Fit.NONE);
  switch (form) {
    case 'css':
    case 'xpath':
      if (probesSecret(form, value, () => select(document, '*'))) throw new Obstacle('concealed');
      try {
        return rate(form === 'css' ? select(scope, value) : byXPath(scope, value), () => Fit.EXACT);
      } catch {
        throw new Obstacle('syntax', form === 'css' ? 'CSS' : 'XPath that selects elements');
      }
    case 'role':
      if (locator.role === 'clickable') visibleFrames();
      return rate(select(scope, '*'), (element) => roleFit(element, locator, fit));
    case 'label':
      return rate(
        select(scope, 'input, select, textarea, [role], [contenteditable], [aria-label], [aria-labelledby]'),
        (element) => labelFit(element, fit),
      );
    case 'placeholder':
      return rate(select(scope, '[placeholder], [aria-placeholder]'), (element) =>
        fit(element.getAttribute('placeholder') ?? element.getAttribute('aria-placeholder')),
      );
    case 'testid':
      return rate(select(scope, TEST_IDS.map((name) => `[${name}]`).join()), (element) =>
        Math.min(...TEST_IDS.map((name) => fit(element.getAttribute(name)))),
      );
    case 'text': {
      const root = scope instanceof Element ? scope : document.documentElement;
      return root ? byText(root, fit) : [];
    }
  }
}

/**
 * The best matches: whole ones before partial ones, then the nearest to hand, then those that fit best.
 * Ranks compare across frames.
 * @param {Locator} locator
 * @param {Document | Element} [scope]
 * @param {boolean} [anywhere] whether one that is hidden or covered is as good as any other
 */
export function query(locator, scope = document, anywhere = false) {
  const found = candidates(locator, scope);
  const blocker = found.length > 1 && !anywhere ? findBlocker(true) : undefined;
  const reachOf = (/** @type {Element} */ element) => {
    if (anywhere) return Reach.NEAR;
    if (!isVisible(element) && !standInFor(element)) return Reach.HIDDEN;
    return isBehind(element, blocker) || isInert(element) ? Reach.BEHIND : Reach.NEAR;
  };
  const ranks = found.map(([element, fit]) => (fit === Fit.PART ? PARTIAL : 0) + reachOf(element) * Fit.NONE + fit);
  const rank = ranks.reduce((best, each) => Math.min(best, each), Infinity);
  const elements = found.filter((_, i) => ranks[i] === rank).map(([element]) => element);
  return { elements, rank, partial: rank >= PARTIAL, visible: rank % PARTIAL < Reach.HIDDEN * Fit.NONE };
}

/**
 * Controls whose name has something of what was asked for, to suggest when nothing matches.
 * @param {Locator} locator
 */
export function nearMisses({ value }) {
  const fit = fitTo(value);
  return select(document, 'a[href], button, input, select, textarea, summary, [role]').filter((element) => {
    const name = nameOf(element);
    return (fit(name) < Fit.NONE || (name.length > 2 && fitTo(name)(value) < Fit.NONE)) && isVisible(element);
  });
}
