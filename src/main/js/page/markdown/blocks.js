// The Markdown of headings, quotations, list items and code.
import { drawnChildrenOf, drawnStyleOf, MASK, masksText, runsOn } from '../aria/rendering.js';
import { attributeOf, childrenOf, isElement, isText, parentOf, tagOf } from '../dom.js';
import { fenceFor } from './escape.js';
import { joinBlocks } from './flow.js';

/** @typedef {import('./flow.js').Block} Block */

const LANGUAGE_CLASS = /(?:^|\s)(?:language-|lang-|highlight-(?:source-)?|brush:\s*)([\w+#-]+)/;
const NO_LANGUAGE = new Set(['default', 'none', 'plain', 'plaintext', 'text']);

/**
 * @param {Element} element
 * @param {Block[]} content
 * @returns {Block[]}
 */
export function headingBlocks(element, content) {
  const stated =
    Number.parseInt(attributeOf(element, 'aria-level') ?? '', 10) || Number(/^h(\d)$/.exec(tagOf(element))?.[1]);
  const level = Math.min(Math.max(stated || 2, 1), 6);
  const title = content
    .filter((block) => block.kind === 'paragraph')
    .map((block) => block.text)
    .join('\n');
  // After the hashes a number opens no list, but a final hash would be taken for a closing one.
  const text = title
    .replace(/^(\d+)\\([.)])/gm, '$1$2')
    .replaceAll('\n', ' ')
    .replace(/ (#+)$/, ' \\$1');
  const rest = content.filter((block) => block.kind !== 'paragraph');
  return text ? [{ kind: 'heading', text: `${'#'.repeat(level)} ${text}` }, ...rest] : rest;
}

/**
 * @param {Block[]} content
 * @returns {Block[]}
 */
export function quoteBlocks(content) {
  return aroundFrames(content, (blocks) => ({
    kind: 'quote',
    text: joinBlocks(blocks)
      .split('\n')
      .map((line) => (line ? `> ${line}` : '>'))
      .join('\n'),
  }));
}

/**
 * @param {string} marker
 * @param {Block[]} content
 * @returns {Block[]}
 */
export function itemBlocks(marker, content) {
  const indent = ' '.repeat(marker.length);
  return aroundFrames(content, (blocks) => {
    const text = blocks.map((block, index) => (index === 0 ? '' : separatorBefore(block)) + block.text).join('');
    return { kind: 'list', text: marker + text.replace(/\n(?=[^\n])/g, `\n${indent}`) };
  });
}

/**
 * A nested list can follow a line of text directly, unless it starts at a number other than 1.
 *
 * @param {Block} block
 */
function separatorBefore({ kind, text }) {
  return kind === 'list' && /^(?:-|1\.) /.test(text) ? '\n' : '\n\n';
}

/**
 * Joins neighbouring items into one tight list.
 *
 * @param {Block[]} content
 * @returns {Block[]}
 */
export function listBlocks(content) {
  /** @type {Block[]} */
  const blocks = [];
  for (const block of content) {
    const last = blocks.at(-1);
    if (last?.kind === 'list' && block.kind === 'list') last.text += `\n${block.text}`;
    else blocks.push({ ...block });
  }
  return blocks;
}

/**
 * Wraps each stretch of blocks between frames. A frame's line stays bare, as the caller replaces it
 * with a document of many lines.
 *
 * @param {Block[]} content
 * @param {(blocks: Block[]) => Block} wrap
 */
function aroundFrames(content, wrap) {
  /** @type {Block[]} */
  const result = [];
  let start = 0;
  content.forEach((block, index) => {
    if (block.kind !== 'frame') return;
    if (index > start) result.push(wrap(content.slice(start, index)));
    result.push(block);
    start = index + 1;
  });
  if (start < content.length) result.push(wrap(content.slice(start)));
  return result;
}

/**
 * @param {Element} element
 * @returns {Block[]}
 */
export function codeBlocks(element) {
  const code = sourceOf(element)
    .replace(/^\s*\n/, '')
    .trimEnd();
  const fence = fenceFor(code, 3);
  return code ? [{ kind: 'code', text: `${fence}${languageOf(element)}\n${code}\n${fence}` }] : [];
}

/**
 * The text with its indentation. Highlighters put lines in blocks or end them with `br`, and add a
 * button that copies the code.
 *
 * @param {Element} root
 */
function sourceOf(root) {
  /** @type {string[]} */
  const pieces = [];
  /** @type {(Element | string | null)[]} A null marks the edge of a block. */
  const pending = [root];
  for (let next = pending.pop(); next !== undefined; next = pending.pop()) {
    if (next === null) {
      if (pieces.at(-1)?.endsWith('\n') === false) pieces.push('\n');
    } else if (typeof next === 'string') {
      if (next) pieces.push(next);
    } else {
      for (const part of sourcePartsOf(next).reverse()) pending.push(part);
    }
  }
  return pieces.join('').replaceAll('\u00a0', ' ');
}

/**
 * @param {Element} element
 * @returns {(Element | string | null)[]}
 */
function sourcePartsOf(element) {
  const tag = tagOf(element);
  const style = drawnStyleOf(element);
  if (!style || tag === 'button') return [];
  if (tag === 'br') return ['\n'];
  if (masksText(style)) return [MASK];
  const parts = drawnChildrenOf(element, style).map((child) => {
    if (isElement(child)) return child;
    return isText(child) && style.visibility === 'visible' ? child.data : '';
  });
  const sharesLine = runsOn(style.display) || /^inline|table-cell/.test(style.display);
  return sharesLine ? parts : [null, ...parts, null];
}

/** @param {Element} element */
function languageOf(element) {
  const parent = parentOf(element);
  const code = childrenOf(element)
    .filter(isElement)
    .find((child) => tagOf(child) === 'code');
  for (const holder of [code, element, parent, parent && parentOf(parent)]) {
    if (!holder) continue;
    const language =
      attributeOf(holder, 'data-language') ??
      attributeOf(holder, 'data-lang') ??
      LANGUAGE_CLASS.exec(attributeOf(holder, 'class') ?? '')?.[1];
    if (language) return /^[\w+#-]+$/.test(language) && !NO_LANGUAGE.has(language) ? language : '';
  }
  return '';
}
