// The text alternative computation of accname 1.2, with HTML-AAM's sources for each element.
import { attributeOf, childrenOf, closestOf, isElement, isHtml, isInside, isText } from '../dom.js';
import { keywordOf, tagOf, textContentOf } from '../dom.js';
import { generatedTextOf } from './generated.js';
import { labelledByOf, nativeLabelsOf, referentsOf } from './relations.js';
import { drawnChildrenOf, isDrawn, isNeverDrawn, masksText, runsOn } from './rendering.js';
import { roleOf } from './roles.js';
import { isSecret, valueOf } from './states.js';

/**
 * @typedef {object} Traversal
 * @property {Element} root The element being named.
 * @property {Set<Element>} seen Each element speaks once, which also ends cycles.
 * @property {boolean} referenced Inside `aria-labelledby`, which is not followed twice.
 * @property {boolean} withHidden Inside a label that is itself hidden.
 * @property {number} depth
 */

/** Keeps the recursion far from the stack's limit. */
const MAX_NAME_DEPTH = 500;

const EMBEDDED_ROLES = new Set([
  'combobox',
  'listbox',
  'meter',
  'progressbar',
  'scrollbar',
  'searchbox',
  'slider',
  'spinbutton',
  'textbox',
]);

/** What a control opens is often nested in it, but is no part of its name. */
const NESTED_ROLES = new Set(['alertdialog', 'dialog', 'menu', 'menubar', 'tree', 'treegrid']);

const CAPTION_TAGS = new Map([
  ['fieldset', 'legend'],
  ['table', 'caption'],
]);
const DEFAULT_BUTTON_TEXT = new Map([
  ['submit', 'Submit'],
  ['reset', 'Reset'],
]);

/**
 * The element's text alternative, with its white space as found. The element is named as if it
 * were shown, so that a message about a hidden one can say which it is.
 *
 * @param {Element} root
 * @param {boolean} fromContent Whether its role takes a name from content.
 */
export function textAlternativeOf(root, fromContent) {
  /** @type {Traversal} */
  const traversal = { root, seen: new Set([root]), referenced: false, withHidden: false, depth: 0 };
  return (
    referencedTextOf(root, traversal) ||
    authoredTextOf(root, traversal) ||
    (fromContent && unlessBlank(contentTextOf(root, getComputedStyle(root), traversal))) ||
    tooltipOf(root)
  );
}

/**
 * Icon fonts draw private-use characters, which say nothing as text.
 *
 * @param {string} text
 */
export function withoutIconGlyphs(text) {
  return text.replace(/\p{Co}/gu, '');
}

/** @param {string | null | undefined} text */
function unlessBlank(text) {
  return text && /[^\s\u00ad\u200b\u2060\p{Co}]/u.test(text) ? text : '';
}

/**
 * @param {Element} element
 * @param {Traversal} traversal
 * @returns {string}
 */
function referencedTextOf(element, traversal) {
  if (traversal.referenced) return '';
  const texts = labelledByOf(element).map((label) => {
    // A reference may repeat an element, or point back at the one being named.
    const text = labelTextOf(label, { ...traversal, referenced: true, seen: new Set([element]) });
    traversal.seen.add(label);
    return text;
  });
  return unlessBlank(texts.join(' '));
}

/**
 * @param {Element} label
 * @param {Traversal} traversal
 */
function labelTextOf(label, traversal) {
  const style = getComputedStyle(label);
  const withHidden = style.visibility !== 'visible' || !isDrawn(label) || closestOf(label, isAriaHidden) !== null;
  traversal.seen.add(label);
  return partTextOf(label, roleOf(label), style, { ...traversal, withHidden });
}

/** @param {Element} element */
function isAriaHidden(element) {
  return keywordOf(element, 'aria-hidden') === 'true';
}

/**
 * What an element contributes to the name of another.
 *
 * @param {Element} element
 * @param {string} role
 * @param {CSSStyleDeclaration} style
 * @param {Traversal} traversal
 * @returns {string}
 */
function partTextOf(element, role, style, traversal) {
  if (tagOf(element) === 'slot') return contentTextOf(element, style, traversal);
  const referenced = referencedTextOf(element, traversal);
  if (referenced) return ` ${referenced} `;
  if (EMBEDDED_ROLES.has(role) && element !== traversal.root) {
    const value = isSecret(element) ? '' : valueOf(element, role);
    return ` ${value || attributeOf(element, 'aria-label') || tooltipOf(element)} `;
  }
  const authored = role === 'none' ? '' : authoredTextOf(element, traversal);
  if (authored) return ` ${authored} `;
  const content = EMBEDDED_ROLES.has(role) ? '' : contentTextOf(element, style, traversal);
  const tooltip = role === 'none' || unlessBlank(content) ? '' : tooltipOf(element);
  return tooltip ? ` ${tooltip} ` : content;
}

/**
 * From `aria-label`, else from what the host language provides.
 *
 * @param {Element} element
 * @param {Traversal} traversal
 */
function authoredTextOf(element, traversal) {
  return (
    unlessBlank(attributeOf(element, 'aria-label')) ||
    labelsTextOf(nativeLabelsOf(element), traversal) ||
    unlessBlank(nativeTextOf(element, traversal))
  );
}

/**
 * @param {Element[]} labels
 * @param {Traversal} traversal
 */
function labelsTextOf(labels, traversal) {
  return unlessBlank(labels.map((label) => (traversal.seen.has(label) ? '' : labelTextOf(label, traversal))).join(' '));
}

/**
 * @param {Element} element
 * @param {Traversal} traversal
 */
function nativeTextOf(element, traversal) {
  const tag = tagOf(element);
  if (tag === 'input') return buttonTextOf(/** @type {HTMLInputElement} */ (element));
  if (tag === 'img' || tag === 'area') return attributeOf(element, 'alt');
  if (tag === 'option' || tag === 'optgroup') return attributeOf(element, 'label');
  if (tag === 'math:math') return attributeOf(element, 'alttext');
  if (tag.startsWith('svg:')) {
    const [title] = firstChildTagged(element, 'svg:title');
    return title ? textContentOf(title) : attributeOf(element, 'xlink:title');
  }
  // Inside a link or a button, a caption is read in its place along with what it captions.
  const captionTag = element === traversal.root ? CAPTION_TAGS.get(tag) : undefined;
  return captionTag && labelsTextOf(firstChildTagged(element, captionTag), traversal);
}

/**
 * @param {Element} parent
 * @param {string} tag
 * @returns {Element[]} At most one.
 */
function firstChildTagged(parent, tag) {
  return childrenOf(parent)
    .filter(isElement)
    .filter((child) => tagOf(child) === tag)
    .slice(0, 1);
}

/** @param {HTMLInputElement} input */
function buttonTextOf(input) {
  const value = input.getAttribute('value');
  if (input.type === 'image') return unlessBlank(input.alt) || value || input.title || 'Submit';
  return input.type === 'button' || DEFAULT_BUTTON_TEXT.has(input.type)
    ? (value ?? DEFAULT_BUTTON_TEXT.get(input.type))
    : '';
}

/** @param {Element} element */
function tooltipOf(element) {
  const tag = tagOf(element);
  return (
    unlessBlank(attributeOf(element, 'title')) ||
    ((tag === 'input' || tag === 'textarea') && unlessBlank(attributeOf(element, 'placeholder'))) ||
    unlessBlank(attributeOf(element, 'aria-placeholder'))
  );
}

/**
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {Traversal} traversal
 * @returns {string}
 */
function contentTextOf(element, style, traversal) {
  if (traversal.depth > MAX_NAME_DEPTH || isSecret(element)) return '';
  const speaks = !isInvisible(style, traversal) && !masksText(style);
  const inner = { ...traversal, depth: traversal.depth + 1 };
  const owned = referentsOf(element, 'aria-owns').filter((other) => !isInside(element, other));
  let text = '';
  for (const child of traversal.withHidden ? childrenOf(element) : drawnChildrenOf(element, style)) {
    if (isText(child)) text += speaks ? child.data : '';
    else if (isElement(child) && !owned.includes(child)) text += childTextOf(child, inner);
  }
  for (const child of owned) text += ` ${childTextOf(child, inner)}`;
  return isHtml(element) ? generatedTextOf(element, '::before') + text + generatedTextOf(element, '::after') : text;
}

/**
 * @param {CSSStyleDeclaration} style
 * @param {Traversal} traversal
 */
function isInvisible(style, { withHidden, root }) {
  return !withHidden && style.visibility !== 'visible' && getComputedStyle(root).visibility === 'visible';
}

/**
 * @param {Element} child
 * @param {Traversal} traversal
 * @returns {string}
 */
function childTextOf(child, traversal) {
  const tag = tagOf(child);
  if (child === traversal.root && !traversal.referenced) return ' ';
  if (traversal.seen.has(child) || isNeverDrawn(tag)) return '';
  const style = getComputedStyle(child);
  const display = style.display;
  if (!traversal.withHidden && (display === 'none' || isAriaHidden(child))) return '';
  if (tag === 'br') return ' ';
  const role = roleOf(child);
  if (
    !traversal.referenced &&
    (NESTED_ROLES.has(role) || (role === 'group' && roleOf(traversal.root) === 'treeitem'))
  ) {
    return ' ';
  }
  traversal.seen.add(child);
  // Unlike `display`, `visibility` can be undone further down.
  const text = isInvisible(style, traversal)
    ? contentTextOf(child, style, traversal)
    : partTextOf(child, role, style, traversal);
  return runsOn(display) ? text : ` ${text} `;
}
