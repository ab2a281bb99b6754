// Finds what a page is about. Every doubt is settled in favour of the larger element.
import { closestOf, isInside, keywordOf, matches, treeOf } from '../dom.js';
import { furnitureOf, survey } from './survey.js';

/** @typedef {import('./survey.js').Part} Part */

/** The share of the page's text, furniture aside, that an article needs to stand for the page. */
const ARTICLE_SHARE = 0.8;
/** A block that nothing marks as the content needs nearly all. */
const UNMARKED_SHARE = 0.95;
/** A main landmark with less, and with only a word or two, is a placeholder or a skip link's target. */
const LANDMARK_SHARE = 0.05;
const PLACEHOLDER_LENGTH = 20;

/** What an unmarked block may not leave outside, however short. */
const SUBSTANTIAL_ROLES = new Set([
  'button',
  'checkbox',
  'combobox',
  'figure',
  'heading',
  'listbox',
  'paragraph',
  'radio',
  'status',
  'table',
  'textbox',
]);

/**
 * An open modal dialog, else the main landmark, else a dominant article, else the block that holds
 * nearly all the text, else the body.
 *
 * @param {Document} document
 * @returns {Element}
 */
export function mainContent(document) {
  const page = document.body ?? document.documentElement;
  const parts = survey(page);
  const modal = parts.findLast(isOpenModal);
  if (modal) return modal.element;

  const furniture = furnitureOf(parts);
  const content = contentOf(parts, furniture);
  return landmarkOf(content) ?? articleOf(content) ?? densestOf(content) ?? page;
}

/** @param {Part} part */
function isOpenModal({ element, role, text, vital }) {
  if (role !== 'dialog' && role !== 'alertdialog') return false;
  const isNative = matches(element, ':modal');
  if (!isNative && (keywordOf(element, 'aria-modal') !== 'true' || text + vital === 0)) return false;
  // Closed dialogs are often only faded out or moved away, and an open one may be under another.
  if (!isNative && !Element.prototype.checkVisibility.call(element, { opacityProperty: true })) return false;
  const box = Element.prototype.getBoundingClientRect.call(element);
  const x = (Math.max(box.left, 0) + Math.min(box.right, innerWidth)) / 2;
  const y = (Math.max(box.top, 0) + Math.min(box.bottom, innerHeight)) / 2;
  const hit = treeOf(element)?.elementFromPoint(x, y);
  return hit ? isInside(hit, element) : false;
}

/**
 * The parts outside the furniture, in tree order, each with what it holds of the rest.
 *
 * @typedef {Map<Part, { text: number, prose: number, substance: number }>} Content
 *
 * @param {Part[]} parts
 * @param {Set<Element>} furniture
 * @returns {Content}
 */
function contentOf(parts, furniture) {
  /** @type {Content} */
  const content = new Map();
  for (const part of parts) {
    if (furniture.has(part.element) || (part.parent && !content.has(part.parent))) continue;
    content.set(part, {
      text: part.text,
      prose: part.text - part.linked,
      substance: Number(SUBSTANTIAL_ROLES.has(part.role)),
    });
  }
  for (const part of parts.toReversed()) {
    const outer = part.parent && content.get(part.parent);
    if (!outer) continue;
    const own = content.get(part);
    outer.text -= part.text - (own?.text ?? 0);
    outer.prose -= part.text - part.linked - (own?.prose ?? 0);
    outer.substance += own?.substance ?? 0;
  }
  return content;
}

/**
 * @param {Content} content
 * @param {(part: Part) => boolean} predicate
 * @param {number} share Of the page's text, which each must hold.
 */
function partsHolding(content, predicate, share) {
  const [whole] = content.values();
  return [...content]
    .filter(([part, { text }]) => predicate(part) && text >= share * (whole?.text ?? 0))
    .map(([part]) => part);
}

/** @param {Content} content */
function landmarkOf(content) {
  const [whole] = content.values();
  const landmarks = partsHolding(content, (part) => part.role === 'main', 0);
  const text = landmarks.reduce((sum, part) => sum + part.text, 0);
  const holdsFrame = landmarks.some((part) => part.vital > 1);
  if (!holdsFrame && text <= Math.min(LANDMARK_SHARE * (whole?.text ?? 0), PLACEHOLDER_LENGTH)) return null;
  return closestOf(landmarks[0]?.element ?? null, (outer) => landmarks.every((part) => isInside(part.element, outer)));
}

/**
 * Whether choosing the part would leave no title, frame or alert behind.
 *
 * @param {Part} part
 * @param {Content} content
 */
function holdsEssentials(part, content) {
  const [page] = content.keys();
  return part.text > 0 && part.vital === page?.vital && (part.titles > 0 || page.titles === 0);
}

/** @param {Content} content */
function articleOf(content) {
  const articles = partsHolding(content, (part) => part.role === 'article', ARTICLE_SHARE);
  // One of several articles side by side is an entry in a list, however long.
  const all = partsHolding(content, (part) => part.role === 'article', 0);
  return articles.find(
    (part) => holdsEssentials(part, content) && all.every((other) => isInside(other.element, part.element)),
  )?.element;
}

/** @param {Content} content */
function densestOf(content) {
  const [whole] = content.values();
  const blocks = partsHolding(content, (part) => matches(part.element, 'div, section, form'), UNMARKED_SHARE);
  return blocks.findLast(
    (part) =>
      holdsEssentials(part, content) &&
      content.get(part)?.substance === whole?.substance &&
      // Unlinked text outside it could be a price or a status.
      content.get(part)?.prose === whole?.prose &&
      !closestOf(part.element, (outer) => matches(outer, 'pre, table, ul, ol, dl, blockquote, a')),
  )?.element;
}
