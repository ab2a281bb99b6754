// Lists a document's elements for someone who writes selectors, with those that are out of reach.
import { isControl } from '../act/aim.js';
import { isEditingHost, roleOf } from '../aria/roles.js';
import { holds } from '../discretion.js';
import {
  attributeOf,
  childrenOf,
  closestOf,
  isElement,
  isText,
  matches,
  parentOf,
  squeeze,
  tagOf,
  visitInside,
} from '../dom.js';
import { collectListeners, listensForClicks } from '../hooks.js';
import { findBlocker } from '../layers.js';
import { selectorWriter } from '../selector.js';
import { printedName, shorten } from '../snapshot/describe.js';
import { DIALOGS, FIELDS, SURROUNDINGS } from '../snapshot/kinds.js';
import { handleWriter } from './handles.js';
import { openerFinder } from './openers.js';
import { standingOf } from './standing.js';

const LONGEST_NAME = 120;
/** What is in these is no element of the page to a person. */
const OPAQUE = new Set(['head', 'script', 'style', 'template', 'noscript', 'select', 'textarea', 'datalist']);
const REGIONS = new Set([...SURROUNDINGS, ...DIALOGS, 'main', 'search']);
const STRUCTURE = new Set([...REGIONS, 'heading', 'img', 'image', 'table', 'form', 'alert', 'status']);
const NATIVE = 'input:not([type=hidden i]), select, textarea, iframe, frame';
const CONTROLLING = 'a[href], button, input, select, textarea, summary, [role=button], [role=link]';

/** Whether it has no role, but invites a click. One around controls only handles theirs. @param {Element} element */
function invites(element) {
  const parent = parentOf(element);
  const isHand = (/** @type {Element} */ each) => getComputedStyle(each).cursor === 'pointer';
  if (!parent || element === document.body) return false;
  if (attributeOf(element, 'draggable') === 'true') return true;
  const signs =
    listensForClicks(element) ||
    matches(element, '[tabindex]:not([tabindex^="-"]), [aria-haspopup], [aria-expanded]') ||
    (isHand(element) && !isHand(parent) && !(element instanceof HTMLLabelElement && element.control));
  return signs && !closestOf(parent, isControl) && !Element.prototype.querySelector.call(element, CONTROLLING);
}

/** @param {Element} element */
const isInteractive = (element) =>
  isControl(element) || matches(element, NATIVE) || isEditingHost(element) || invites(element);

/** @param {Element} element */
const isContent = (element) =>
  STRUCTURE.has(roleOf(element)) ||
  (!OPAQUE.has(tagOf(element)) &&
    childrenOf(element).some((child) => isText(child) && child.data.trim()) &&
    !closestOf(element, (each) => isControl(each) || roleOf(each) === 'heading'));

/** What a field holds is no part of it. Hidden text is. @param {Element} element */
function wordsOf(element) {
  const role = roleOf(element);
  if (FIELDS.has(role) || REGIONS.has(role) || isEditingHost(element)) return '';
  let words = '';
  visitInside(element, (node) => {
    if (isText(node)) words += node.data;
    return isElement(node) && !OPAQUE.has(tagOf(node));
  });
  return squeeze(words);
}

/** @param {Element} element */
function nameFor(element) {
  const labels = element instanceof HTMLInputElement ? [...(element.labels ?? [])].map(wordsOf).join(' ') : '';
  const role = roleOf(element);
  // A hidden element has no accessible name, but is sought by the one that it would have.
  const own = () => attributeOf(element, 'aria-label') || labels || wordsOf(element);
  return printedName(element, role) || shorten(own(), LONGEST_NAME);
}

/** @param {Element} element */
function expandedOf(element) {
  const parent = parentOf(element);
  if (tagOf(element) === 'summary' && parent instanceof HTMLDetailsElement) return parent.open;
  const said = attributeOf(element, 'aria-expanded');
  return said === 'true' || said === 'false' ? said === 'true' : undefined;
}

/**
 * @param {Element | null} root
 * @param {{ text?: string, most: number, interactive: boolean }} wanted
 */
export function outline(root, { text, most, interactive }) {
  collectListeners();
  /** @type {Element[][]} */
  const [content, surroundings] = [[], []];
  const fits = (/** @type {Element} */ element) =>
    !text || [nameFor(element), wordsOf(element)].some((words) => holds(words, squeeze(text)));
  const regionOf = (/** @type {Element} */ element) => closestOf(element, (each) => REGIONS.has(roleOf(each)));
  const visit = (/** @type {Node} */ node) => {
    if (!isElement(node)) return false;
    if ((isInteractive(node) || (!interactive && isContent(node))) && fits(node)) {
      const region = regionOf(node);
      (region && SURROUNDINGS.has(roleOf(region)) ? surroundings : content).push(node);
    }
    return !OPAQUE.has(tagOf(node));
  };
  if (root && visit(root)) visitInside(root, visit);

  const [cssOf, handleOf, openerOf] = [selectorWriter(), handleWriter(), openerFinder()];
  const blocker = findBlocker(false);
  const elements = [];
  for (const element of [...content, ...surroundings]) {
    if (elements.length === most) break;
    const asCss = (/** @type {string | undefined} */ css) => (css ? { css } : undefined);
    const selector = asCss(cssOf(element, true)) ?? handleOf(element) ?? asCss(cssOf(element));
    if (!selector) continue;
    const { reason, by } = standingOf(element, blocker);
    const opener = reason === 'hidden' ? openerOf(element) : undefined;
    const revealedBy = opener && cssOf(opener.element);
    const [role, region] = [roleOf(element), regionOf(element)];
    elements.push({
      role: role === 'generic' || role === 'none' ? tagOf(element) : role,
      name: nameFor(element),
      ...selector,
      visible: !reason || reason === 'disabled',
      region: region ? roleOf(region) : undefined,
      reason,
      blockedBy: by && cssOf(by),
      revealedBy,
      openWith: revealedBy && opener?.how,
      expanded: expandedOf(element),
    });
  }
  return { total: content.length + surroundings.length, elements };
}
