// Words one element: its role and name, which stand before its ref, and its state, which follows.
import { hintOf, nameOf } from '../aria/names.js';
import { roleOf } from '../aria/roles.js';
import { isSecret, statesOf, valueOf } from '../aria/states.js';
import { cutTo } from '../discretion.js';
import { squeeze } from '../dom.js';
import { textOf } from '../text.js';
import { CONTROLS, FIELDS } from './kinds.js';

const LONGEST_NAME = 200;
const SHORTENED_NAME = 80;
const LONGEST_VALUE = 200;
const SHOWN_OPTIONS = 12;
export const MASK = '••••';

/** The names that clickables were last printed with. @type {WeakMap<Element, string>} */
export const clickableNames = new WeakMap();

/** As in JSON, and so that no name can end early and pose as a ref. @param {string} text */
export function quote(text) {
  return JSON.stringify(text).replaceAll('" @', '" \\u0040');
}

/** @param {string} text @param {number} longest @param {number} [kept] */
export function shorten(text, longest, kept = longest) {
  return text.length > longest ? cutTo(text, text.slice(0, kept).trimEnd()) : text;
}

/** The name that a snapshot prints. @param {Element} element @param {string} role */
export function printedName(element, role) {
  return shorten(nameOf(element, role) || (CONTROLS.has(role) ? hintOf(element) : ''), LONGEST_NAME, SHORTENED_NAME);
}

/** @param {string} role @param {string} name */
export function headOf(role, name) {
  return name ? `${role} ${quote(name)}` : role;
}

/** Any element, in a few words. @param {Element} element */
export function describe(element) {
  if (clickableNames.has(element)) return headOf('clickable', shorten(clickableNames.get(element) ?? '', 60));
  const role = roleOf(element);
  const name = printedName(element, role) || squeeze(textOf(element)) || hintOf(element);
  return headOf(role === 'generic' || role === 'none' ? element.localName : role, shorten(name, 60));
}

/** @param {Element} element @param {string} role @param {boolean} [allOptions] */
export function stateOf(element, role, allOptions = false) {
  const states = statesOf(element, role);
  if (!FIELDS.has(role)) {
    if (element instanceof HTMLInputElement && element.files?.length)
      states.push(`value=${quote(valueOf(element, role) ?? '')}`);
    return states.join(' ');
  }
  const value = role === 'checkbox' || role === 'radio' || role === 'switch' ? '' : valueOf(element, role);
  if (value) states.push(`value=${quote(isSecret(element) ? MASK : shorten(value, LONGEST_VALUE))}`);
  if (element instanceof HTMLSelectElement) {
    const labels = optionLabels(element);
    const shown = allOptions ? labels : labels.slice(0, SHOWN_OPTIONS);
    const more = labels.length > shown.length ? ` and ${labels.length - shown.length} more` : '';
    states.push(`options=[${shown.map(quote).join(',')}]${more}`);
  }
  return states.join(' ');
}

/** @param {HTMLSelectElement} select */
export function optionLabels(select) {
  return [...select.options]
    .filter((option) => !option.hidden && !option.matches(':disabled'))
    .map((option) => squeeze(option.label));
}
