// How an element's text stands to its neighbours', which style decides more often than the tag.
import { runsOn } from '../aria/rendering.js';
import { tagOf, textContentOf } from '../dom.js';

const PHRASING_TAGS = new Set([
  'a',
  'abbr',
  'b',
  'button',
  'code',
  'em',
  'i',
  'img',
  'input',
  'kbd',
  'label',
  'select',
  'small',
  'span',
  'strong',
  'svg:svg',
  'time',
]);

/**
 * Whether the element lays its children out side by side.
 *
 * @param {CSSStyleDeclaration} style
 */
export function isRowOfItems(style) {
  return style.display.endsWith('flex') && style.flexDirection.startsWith('row');
}

/**
 * @param {Element} element
 * @param {CSSStyleDeclaration} style
 * @param {boolean} inRow
 * @returns {'joined' | 'apart' | 'block'} Part of a word, a word of its own, or a paragraph.
 */
export function placementOf(element, style, inRow) {
  const display = style.display;
  if (runsOn(display))
    return Number.parseFloat(style.marginLeft) > 0 || Number.parseFloat(style.marginRight) > 0 ? 'apart' : 'joined';
  const tag = tagOf(element);
  if (display.startsWith('inline') || display === 'math' || display === 'ruby-text') {
    // Animated titles put each letter in a box.
    return tag === 'span' && element.childElementCount === 0 && textContentOf(element).length === 1
      ? 'joined'
      : 'apart';
  }
  if (display === 'table-cell' && tag !== 'td' && tag !== 'th') return 'apart';
  // These compute to `display: block` although they share a line with their neighbours.
  const sharesLine = inRow || style.float !== 'none' || style.position === 'absolute';
  return sharesLine && PHRASING_TAGS.has(tag) ? 'apart' : 'block';
}
