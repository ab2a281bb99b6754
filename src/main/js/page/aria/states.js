// The state and value of a control. Native state wins over ARIA attributes, as in the browser.
import { attributeOf, closestOf, isElement, keywordOf, matches, squeeze, tagOf, visitInside } from '../dom.js';
import { MASK, masksText, shownTextOf } from './rendering.js';
import { isEditingHost, roleOf } from './roles.js';

const CHECKABLE_ROLES = new Set(['checkbox', 'menuitemcheckbox', 'menuitemradio', 'radio', 'switch']);
const RANGE_ROLES = new Set(['meter', 'progressbar', 'scrollbar', 'separator', 'slider', 'spinbutton']);
const VALUELESS_TYPES = new Set(['button', 'checkbox', 'hidden', 'image', 'radio', 'reset', 'submit']);
const ANNOUNCED_TYPES = new Set(['color', 'date', 'datetime-local', 'file', 'month', 'time', 'week']);
const POPUP_ROLES = new Set(['dialog', 'grid', 'listbox', 'menu', 'tree']);

/** @type {WeakSet<Element>} A "show password" button changes the type, but not what the field holds. */
const knownSecrets = new WeakSet();
/** @type {WeakSet<Element>} Fields of any type that hold a secret of the server's. */
export const filledWithSecret = new WeakSet();

/**
 * @param {Element} element
 * @returns {HTMLInputElement | null}
 */
function asInput(element) {
  return tagOf(element) === 'input' ? /** @type {HTMLInputElement} */ (element) : null;
}

/**
 * @param {Element} element
 * @param {string} attribute
 */
function isTrue(element, attribute) {
  return keywordOf(element, attribute) === 'true';
}

/**
 * For attributes of which any word but `false` means yes.
 *
 * @param {Element} element
 * @param {string} attribute
 */
function isSet(element, attribute) {
  return !['', 'false', 'undefined', 'null'].includes(keywordOf(element, attribute));
}

/** @param {Element} element */
export function isDisabled(element) {
  // `:disabled` knows the fieldset, legend and optgroup rules, but reaches only form controls.
  if (matches(element, ':disabled, select:disabled *, button:disabled *')) return true;
  return closestOf(element, (ancestor) => isTrue(ancestor, 'aria-disabled')) !== null;
}

/**
 * @param {Element} element
 * @param {string} role
 * @returns {boolean | 'mixed' | undefined} Undefined for what cannot be checked.
 */
export function checkedOf(element, role) {
  const input = asInput(element);
  if (input?.type === 'checkbox') return input.indeterminate ? 'mixed' : input.checked;
  if (input?.type === 'radio') return input.checked;
  const checked = keywordOf(element, 'aria-checked');
  if (!CHECKABLE_ROLES.has(role) && !(checked && (role === 'option' || role === 'treeitem'))) return undefined;
  return checked === 'mixed' && role !== 'switch' && !role.endsWith('radio') ? 'mixed' : checked === 'true';
}

/**
 * Whether what the element holds must never be shown.
 *
 * @param {Element} element
 */
export function isSecret(element) {
  return isPassword(element) || filledWithSecret.has(element);
}

/** @param {Element} element */
function isPassword(element) {
  if (knownSecrets.has(element)) return true;
  const input = asInput(element);
  if (input ? VALUELESS_TYPES.has(input.type) : tagOf(element) !== 'textarea' && !isEditingHost(element)) return false;
  const secret =
    input?.type === 'password' ||
    /(current|new)-password/.test(keywordOf(element, 'autocomplete')) ||
    masksText(getComputedStyle(element));
  if (secret) knownSecrets.add(element);
  return secret;
}

/**
 * The current value as a person sees it, so a secret that is not empty is a fixed row of bullets.
 *
 * @param {Element} element
 * @param {string} role
 * @returns {string | undefined} Undefined for what has no value.
 */
export function valueOf(element, role) {
  const value = (RANGE_ROLES.has(role) && attributeOf(element, 'aria-valuetext')) || plainValueOf(element, role);
  return isSecret(element) && value ? MASK : value;
}

/**
 * @param {Element} element
 * @param {string} role
 * @returns {string | undefined}
 */
function plainValueOf(element, role) {
  switch (tagOf(element)) {
    case 'input': {
      const { type, files, value } = /** @type {HTMLInputElement} */ (element);
      if (type === 'file') return Array.from(files ?? [], (file) => file.name).join(', ');
      return VALUELESS_TYPES.has(type) ? undefined : value;
    }
    case 'textarea':
      return /** @type {HTMLTextAreaElement} */ (element).value;
    case 'select': {
      const { selectedOptions } = /** @type {HTMLSelectElement} */ (element);
      return Array.from(selectedOptions, (option) => squeeze(option.label || option.text)).join(', ');
    }
    case 'progress':
    case 'meter':
      return matches(element, ':indeterminate') ? undefined : String(/** @type {HTMLMeterElement} */ (element).value);
    default:
      return authoredValueOf(element, role);
  }
}

/**
 * @param {Element} element
 * @param {string} role
 */
function authoredValueOf(element, role) {
  if (RANGE_ROLES.has(role)) return attributeOf(element, 'aria-valuenow')?.trim();
  if (role === 'textbox' || role === 'searchbox' || role === 'combobox') return widgetTextOf(element, role);
  if (role === 'listbox') return chosenOptionsOf(element);
  return isEditingHost(element) ? shownTextOf(element) : undefined;
}

/**
 * @param {Element} widget
 * @param {string} role
 */
function widgetTextOf(widget, role) {
  if (isEditingHost(widget)) return shownTextOf(widget);
  // The role is often on a wrapper around the real field and the popup.
  let typed = '';
  const text = shownTextOf(widget, (inner) => {
    if (matches(inner, 'input, select, textarea')) {
      typed ||= valueOf(inner, roleOf(inner)) ?? '';
      return true;
    }
    return POPUP_ROLES.has(roleOf(inner)) || isTrue(inner, 'aria-hidden');
  });
  return typed || (role === 'combobox' ? squeeze(text) || chosenOptionsOf(widget) : text);
}

/** @param {Element} widget */
function chosenOptionsOf(widget) {
  /** @type {string[]} */
  const labels = [];
  visitInside(widget, (node) => {
    if (!isElement(node)) return false;
    if (roleOf(node) !== 'option') return true;
    if (isTrue(node, 'aria-selected')) labels.push(squeeze(attributeOf(node, 'aria-label') || shownTextOf(node)));
    return false;
  });
  return labels.join(', ');
}

/**
 * @param {Element} element
 * @returns {boolean | undefined} Undefined for what does not open.
 */
function expandedOf(element) {
  if (matches(element, 'details > summary:first-of-type')) return matches(element, '[open] > *');
  const expanded = keywordOf(element, 'aria-expanded');
  if (expanded === 'true' || expanded === 'false') return expanded === 'true';
  const popover = tagOf(element) === 'button' ? /** @type {HTMLButtonElement} */ (element).popoverTargetElement : null;
  return popover ? matches(popover, ':popover-open') : undefined;
}

/**
 * Short words for what is true of the element, never including its value.
 *
 * @param {Element} element
 * @param {string} role
 * @returns {string[]}
 */
export function statesOf(element, role) {
  const tag = tagOf(element);
  const isField = tag === 'input' || tag === 'textarea' || tag === 'select';
  const checked = checkedOf(element, role);
  const pressed = role === 'button' ? keywordOf(element, 'aria-pressed') : '';
  const expanded = expandedOf(element);
  const type = asInput(element)?.type ?? '';

  const states = [];
  if (checked === true) states.push('checked');
  if (checked === 'mixed' || pressed === 'mixed') states.push('mixed');
  if (tag === 'option' ? matches(element, ':checked') : isTrue(element, 'aria-selected')) states.push('selected');
  if (pressed === 'true') states.push('pressed');
  if (expanded !== undefined) states.push(expanded ? 'expanded' : 'collapsed');
  if (isDisabled(element)) states.push('disabled');
  if (isTrue(element, 'aria-readonly') || (isField && obeysReadonly(element, type))) states.push('readonly');
  if (isTrue(element, 'aria-required') || (isField && matches(element, ':required'))) states.push('required');
  if (isSet(element, 'aria-invalid') || (isField && matches(element, ':user-invalid'))) states.push('invalid');
  if (isSet(element, 'aria-current')) states.push('current');
  if (isSecret(element)) states.push(isPassword(element) ? 'password' : 'secret');
  if (ANNOUNCED_TYPES.has(type)) states.push(type);
  return states;
}

/**
 * @param {Element} field
 * @param {string} type
 */
function obeysReadonly(field, type) {
  const applies = !VALUELESS_TYPES.has(type) && type !== 'range' && type !== 'color' && type !== 'file';
  return applies && matches(field, ':not(select)[readonly]');
}
