// The text that a person sees in an element. Unlike `innerText`, it reaches into shadow roots.
import { isSecret } from './aria/states.js';
import { childrenOf, tagOf } from './dom.js';
import { isPutAway, isTransparent } from './geometry.js';

const UNSEEN = new Set(['script', 'style', 'noscript', 'title', 'svg:script', 'svg:style', 'svg:title', 'svg:desc']);
const FRAMES = new Set(['iframe', 'frame']);
const VALUELESS = new Set(['checkbox', 'radio', 'file', 'image', 'range', 'color']);

/** @param {Element} element */
function shownValue(element) {
  if (element instanceof HTMLSelectElement) {
    return [...element.selectedOptions].map((option) => option.label).join(', ');
  }
  const typed = element instanceof HTMLTextAreaElement || element instanceof HTMLInputElement;
  if (!typed) return undefined;
  return VALUELESS.has(element.type) || isSecret(element) ? '' : element.value;
}

/**
 * @param {Element} root
 * @param {(frame: Element) => string} [frame] What stands for the content of a frame.
 * @param {boolean} [values] Whether what fields hold counts as text.
 */
export function textOf(root, frame, values = true) {
  /** @type {string[]} */
  const parts = [];
  let lineStart = true;
  const write = (/** @type {string} */ text) => {
    if (!text) return;
    parts.push(text);
    lineStart = text.endsWith('\n');
  };
  const endLine = () => lineStart || write('\n');

  /** @param {Element} element */
  function visit(element) {
    const style = getComputedStyle(element);
    const { display } = style;
    const tag = tagOf(element);
    const hidden = display === 'none' || (display !== 'contents' && !Element.prototype.checkVisibility.call(element));
    if (UNSEEN.has(tag) || hidden || isPutAway(element, style) || isTransparent(element, style)) return;
    const block = !/^(inline|contents|table-cell|ruby|math)/.test(display);
    if (block) endLine();
    if (display === 'table-cell' && element.previousElementSibling) write('\t');
    const shown = style.visibility === 'visible';
    const value = shownValue(element);
    if (tag === 'br') write('\n');
    else if (value !== undefined) write(shown && values && value ? ` ${value} ` : '');
    else if (FRAMES.has(tag)) write(shown && frame ? `\n${frame(element)}\n` : '');
    else readChildren(element, style, shown && !(element instanceof HTMLDetailsElement && !element.open));
    if (block) endLine();
  }

  /** @param {Element} element @param {CSSStyleDeclaration} style @param {boolean} shown */
  function readChildren(element, style, shown) {
    for (const child of childrenOf(element)) {
      if (child instanceof Element) visit(child);
      if (!(child instanceof Text) || !shown) continue;
      if (/^(pre|break)/.test(style.whiteSpace)) {
        write(child.data);
      } else {
        const text = child.data.replace(/[ \t\r\n]+/g, ' ');
        write(lineStart || parts.at(-1)?.endsWith(' ') ? text.trimStart() : text);
      }
    }
  }

  visit(root);
  return parts.join('').replace(/ +\n/g, '\n').trim();
}
