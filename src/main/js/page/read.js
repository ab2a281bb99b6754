// Reads content out of elements, in the formats of the `read` tool.
import { roleOf } from './aria/roles.js';
import { checkedOf, isSecret, valueOf } from './aria/states.js';
import { isVisible } from './geometry.js';
import { mainContent } from './markdown/main.js';
import { markdownOf } from './markdown/markdown.js';
import { query } from './query.js';
import { numberOf, Obstacle } from './refs/registry.js';
import { MASK } from './snapshot/describe.js';
import { textOf } from './text.js';
import { treesIn } from './watch.js';

/** @typedef {{ format: 'markdown' | 'text' | 'html' | 'value', attribute?: string }} How */

/** Where the server puts a frame's content. No text of a page holds a zero character. @param {Element} element */
function frame(element) {
  return element.clientWidth > 1 && element.clientHeight > 1 ? `\0${numberOf(element)}\0` : '';
}

/** @param {Element} element */
function htmlOf(element) {
  const trees = treesIn(element);
  const shadowRoots = trees.filter((tree) => tree instanceof ShadowRoot);
  let html = element.outerHTML;
  if (shadowRoots.length) html = `${html.slice(0, html.indexOf('>') + 1)}${element.getHTML({ shadowRoots })}</${element.localName}>`;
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
export function readElement(element, { format, attribute }) {
  if (attribute) {
    const value = element.getAttribute(attribute);
    return value && attribute.toLowerCase() === 'value' && isSecret(element) ? MASK : value;
  }
  if (format === 'html') return htmlOf(element);
  if (format === 'value') return fieldValue(element);
  if (!isVisible(element)) throw new Obstacle('hidden');
  return format === 'text' ? textOf(element, frame) : markdownOf(element, { frame });
}

/** @param {How} how */
export function readPage(how) {
  const root = document.documentElement;
  if (!root) return '';
  if (how.format === 'markdown') return markdownOf(mainContent(document), { frame, mainOnly: true });
  return how.format === 'text' ? textOf(root, frame) : readElement(root, how);
}

/**
 * One value for each field: that of the first match inside the element, or null.
 * @param {Element} element
 * @param {[name: string, locator: import('./query.js').Locator][]} fields
 * @param {How} how
 */
export function readRow(element, fields, how) {
  const cell = (/** @type {import('./query.js').Locator} */ locator) => {
    const { elements: [found], visible } = query(locator, element);
    if (!found || (!visible && !how.attribute && how.format !== 'html' && how.format !== 'value')) return null;
    const isField = found.matches('input, select, textarea') && how.format !== 'html';
    return readElement(found, isField ? { ...how, format: 'value' } : how)?.replace(/\0\d+\0/g, '') ?? null;
  };
  return Object.fromEntries(fields.map(([name, locator]) => [name, cell(locator)]));
}
