// What an element is called.
import { attributeOf, isText, squeeze, tagOf } from '../dom.js';
import { textAlternativeOf, withoutIconGlyphs } from './alternatives.js';
import { bestHintOf } from './hints.js';
import { nativeLabelsOf } from './relations.js';
import { roleOf } from './roles.js';

const CONTENT_NAMED_ROLES = new Set([
  'button',
  'cell',
  'checkbox',
  'columnheader',
  'gridcell',
  'heading',
  'link',
  'menuitem',
  'menuitemcheckbox',
  'menuitemradio',
  'option',
  'radio',
  'row',
  'rowheader',
  'switch',
  'tab',
  'tooltip',
  'treeitem',
]);

/**
 * The accessible name, on one line.
 *
 * @param {Element} element
 * @param {string} [role] Passing a role such as `button` names any element by its content.
 * @returns {string}
 */
export function nameOf(element, role = roleOf(element)) {
  return (
    (role === 'link' && tidyName(plainLinkTextOf(element))) ||
    tidyName(textAlternativeOf(element, namedByContent(role)))
  );
}

/** @param {string} text */
function tidyName(text) {
  return squeeze(withoutIconGlyphs(text));
}

/**
 * Most controls on a large page are links that hold one text node. They are named without resolving
 * any style, at the price of their generated content, which on such a link is an ornament.
 *
 * @param {Element} link
 */
function plainLinkTextOf(link) {
  const child = tagOf(link) === 'a' ? link.firstChild : null;
  if (!child || child.nextSibling || !isText(child)) return '';
  const relabelled =
    attributeOf(link, 'aria-label') ?? attributeOf(link, 'aria-labelledby') ?? attributeOf(link, 'aria-owns');
  return relabelled === null ? child.data : '';
}

/**
 * Whether elements of this role take their name from what they contain.
 *
 * @param {string} role
 */
function namedByContent(role) {
  return CONTENT_NAMED_ROLES.has(role);
}

/**
 * The control's `label` elements, in tree order.
 *
 * @param {Element} element
 * @returns {Element[]}
 */
export function labelsOf(element) {
  return nativeLabelsOf(element);
}

/**
 * A few words on what a nameless control is for; empty when there is no clue.
 *
 * @param {Element} element
 * @returns {string}
 */
export function hintOf(element) {
  return bestHintOf(element);
}
