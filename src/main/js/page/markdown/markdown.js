// Writes what is visible of an element as GitHub-flavoured Markdown.
import { hintOf, nameOf } from '../aria/names.js';
import { drawnChildrenOf, drawnStyleOf, isDrawn, keepsLineBreaks } from '../aria/rendering.js';
import { MASK, masksText, shownTextOf } from '../aria/rendering.js';
import { roleOf } from '../aria/roles.js';
import { attributeOf, isElement, isText, tagOf } from '../dom.js';
import { atomOf, checkMarkOf } from './atoms.js';
import { codeBlocks, headingBlocks, itemBlocks, listBlocks, quoteBlocks } from './blocks.js';
import { destinationFor } from './escape.js';
import { Flow, joinBlocks } from './flow.js';
import { isRowOfItems, placementOf } from './placement.js';
import { furnitureOf, survey } from './survey.js';
import { tableBlocks } from './tables.js';

/**
 * @typedef {import('./flow.js').Block} Block
 * @typedef {import('./flow.js').Marks} Marks
 *
 * What an element hands down to its children.
 * @typedef {object} Scope
 * @property {(element: Element) => string} frame
 * @property {Set<Element>} omitted
 * @property {Marks} marks
 * @property {{ next: number, step: number } | null} numbering Of the list around, if it is ordered.
 * @property {boolean} inRow
 * @property {number} depth
 */

/** Deeper content is written as plain text, which keeps the recursion far from the stack's limit. */
const MAX_MARKUP_DEPTH = 400;

const TABLE_ROLES = new Set(['grid', 'table', 'treegrid']);

/** @type {Map<string, 'strong' | 'emphasis' | 'deleted' | 'code'>} */
const MARK_BY_TAG = new Map([
  ['b', 'strong'],
  ['strong', 'strong'],
  ['dt', 'strong'],
  ['em', 'emphasis'],
  ['i', 'emphasis'],
  ['del', 'deleted'],
  ['s', 'deleted'],
  ['strike', 'deleted'],
  ['code', 'code'],
  ['kbd', 'code'],
  ['samp', 'code'],
  ['tt', 'code'],
]);

/**
 * @param {Element} element
 * @param {object} [options]
 * @param {(element: Element) => string} [options.frame] Gives the line that stands for a frame.
 * @param {boolean} [options.mainOnly] Leaves out navigation, banner, footer and sidebars.
 * @returns {string}
 */
export function markdownOf(element, { frame = () => '', mainOnly = false } = {}) {
  if (!isDrawn(element)) return '';
  const write = (/** @type {Set<Element>} */ omitted) =>
    joinBlocks(blocksOf(element, { frame, omitted, marks: {}, numbering: null, inRow: false, depth: 0 }));
  // On a page that is all furniture, the furniture is the content.
  return (mainOnly && write(furnitureOf(survey(element)))) || write(new Set());
}

/**
 * @param {Node} node
 * @param {Scope} scope
 */
function blocksOf(node, scope) {
  const flow = new Flow();
  if (isElement(node)) writeElement(node, flow, scope);
  else if (isText(node)) flow.addText(node.data, scope.marks);
  return flow.finish();
}

/**
 * @param {Element} element
 * @param {Flow} flow
 * @param {Scope} outer
 */
function writeElement(element, flow, outer) {
  const style = outer.omitted.has(element) ? null : drawnStyleOf(element);
  if (!style) return;
  if (tagOf(element) === 'br') return flow.breakLine();
  if (outer.depth > MAX_MARKUP_DEPTH) return flow.addText(` ${shownTextOf(element)} `, outer.marks);

  const role = roleOf(element);
  const scope = scopeInside(element, role, style, outer);
  const structure = structureOf(element, role, style, scope);
  if (structure) return flow.addBlocks(structure);

  const placement = placementOf(element, style, outer.inRow);
  const separate = () => {
    if (placement === 'block') flow.endParagraph();
    else if (placement === 'apart') flow.addGap();
  };
  separate();
  writeContent(element, role, style, flow, scope);
  separate();
}

/**
 * @param {Element} element
 * @param {string} role
 * @param {CSSStyleDeclaration} style
 * @param {Scope} outer
 * @returns {Scope}
 */
function scopeInside(element, role, style, outer) {
  const tag = tagOf(element);
  const scope = { ...outer, depth: outer.depth + 1 };
  if (style.display !== 'contents') scope.inRow = isRowOfItems(style);
  const mark = MARK_BY_TAG.get(tag);
  if (mark) scope.marks = { ...scope.marks, [mark]: true };
  const href =
    tag === 'a' || tag === 'svg:a' ? (attributeOf(element, 'href') ?? attributeOf(element, 'xlink:href')) : null;
  const destination = href === null || href === '#' ? '' : destinationFor(href, element);
  if (destination) scope.marks = { ...scope.marks, link: { destination, written: false } };
  if (tag === 'ol') scope.numbering = numberingOf(/** @type {HTMLOListElement} */ (element));
  else if (role === 'list') scope.numbering = null;
  return scope;
}

/** @param {HTMLOListElement} list */
function numberingOf(list) {
  if (!list.reversed) return { next: list.start, step: 1 };
  return { next: list.hasAttribute('start') ? list.start : list.querySelectorAll(':scope > li').length, step: -1 };
}

/**
 * @param {Element} item
 * @param {Scope['numbering']} numbering
 */
function takeMarker(item, numbering) {
  if (!numbering) return '- ';
  const stated = Number.parseInt(attributeOf(item, 'value') ?? '', 10);
  const number = Number.isNaN(stated) ? numbering.next : stated;
  numbering.next = number + numbering.step;
  return `${number}. `;
}

/**
 * @param {Element} element
 * @param {string} role
 * @param {CSSStyleDeclaration} style
 * @param {Scope} scope
 * @returns {Block[] | undefined} Undefined for an element that Markdown has no block for.
 */
function structureOf(element, role, style, scope) {
  const tag = tagOf(element);
  const content = () => {
    const flow = new Flow();
    writeContent(element, role, style, flow, scope);
    return flow.finish();
  };
  if (tag === 'iframe' || tag === 'frame')
    return showsFrame(element, style) ? [{ kind: 'frame', text: scope.frame(element) }] : [];
  if (tag === 'hr') return style.visibility === 'visible' ? [{ kind: 'rule', text: '---' }] : [];
  if (isCodeBlock(tag, style)) return codeBlocks(element);
  if (tag === 'table' || TABLE_ROLES.has(role)) return tableBlocks(element, (node) => blocksOf(node, scope));
  if (role === 'heading' || /^h[1-6]$/.test(tag)) return headingBlocks(element, content());
  if (role === 'blockquote') return quoteBlocks(content());
  if (role === 'listitem' || tag === 'li') return itemBlocks(takeMarker(element, scope.numbering), content());
  // Markdown has no definition list: a bold term is followed by a list of its definitions.
  if (tag === 'dd') return itemBlocks('- ', content());
  if (role === 'list' || tag === 'ul' || tag === 'ol') return listBlocks(content());
  return undefined;
}

/**
 * @param {Element} frame
 * @param {CSSStyleDeclaration} style
 */
function showsFrame(frame, style) {
  return style.visibility === 'visible' && frame.clientWidth > 1 && frame.clientHeight > 1;
}

/**
 * @param {string} tag
 * @param {CSSStyleDeclaration} style
 */
function isCodeBlock(tag, style) {
  return (
    (tag === 'pre' || tag === 'xmp' || tag === 'listing' || (tag === 'code' && keepsLineBreaks(style))) &&
    !style.display.startsWith('inline')
  );
}

/**
 * @param {Element} element
 * @param {string} role
 * @param {CSSStyleDeclaration} style
 * @param {Flow} flow
 * @param {Scope} scope
 */
function writeContent(element, role, style, flow, scope) {
  const visible = style.visibility === 'visible';
  const atom = visible ? atomOf(element, role) : undefined;
  if (atom !== undefined) return flow.addMarkup(atom, scope.marks);
  const checkMark = visible ? checkMarkOf(element, role) : '';
  if (checkMark) flow.addMarkup(checkMark, scope.marks);

  const sizeBefore = flow.size;
  for (const child of drawnChildrenOf(element, style)) {
    if (isElement(child)) writeElement(child, flow, scope);
    else if (visible && isText(child)) writeText(child.data, style, flow, scope.marks);
  }
  // A link drawn as an icon would otherwise vanish.
  if (
    visible &&
    role === 'link' &&
    scope.marks.link &&
    flow.size === sizeBefore &&
    element.getBoundingClientRect().width > 0
  ) {
    flow.addGap();
    flow.addText(nameOf(element, role) || hintOf(element), scope.marks);
    flow.addGap();
  }
}

/**
 * @param {string} data
 * @param {CSSStyleDeclaration} style
 * @param {Flow} flow
 * @param {Marks} marks
 */
function writeText(data, style, flow, marks) {
  if (masksText(style) && data.trim()) return flow.addText(MASK, marks);
  const lines = data.includes('\n') && keepsLineBreaks(style) ? data.split('\n') : [data];
  lines.forEach((line, index) => {
    if (index > 0) flow.breakLine();
    flow.addText(line, marks);
  });
}
