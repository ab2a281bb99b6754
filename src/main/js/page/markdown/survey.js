// Measures a tree's visible content, and tells the site's furniture from what the page is about.
import { drawnChildrenOf, drawnStyleOf } from '../aria/rendering.js';
import { roleOf } from '../aria/roles.js';
import { attributeOf, isElement, isText, tagOf } from '../dom.js';

/**
 * Totals are of the element and all that is drawn inside it.
 *
 * @typedef {object} Part
 * @property {Element} element
 * @property {string} role
 * @property {Part | null} parent
 * @property {boolean} inLink
 * @property {number} text Characters, not counting white space.
 * @property {number} linked Those of them in links.
 * @property {number} titles First-level headings.
 * @property {number} vital Frames, alerts and main landmarks, which matter whatever their text.
 * @property {boolean} hasCopyright
 */

const FURNITURE_NAME = /(?:^|[\s_-])(?:nav|navbar|navigation|menu|breadcrumbs?|sidebar|footer|masthead)(?:$|[\s_-])/i;
const VITAL_ROLES = new Set(['alert', 'alertdialog', 'iframe', 'main']);

/** More unlinked characters than this are prose, not the captions of a menu. */
const PROSE_LENGTH = 200;

/**
 * @param {Element} root
 * @returns {Part[]} The drawn elements in tree order, so the root's is first.
 */
export function survey(root) {
  /** @type {Part[]} */
  const parts = [];
  /** @type {[Element, Part | null][]} */
  const pending = [[root, null]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [element, parent] = next;
    const style = drawnStyleOf(element);
    if (!style) continue;
    const visible = style.visibility === 'visible';
    const part = newPart(element, parent, visible);
    parts.push(part);
    for (const child of drawnChildrenOf(element, style).reverse()) {
      if (isElement(child)) pending.push([child, part]);
      else if (visible && isText(child)) countText(part, child.data);
    }
  }
  for (const part of parts.toReversed()) {
    if (!part.parent) continue;
    part.parent.text += part.text;
    part.parent.linked += part.linked;
    part.parent.titles += part.titles;
    part.parent.vital += part.vital;
    part.parent.hasCopyright ||= part.hasCopyright;
  }
  return parts;
}

/**
 * @param {Element} element
 * @param {Part | null} parent
 * @param {boolean} visible
 * @returns {Part}
 */
function newPart(element, parent, visible) {
  const role = roleOf(element);
  return {
    element,
    role,
    parent,
    inLink: role === 'link' || (parent?.inLink ?? false),
    text: 0,
    linked: 0,
    titles: Number(visible && tagOf(element) === 'h1'),
    vital: Number(visible && VITAL_ROLES.has(role)),
    hasCopyright: false,
  };
}

/**
 * @param {Part} part
 * @param {string} data
 */
function countText(part, data) {
  const length = data.replace(/\s+/g, '').length;
  part.text += length;
  if (part.inLink) part.linked += length;
  part.hasCopyright ||= /©|copyright/i.test(data);
}

/**
 * The navigation, banner, footer and sidebars inside the surveyed root. Markup alone is not trusted:
 * pages put titles in banners, notes in sidebars and whole articles in an unclosed `nav`.
 *
 * @param {Part[]} parts
 * @returns {Set<Element>}
 */
export function furnitureOf(parts) {
  const [root, ...inner] = parts;
  return new Set(inner.filter((part) => root && isFurniture(part, root)).map((part) => part.element));
}

/**
 * @param {Part} part
 * @param {Part} root
 */
function isFurniture(part, root) {
  if (part.titles > 0 || part.vital > 0) return false;
  const prose = part.text - part.linked;
  const mostlyLinks = part.linked > prose;
  switch (part.role) {
    case 'navigation':
      return mostlyLinks || prose < PROSE_LENGTH;
    case 'banner':
    case 'contentinfo':
      return (
        mostlyLinks || ((part.linked > 0 || part.hasCopyright) && (prose < PROSE_LENGTH || 2 * part.text < root.text))
      );
    case 'complementary':
      return mostlyLinks;
    case 'generic':
    case 'list':
      // A name is weaker evidence than a role: a restaurant's "menu" is its content.
      return (
        (mostlyLinks || part.hasCopyright) &&
        2 * part.text < root.text &&
        prose < 2 * PROSE_LENGTH &&
        hasFurnitureName(part.element)
      );
    default:
      return false;
  }
}

/** @param {Element} element */
function hasFurnitureName(element) {
  return FURNITURE_NAME.test(`${attributeOf(element, 'id') ?? ''} ${attributeOf(element, 'class') ?? ''}`);
}
