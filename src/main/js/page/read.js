// Reads content out of elements, in the formats of the `read` tool.
import { roleOf } from './aria/roles.js';
import { checkedOf, isSecret, valueOf } from './aria/states.js';
import { tagOf } from './dom.js';
import { isVisible } from './geometry.js';
import { mainContent } from './markdown/main.js';
import { markdownOf } from './markdown/markdown.js';
import { query } from './query.js';
import { numberOf, Obstacle } from './refs/registry.js';
import { MASK } from './snapshot/describe.js';
import { textOf } from './text.js';
import { treesIn } from './watch.js';

/** @typedef {{ format: 'markdown' | 'text' | 'html' | 'value', attribute?: string, hidden?: boolean }} How */

const FIELDS = new Set(['input', 'select', 'textarea']);

/** Encloses a frame's number while the text is put together. No page can know it. */
const FRAME_MARK = `frame${Math.random().toString(36).slice(2)}mark`;

/** Where the server puts a frame's content. @param {Element} element */
function frame(element) {
  return element.clientWidth > 1 && element.clientHeight > 1 ? FRAME_MARK + numberOf(element) + FRAME_MARK : '';
}

/** The server looks for frames between zero characters, so the page's own must go. @param {string} text */
function packed(text) {
  return text.replaceAll('\0', '\ufffd').replaceAll(FRAME_MARK, '\0');
}

/** @param {Element} element @param {boolean} [inner] */
export function htmlOf(element, inner = false) {
  const trees = treesIn(element);
  const shadowRoots = trees.filter((tree) => tree instanceof ShadowRoot);
  let html = inner ? Element.prototype.getHTML.call(element, { shadowRoots }) : element.outerHTML;
  if (shadowRoots.length && !inner) {
    const endTag = html.slice(html.lastIndexOf('</'));
    const startTag = html.slice(0, html.length - element.innerHTML.length - endTag.length);
    html = startTag + element.getHTML({ shadowRoots }) + endTag;
  }
  for (const input of [element, ...trees.flatMap((tree) => [...tree.querySelectorAll('input[value]')])]) {
    if (!(input instanceof HTMLInputElement) || !input.defaultValue || !isSecret(input)) continue;
    const own = input.outerHTML;
    html = html.replaceAll(own, () => own.replace(/ value="[^"]*"/, ` value="${MASK}"`));
  }
  return html;
}

/** @param {Element} element */
function fieldValue(element) {
  const role = roleOf(element);
  const value = checkedOf(element, role) ?? valueOf(element, role);
  if (value === undefined) throw new Obstacle('valueless');
  return value && isSecret(element) ? MASK : `${value}`;
}

/** @param {Element} element @param {How} how @returns {string | null} */
function contentOf(element, { format, attribute, hidden }) {
  if (attribute) {
    const value = Element.prototype.getAttribute.call(element, attribute);
    return value && attribute.toLowerCase() === 'value' && isSecret(element) ? MASK : value;
  }
  if (format === 'html') return htmlOf(element);
  if (format === 'value') return fieldValue(element);
  if (!isVisible(element)) {
    if (hidden) return (element.textContent ?? '').trim();
    throw new Obstacle('hidden');
  }
  return format === 'text' ? textOf(element, frame) : markdownOf(element, { frame });
}

/** @param {Element} element @param {How} how */
export function readElement(element, how) {
  const content = contentOf(element, how);
  return content && packed(content);
}

/** @param {How} how */
export function readPage(how) {
  const root = document.documentElement;
  if (!root) return '';
  if (how.format === 'markdown') return packed(markdownOf(mainContent(document), { frame, mainOnly: true }));
  return how.format === 'text' ? packed(textOf(root, frame)) : readElement(root, how);
}

/**
 * One value for each field: that of the first match inside the element, or null.
 * @param {Element} element
 * @param {[name: string, locator: import('./query.js').Locator][]} fields
 * @param {How} how
 */
export function readRow(element, fields, how) {
  const cell = (/** @type {import('./query.js').Locator} */ locator) => {
    const {
      elements: [found],
      visible,
    } = query(locator, element);
    if (!found || (!visible && !how.attribute && how.format !== 'html' && how.format !== 'value')) return null;
    const isField = FIELDS.has(tagOf(found)) && how.format !== 'html';
    return readElement(found, isField ? { ...how, format: 'value' } : how)?.replace(/\0\d+\0/g, '') ?? null;
  };
  return Object.fromEntries(fields.map(([name, locator]) => [name, cell(locator)]));
}
