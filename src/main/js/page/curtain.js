// Hides secrets for the moment of a screenshot or a print. The server says where in the page's text they are.
import { isSecret } from './aria/states.js';
import { attributeOf, isElement, isText, tagOf, visitInside } from './dom.js';
import { elementNumbered, numberOf } from './refs/registry.js';

/** @typedef {{ text: string, hide: (spans: [from: number, to: number][]) => void }} Piece */

/** @type {Piece[]} */
let pieces = [];
/** @type {Element[]} */
let secretFields = [];
/** @type {(() => void)[]} */
const undo = [];

/** @param {Element} element @param {string} property @param {string} value */
function restyle(element, property, value) {
  const { style } = /** @type {HTMLElement} */ (element);
  const [had, old, priority] = [
    element.hasAttribute('style'),
    style.getPropertyValue(property),
    style.getPropertyPriority(property),
  ];
  style.setProperty(property, value, 'important');
  undo.push(() => {
    style.setProperty(property, old, priority);
    if (!had && !attributeOf(element, 'style')) element.removeAttribute('style');
  });
}

/** A field is styled rather than changed: the page would take a change for the user's. @param {Element} field */
const dot = (field) => restyle(field, '-webkit-text-security', 'disc');

/** @param {string} text @param {() => string | null} read @param {(text: string) => void} write @returns {Piece} */
function rewritten(text, read, write) {
  return {
    text,
    hide(spans) {
      const old = read() ?? '';
      const masked = spans.reduceRight((result, [from, to]) => `${result.slice(0, from)}•••${result.slice(to)}`, text);
      write(masked);
      undo.push(() => read() === masked && write(old));
    },
  };
}

/** @param {Element} element @param {string} name @param {string} [text] */
function attributePiece(element, name, text = attributeOf(element, name) ?? '') {
  return rewritten(
    text,
    () => attributeOf(element, name),
    (value) => element.setAttribute(name, value),
  );
}

/** Whether to look at its children too. @param {Element} element @param {boolean} printing */
function gather(element, printing) {
  if (/^(svg:)?(script|style)$/.test(tagOf(element))) return false;
  // A PDF holds the addresses of links, and the descriptions of pictures.
  if (printing && element instanceof HTMLAnchorElement) pieces.push(attributePiece(element, 'href', element.href));
  for (const name of ['placeholder', 'alt', 'label', ...(printing ? ['aria-label', 'title'] : [])]) {
    if (attributeOf(element, name)) pieces.push(attributePiece(element, name));
  }
  const typed = element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
  if (!typed && !(element instanceof HTMLElement && element.isContentEditable === true)) return true;
  if (isSecret(element)) secretFields.push(element);
  else pieces.push({ text: typed ? element.value : (element.textContent ?? ''), hide: () => dot(element) });
  return false;
}

/** All that a picture could show, as one text. @param {boolean} printing */
export function exposed(printing) {
  openCurtain();
  /** @type {number[]} */
  const frames = [];
  visitInside(document, (node) => {
    if (isText(node))
      pieces.push(
        rewritten(
          node.data,
          () => node.data,
          (text) => (node.data = text),
        ),
      );
    if (!isElement(node)) return false;
    if (/^i?frame$/.test(tagOf(node)) && (printing || node.checkVisibility())) frames.push(numberOf(node));
    return gather(node, printing);
  });
  // A PDF of a page with no title is named after its address.
  if (printing && !document.title)
    pieces.push(
      rewritten(
        location.href,
        () => document.title,
        (text) => (document.title = text),
      ),
    );
  return { text: pieces.map((piece) => piece.text).join('\n'), frames, fields: secretFields.length };
}

/** @param {[from: number, to: number][]} spans in the text that `exposed` gave @param {number[]} frames those to hide whole */
export function drawCurtain(spans, frames) {
  secretFields.forEach(dot);
  for (const frame of frames.map(elementNumbered)) if (frame) restyle(frame, 'opacity', '0');
  let start = 0;
  for (const { text, hide } of pieces) {
    const inside = spans.filter(([from, to]) => text && from < start + text.length && to > start);
    if (inside.length) hide(inside.map(([from, to]) => [Math.max(0, from - start), to - start]));
    start += text.length + 1;
  }
}

export function openCurtain() {
  for (const restore of undo.splice(0).reverse()) restore();
  pieces = [];
  secretFields = [];
}
