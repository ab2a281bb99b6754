// Tells what kind of field an element is, and does the parts of filling that input cannot.
import { roleOf } from '../aria/roles.js';
import { checkedOf, filledWithSecret, isSecret, valueOf } from '../aria/states.js';
import { closestOf, isInside, shadowOf, squeeze } from '../dom.js';
import { isInViewport, isVisible } from '../geometry.js';
import { listensForClicks } from '../hooks.js';
import { numberOf, Obstacle } from '../refs/registry.js';
import { optionLabels, quote } from '../snapshot/describe.js';
import { treesIn } from '../watch.js';
import { bringIntoView, isControl, requireUsable } from './aim.js';

/** Inputs whose editor is the browser's own, and takes no typed text. */
const PICKED = new Set(['date', 'time', 'datetime-local', 'month', 'week', 'color', 'range']);
const NOT_TYPED = new Set(['button', 'submit', 'reset', 'image', 'hidden']);
const CHECKED_ROLES = new Set(['checkbox', 'radio', 'switch', 'menuitemcheckbox', 'menuitemradio']);
const SHOWN_OPTIONS = 25;

/** @param {Element} element @returns {element is HTMLInputElement | HTMLTextAreaElement} */
const isTextControl = (element) => element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement;
const isEditable = (/** @type {Element | null} */ element) =>
  element instanceof HTMLElement && element.isContentEditable;

/** A fieldset that holds one set of radio buttons and no other field. @param {Element} element @param {string} role */
function isRadioGroup(element, role) {
  const fields = role === 'group' ? [...element.querySelectorAll('input:not([type=hidden]), select, textarea')] : [];
  const group = fields[0]?.getAttribute('name');
  return (
    fields.length > 1 && fields.every((each) => each.matches('[type=radio]') && each.getAttribute('name') === group)
  );
}

/** The field and the one-character boxes after it, as for a code. @param {Element} field */
function boxesFrom(field) {
  const isBox = (/** @type {Element} */ each) => each instanceof HTMLInputElement && each.maxLength === 1;
  if (!isBox(field)) return [];
  const inputs = [
    ...(closestOf(field, (each) => each.querySelectorAll('input').length > 1)?.querySelectorAll('input') ?? []),
  ];
  const rest = inputs.slice(inputs.indexOf(/** @type {HTMLInputElement} */ (field))).filter(isVisible);
  const end = rest.findIndex((each) => !isBox(each));
  return end < 0 ? rest : rest.slice(0, end);
}

/** @param {Element} element */
function kindOf(element) {
  const role = roleOf(element);
  if (element instanceof HTMLSelectElement) return 'select';
  if (CHECKED_ROLES.has(role) || element.hasAttribute('aria-pressed')) return 'check';
  if (element instanceof HTMLInputElement) {
    if (element.type === 'checkbox' || element.type === 'radio') return 'check';
    if (element.type === 'file') return 'file';
    if (PICKED.has(element.type)) return 'picked';
    if (NOT_TYPED.has(element.type)) return '';
    if (role === 'combobox' && !element.list) return element.readOnly ? 'choice' : 'suggesting';
  }
  if (isTextControl(element) || isEditable(element)) return 'text';
  if (role === 'slider' || role === 'spinbutton') return 'stepped';
  if (isRadioGroup(element, role)) return 'choice';
  const opensList = element.getAttribute('aria-haspopup') === 'listbox';
  return opensList || role === 'combobox' || role === 'listbox' || role === 'radiogroup' ? 'choice' : '';
}

/**
 * The field that an element stands for: itself, what it labels, its editing host, or the one that it wraps.
 * @param {Element} element
 */
function fieldOf(element) {
  if (isEditable(element)) return closestOf(element, (each) => !isEditable(each.parentElement)) ?? element;
  if (kindOf(element)) return element;
  const label = closestOf(element, (each) => each instanceof HTMLLabelElement);
  if (label instanceof HTMLLabelElement && label.control && !element.matches('a, button')) return label.control;
  const inner = treesIn(element).flatMap((tree) => [
    ...tree.querySelectorAll('input, select, textarea, [contenteditable]'),
  ]);
  const fields = inner.filter((each) => kindOf(each) && isVisible(each));
  return fields.length === 1 ? fields[0] : element;
}

/** How the field that an element stands for takes a value; empty if there is none. @param {Element} element */
export const fieldKindOf = (element) => kindOf(fieldOf(element));

/** What the field holds now. Only the server sees it, which masks a secret. @param {Element} field */
export function contentOf(field) {
  const role = roleOf(field);
  const kind = kindOf(field);
  if (kind === 'check') return `${checkedOf(field, role) ?? field.getAttribute('aria-pressed')}`;
  if (kind === 'stepped') return field.getAttribute('aria-valuenow') ?? '';
  if (isTextControl(field)) return field.value;
  if (isEditable(field)) return /** @type {HTMLElement} */ (field).innerText.replace(/\n$/, '');
  return valueOf(field, role) ?? '';
}

/** Throws unless the element is a field that a person could change. @param {Element} element */
export function inspect(element) {
  const field = fieldOf(element);
  const kind = kindOf(field);
  if (!kind) throw new Obstacle('valueless');
  if (kind === 'file') throw new Obstacle('file');
  requireUsable(field, true);
  const locked = () =>
    (kind !== 'choice' && /** @type {HTMLInputElement} */ (field).readOnly === true) || field.ariaReadOnly === 'true';
  // Some pages unlock a field when it gets the focus, to keep autofill out.
  if (locked()) /** @type {HTMLElement} */ (field).focus({ preventScroll: true });
  if (locked()) throw new Obstacle('readonly');
  return {
    field: numberOf(field),
    kind,
    type: field instanceof HTMLInputElement ? field.type : roleOf(field),
    input: field instanceof HTMLInputElement,
    content: contentOf(field),
    secret: isSecret(field),
    stored: filledWithSecret.has(field) && !!contentOf(field),
    origin,
    maxLength: isTextControl(field) && field.type !== 'number' ? field.maxLength : -1,
    boxes: boxesFrom(field).map(numberOf),
    multiple: field instanceof HTMLSelectElement ? field.multiple : field.ariaMultiSelectable === 'true',
    min: field.getAttribute('aria-valuemin'),
    max: field.getAttribute('aria-valuemax'),
  };
}

/** The element that has the focus, inside any shadow root. */
export function focusedElement() {
  let active = document.activeElement;
  for (let inner = active; inner; inner = shadowOf(inner)?.activeElement ?? null) active = inner;
  return active === document.body && !isEditable(active) ? null : active;
}

/** @param {Element} element @param {'all' | 'end' | 'keep'} caret */
export function focus(element, caret) {
  requireUsable(element, true);
  if (!isInViewport(element.getBoundingClientRect())) bringIntoView(element);
  const focusable = closestOf(
    element,
    (each) => each instanceof HTMLElement && (each.tabIndex >= 0 || each.hasAttribute('tabindex')),
  );
  /** @type {HTMLElement} */ (isEditable(element) ? element : (focusable ?? element)).focus({ preventScroll: true });
  const active = focusedElement();
  if (element === document.body && active && !isEditable(element)) /** @type {HTMLElement} */ (active).blur();
  else if (element !== document.body && (!active || !(isInside(active, element) || isInside(element, active))))
    throw new Obstacle('unfocusable');
  if (caret === 'keep') return;
  const selection = getSelection();
  if (!isTextControl(element)) selection?.selectAllChildren(element);
  else element.select();
  if (caret === 'end') collapseToEnd(element, selection);
}

/** The innermost node that a caret at the end is in. @param {Node} node @returns {Node} */
function lastPartOf(node) {
  const last = [...node.childNodes].findLast((child) => child instanceof Element || child.nodeValue?.trim());
  if (last instanceof Text) return last;
  return last instanceof HTMLElement && last.isContentEditable && last.hasChildNodes() ? lastPartOf(last) : node;
}

/** Not every browser can move the selection to a document's end. @param {Element} field @param {Selection | null} selection */
function collapseToEnd(field, selection) {
  selection?.modify('move', 'forward', 'documentboundary');
  if (!isTextControl(field)) {
    if (!selection || selection.isCollapsed) return;
    const end = lastPartOf(field);
    selection.collapse(end, end instanceof Text ? end.length : end.childNodes.length);
  } else if (field.selectionStart !== null) {
    field.setSelectionRange(field.value.length, field.value.length);
  } else if ((`${selection}` || !document.hasFocus()) && field.value) {
    // An email or a number has no selection range, but a new value puts the caret at its end.
    const { value } = field;
    field.value = '';
    field.value = value;
  }
}

/** @param {Element} field */
function announce(field) {
  field.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  field.dispatchEvent(new Event('change', { bubbles: true }));
}

/**
 * Sets a date, colour or range. A value that the browser would alter is refused untried.
 * @param {Element} field
 * @param {string} value
 */
export function pick(field, value) {
  const input = /** @type {HTMLInputElement} */ (field);
  const trial = /** @type {HTMLInputElement} */ (input.cloneNode());
  trial.value = value;
  const understood =
    input.type === 'color'
      ? CSS.supports('color', value)
      : input.type === 'range'
        ? !!value && Number(trial.value) === Number(value)
        : !!trial.value || !value;
  if (!understood) {
    const range = `a number from ${input.min || 0} to ${input.max || 100} in steps of ${input.step || 1}`;
    const forms = {
      date: '2031-07-24',
      time: '14:30',
      'datetime-local': '2031-07-24T14:30',
      month: '2031-07',
      week: '2031-W30',
      color: '#3366cc',
    };
    throw new Obstacle(
      'format',
      input.type === 'range' ? range : `the form ${forms[/** @type {keyof typeof forms} */ (input.type)]}`,
    );
  }
  focus(input, 'keep');
  input.value = value;
  announce(input);
  return trial.value;
}

/**
 * The first way of matching that finds anything decides.
 * @template T
 * @param {T[]} options
 * @param {string} wanted
 * @param {(option: T) => string} labelOf
 * @param {(option: T) => string | null} codeOf
 */
export function matchOption(options, wanted, labelOf, codeOf) {
  const label = squeeze(wanted);
  return (
    options.find((option) => squeeze(labelOf(option)) === label) ??
    options.find((option) => codeOf(option) === wanted) ??
    options.find((option) => squeeze(labelOf(option)).toLowerCase() === label.toLowerCase())
  );
}

/** @param {string} wanted @param {string[]} labels */
export function noSuchOption(wanted, labels) {
  const more = labels.length > SHOWN_OPTIONS ? ` and ${labels.length - SHOWN_OPTIONS} more` : '';
  const known = labels.length ? `; it has ${labels.slice(0, SHOWN_OPTIONS).map(quote).join(', ')}${more}` : '';
  return new Obstacle('no-option', `${quote(wanted)}${known}`);
}

/** @param {Element} field @param {string[]} values */
export function choose(field, values) {
  const select = /** @type {HTMLSelectElement} */ (field);
  const options = [...select.options];
  // A hidden placeholder is how a list is cleared.
  const offered = options.filter((option) => !option.hidden || option.selected || !option.value);
  const match = (/** @type {string} */ value) =>
    matchOption(
      offered,
      value,
      (option) => option.label,
      (option) => option.value,
    );
  // As text, a list for several is "a, b", unless that is one option's label.
  const wanted =
    select.multiple && values.length === 1 && !match(values[0]) ? values[0].split(',').filter(Boolean) : values;
  const chosen = wanted.map((value) => {
    const option = match(value) ?? match(value.trim());
    if (!option) throw noSuchOption(value, optionLabels(select));
    if (option.matches(':disabled')) throw new Obstacle('disabled-option', quote(option.label));
    return option;
  });
  focus(select, 'keep');
  for (const option of options) option.selected = chosen.includes(option);
  const content = contentOf(select);
  announce(select);
  return content;
}

/** The file input that an element is, labels or wraps. @param {Element} element */
export function fileInputOf(element) {
  const input = element instanceof HTMLLabelElement ? element.control : element;
  if (input instanceof HTMLInputElement && input.type === 'file') return input;
  const wrapped = treesIn(element).flatMap((tree) => [...tree.querySelectorAll('input[type=file]')]);
  // Something that reacts to a click may have to prepare for the file, so it gets its click.
  return wrapped.length === 1 && !isControl(element) && !listensForClicks(element) ? wrapped[0] : undefined;
}
