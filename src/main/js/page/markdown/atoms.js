// Elements that are written as a whole rather than by their children: fields, pictures, formulas.
import { labelsOf, nameOf } from '../aria/names.js';
import { isDrawn, shownTextOf } from '../aria/rendering.js';
import { roleOf } from '../aria/roles.js';
import { checkedOf, isSecret, valueOf } from '../aria/states.js';
import { attributeOf, squeeze, tagOf } from '../dom.js';
import { codeSpan, destinationFor, escapeLabel } from './escape.js';

/** A longer address is a signed or encoded one, of no use to a reader. */
const MAX_IMAGE_URL_LENGTH = 200;

const FIELD_TAGS = new Set(['input', 'meter', 'progress', 'select', 'textarea']);
const GAUGE_ROLES = new Set(['meter', 'progressbar', 'slider']);

/**
 * @param {Element} element
 * @param {string} role
 * @returns {string | undefined} Its Markdown; undefined when its children speak for it.
 */
export function atomOf(element, role) {
  const tag = tagOf(element);
  if (tag === 'input' && checkedOf(element, role) !== undefined) return checkMarkOf(element, role);
  if (tag === 'input' && valueOf(element, role) === undefined) return escapeLabel(nameOf(element, role));
  if (FIELD_TAGS.has(tag) || isSecret(element)) return fieldOf(element, role);
  if (tag === 'math:math') return formulaOf(element);
  if (tag === 'img') return role === 'none' ? '' : imageOf(element, role);
  if (role === 'img') return shownTextOf(element) ? undefined : imageOf(element, role);
  return GAUGE_ROLES.has(role) && !shownTextOf(element) ? fieldOf(element, role) : undefined;
}

/**
 * The box of a checkbox or radio button; empty for any other element.
 *
 * @param {Element} element
 * @param {string} role
 * @returns {string}
 */
export function checkMarkOf(element, role) {
  // A styled checkbox is often a label that draws the box of an undisplayed input.
  const control = tagOf(element) === 'label' ? /** @type {HTMLLabelElement} */ (element).control : null;
  if (control && !isDrawn(control)) return checkMarkOf(control, roleOf(control));
  const checked = checkedOf(element, role);
  if (checked === undefined) return '';
  const mark = checked === 'mixed' ? '-' : checked ? 'x' : ' ';
  return role.endsWith('radio') ? `(${mark})` : `[${mark}]`;
}

/**
 * @param {Element} field
 * @param {string} role
 */
function fieldOf(field, role) {
  const value = escapeLabel(squeeze(valueOf(field, role) ?? '')) || '…';
  // A label that is on the page is written where it stands.
  const labelled = labelsOf(field).some(isDrawn) || attributeOf(field, 'aria-labelledby') !== null;
  const name = labelled ? '' : escapeLabel(nameOf(field, role).replace(/:$/, ''));
  return name ? `[${name}: ${value}]` : `[${value}]`;
}

/**
 * @param {Element} image
 * @param {string} role
 */
function imageOf(image, role) {
  const alt = nameOf(image, role);
  if (!alt) return '';
  const source = attributeOf(image, 'src');
  const destination = source ? destinationFor(source, image) : '';
  return `![${escapeLabel(alt)}](${destination.length > MAX_IMAGE_URL_LENGTH ? '' : destination})`;
}

/** @param {Element} math */
function formulaOf(math) {
  const tex = squeeze(
    math.querySelector('annotation[encoding*="tex" i]')?.textContent ?? attributeOf(math, 'alttext') ?? '',
  );
  if (tex) return `$${tex}$`;
  const text = squeeze(shownTextOf(math));
  return text && codeSpan(text);
}
