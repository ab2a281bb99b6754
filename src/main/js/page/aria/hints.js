// Clues to the purpose of a control that its author left without a name, most telling first.
import { cutTo } from '../discretion.js';
import { attributeOf, isElement, isText, matches, parentOf, squeeze, tagOf, visitInside } from '../dom.js';
import { withoutIconGlyphs } from './alternatives.js';
import { shownTextOf } from './rendering.js';
import { isEditingHost } from './roles.js';

const MAX_HINT_LENGTH = 40;
const MAX_HINT_PARTS = 12;

const TOOLTIP_ATTRIBUTES = [
  'title',
  'data-tooltip',
  'data-tooltip-content',
  'data-tip',
  'data-tippy-content',
  'data-title',
  'data-bs-title',
  'data-original-title',
  'data-bs-original-title',
  'data-label',
  'data-placeholder',
  'tooltip',
  'mattooltip',
];
const IDENTITY_ATTRIBUTES = [
  'name',
  'data-testid',
  'data-test-id',
  'data-test',
  'data-cy',
  'data-qa',
  'id',
  'data-action',
];

const FIELDS = 'input:not([type=hidden]), select, textarea';
const TOGGLES = '[type=checkbox], [type=radio], [role=checkbox], [role=radio], [role=switch]';

const ICON_CLASS =
  /^(?:fa|bi|mdi|ri|ti|ph|bx|la|pi|ion|codicon|octicon|lucide|feather|(?:[a-z]+-?)?icons?)[-_]+(.+)$|^(.+?)[-_]+icon$/i;
/** Icon classes that set a size, weight or motion rather than choose the picture. */
const ICON_MODIFIER = new RegExp(
  '^(?:solid|regular|light|thin|duotone|brands|sharp|outlined?|round(?:ed)?|filled|fw|spin|pulse|inverse|white|only' +
    '|button|btn|wrapper|container|svg|inline|has|with|small|medium|large|sm|md|lg' +
    '|\\d*x?[sl]|(?:w-)?\\d+x?|(?:rotate|flip|pull)-.*)$',
  'i',
);

/** An id made by a framework, such as `:r1:`, `ember412` or a hash. */
const GENERATED_ID = /^[:«_]|:$|\d{3}|^[\da-f-]{8,}$|^(?:radix|headlessui|mui|react-aria)-/i;

/** @param {Element} element */
export function bestHintOf(element) {
  const isField = matches(element, FIELDS) || isEditingHost(element);
  const parts = isField ? [element] : partsOf(element);
  const hint =
    firstOf(parts, (part) =>
      firstOf(TOOLTIP_ATTRIBUTES, (name) => attributeOf(part, name)?.replace(/<\/?[a-z][^<>]*>/gi, ' ')),
    ) ||
    (isField || matches(element, TOGGLES) ? adjacentTextOf(element) : firstOf([element], shownTextOf)) ||
    firstOf(parts, pictureNameOf) ||
    firstOf(IDENTITY_ATTRIBUTES, (name) => unlessGenerated(attributeOf(element, name))) ||
    firstOf([attributeOf(element, 'href') ?? ''], destinationOf);
  const characters = [...hint.slice(0, 2 * MAX_HINT_LENGTH + 2)];
  return characters.length > MAX_HINT_LENGTH
    ? cutTo(
        hint,
        characters
          .slice(0, MAX_HINT_LENGTH - 1)
          .join('')
          .trimEnd(),
      )
    : hint;
}

/**
 * @template T
 * @param {T[]} sources
 * @param {(source: T) => string | null | undefined} read
 */
function firstOf(sources, read) {
  for (const source of sources) {
    const text = squeeze(withoutIconGlyphs(read(source) ?? ''));
    if (text) return text;
  }
  return '';
}

/**
 * The element and its first few descendants.
 *
 * @param {Element} element
 */
function partsOf(element) {
  const parts = [element];
  visitInside(element, (node) => isElement(node) && parts.length < MAX_HINT_PARTS && parts.push(node) > 0);
  return parts;
}

/** @param {Element} part */
function pictureNameOf(part) {
  const tag = tagOf(part);
  if (tag === 'img') return fileStemOf(attributeOf(part, 'src') ?? '') || iconClassOf(part);
  if (tag === 'svg:use') {
    const [file = '', symbol] = (attributeOf(part, 'href') ?? attributeOf(part, 'xlink:href') ?? '').split('#');
    return symbol ? (iconNameIn(symbol) ?? symbol) : fileStemOf(file);
  }
  return (
    attributeOf(part, 'data-icon') ||
    attributeOf(part, 'icon') ||
    (tag.endsWith('-icon') && attributeOf(part, 'name')) ||
    iconClassOf(part)
  );
}

/** @param {Element} part */
function iconClassOf(part) {
  return firstOf(attributeOf(part, 'class')?.split(/\s+/) ?? [], iconNameIn);
}

/** @param {string} word */
function iconNameIn(word) {
  const match = ICON_CLASS.exec(word);
  const name = match?.[1] ?? match?.[2];
  return name && !ICON_MODIFIER.test(name) ? name : undefined;
}

/** @param {string | null} identifier */
function unlessGenerated(identifier) {
  return identifier && !GENERATED_ID.test(identifier) ? identifier : '';
}

/** @param {string} url */
function lastSegmentOf(url) {
  if (/^\s*(?:data|blob|javascript):/i.test(url)) return '';
  const segment =
    url
      .replace(/[?#].*/s, '')
      .split('/')
      .findLast((part) => /[^.]/.test(part)) ?? '';
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment; // A stray percent sign.
  }
}

/** @param {string} url */
function fileStemOf(url) {
  return lastSegmentOf(url).replace(/\..*/s, '');
}

/** @param {string} href */
function destinationOf(href) {
  return href.startsWith('#') ? href.slice(1) : lastSegmentOf(href);
}

/**
 * The text that looks like the field's label: after a checkbox or radio button, before any other.
 *
 * @param {Element} field
 */
function adjacentTextOf(field) {
  /** @type {('nextSibling' | 'previousSibling')[]} */
  const sides = matches(field, TOGGLES) ? ['nextSibling', 'previousSibling'] : ['previousSibling'];
  return firstOf(sides, (side) => textBeside(field, side)).replace(/\s*[:*][\s:*]*$/, '');
}

/**
 * Looks a few nodes to one side, climbing out of wrappers and stopping at another control, whose
 * label any text beyond it would be.
 *
 * @param {Element} field
 * @param {'nextSibling' | 'previousSibling'} side
 */
function textBeside(field, side) {
  /** @type {Node | null} */
  let node = field;
  for (let steps = 0; node && steps < 8; steps++) {
    /** @type {Node | null} */
    const sibling = Reflect.get(Node.prototype, side, node);
    if (!sibling) {
      node = parentOf(node);
      if (node && isElement(node) && matches(node, 'body, fieldset, form, li, tr')) break;
      continue;
    }
    node = sibling;
    const text = labelLikeTextOf(sibling);
    if (text === null) break;
    if (/[\p{L}\p{N}]/u.test(text)) return text;
  }
  return '';
}

/**
 * @param {Node} node
 * @returns {string | null} Null for a control, or for a part of the page too large to be a label.
 */
function labelLikeTextOf(node) {
  if (isText(node)) return node.data;
  if (!isElement(node)) return '';
  const parts = partsOf(node);
  const isLabel =
    parts.length < MAX_HINT_PARTS && !parts.some((part) => matches(part, `${FIELDS}, button`) || isEditingHost(part));
  return isLabel ? shownTextOf(node) : null;
}
