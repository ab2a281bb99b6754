// What the browser draws of an element, as far as its text is concerned.
import { attributeOf, childrenOf, closestOf, isElement, isText, parentOf, tagOf } from '../dom.js';

/** Stands for a secret of any length. */
export const MASK = '••••••••';

/** Their text is source or metadata, whatever their `display`. */
const NEVER_DRAWN = new Set([
  'head',
  'noembed',
  'noframes',
  'noscript',
  'script',
  'style',
  'template',
  'title',
  'svg:clipPath',
  'svg:defs',
  'svg:desc',
  'svg:marker',
  'svg:mask',
  'svg:metadata',
  'svg:pattern',
  'svg:script',
  'svg:style',
  'svg:symbol',
  'svg:title',
  'math:annotation',
  'math:annotation-xml',
]);

/** Their children are a fallback or a default, not what is on the screen. */
const REPLACED = new Set(['audio', 'iframe', 'meter', 'progress', 'textarea', 'video']);

/** @param {string} tag */
export function isNeverDrawn(tag) {
  return NEVER_DRAWN.has(tag);
}

/**
 * The element's computed style, or null when neither it nor anything inside it is drawn.
 *
 * @param {Element} element
 */
export function drawnStyleOf(element) {
  if (isNeverDrawn(tagOf(element))) return null;
  const style = getComputedStyle(element);
  return style.display === 'none' ? null : style;
}

/**
 * The flat-tree children, less those that the element itself keeps off the screen.
 *
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @returns {Node[]}
 */
export function drawnChildrenOf(element, style) {
  const tag = tagOf(element);
  if (REPLACED.has(tag) || (style.contentVisibility === 'hidden' && style.display !== 'inline')) return [];
  const children = childrenOf(element);
  if (tag !== 'details' || attributeOf(element, 'open') !== null) return children;
  const summary = children.find((child) => isElement(child) && tagOf(child) === 'summary');
  return summary ? [summary] : [];
}

/**
 * Whether the element is laid out, which takes its ancestors into account.
 *
 * @param {Element} element
 */
export function isDrawn(element) {
  const boxed = closestOf(element, (candidate) => getComputedStyle(candidate).display !== 'contents');
  return boxed !== null && Element.prototype.checkVisibility.call(boxed);
}

/**
 * Whether text in this style is drawn as bullets.
 *
 * @param {CSSStyleDeclaration} style
 */
export function masksText(style) {
  const security = style.getPropertyValue('-webkit-text-security');
  return security !== '' && security !== 'none';
}

/**
 * Whether the box runs on with its neighbours' text, rather than standing apart as a word or block.
 *
 * @param {string} display
 */
export function runsOn(display) {
  return display === 'inline' || display === 'contents' || display === 'ruby';
}

/**
 * The visible text of the flat tree, a line for each block.
 *
 * @param {Element} root
 * @param {(element: Element) => boolean} [skip] Which descendants to leave out.
 */
export function shownTextOf(root, skip) {
  /** @type {string[]} */
  const lines = [];
  /** @type {string[]} */
  let line = [];
  const endLine = (/** @type {boolean} */ evenIfBlank) => {
    const text = line.join('').trim();
    if (evenIfBlank || text) lines.push(text);
    line = [];
  };
  /** @type {(Node | null)[]} A null marks the end of a block. */
  const pending = [root];
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    if (node === null) {
      endLine(false);
    } else if (isText(node)) {
      const data = shownDataOf(node, line.at(-1) ?? '');
      if (data) line.push(data);
    } else if (isElement(node) && (node === root || !skip?.(node))) {
      const style = drawnStyleOf(node);
      if (!style) continue;
      if (tagOf(node) === 'br') {
        endLine(true);
      } else if (!runsOn(style.display) && !style.display.startsWith('inline')) {
        endLine(false);
        pending.push(null);
      }
      for (const child of drawnChildrenOf(node, style).reverse()) pending.push(child);
    }
  }
  endLine(false);
  return lines.join('\n').trim();
}

/**
 * @param {Text} text
 * @param {string} before The text that it follows.
 */
function shownDataOf(text, before) {
  const parent = parentOf(text);
  const style = parent && getComputedStyle(parent);
  if (!style || style.visibility !== 'visible') return '';
  if (masksText(style) && text.data.trim()) return MASK;
  const data = keepsLineBreaks(style) ? text.data : text.data.replace(/[ \t\r\n]+/g, ' ');
  // Editors store typed spaces as no-break spaces.
  return (data.startsWith(' ') && before.endsWith(' ') ? data.slice(1) : data).replaceAll('\u00a0', ' ');
}

/** @param {CSSStyleDeclaration} style */
export function keepsLineBreaks(style) {
  return /^(pre|break-spaces)/.test(style.whiteSpace);
}
