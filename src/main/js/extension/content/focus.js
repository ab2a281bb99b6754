// A tab that its user is not in moves the focus in silence. This tells the page what it would have heard.
import { focusedElement } from '../../page/act/fields.js';
import { parentOf, shadowOf } from '../../page/dom.js';
import { fire } from './events.js';

const TYPED = 'textarea, input:not([type=checkbox], [type=radio], [type=file], [type=range], [type=color])';

/** What the page believes to have the focus. @type {Element | null} */
let believed = null;
/** A field that is owed a `change`, and what it held before. @type {{ field: HTMLInputElement, was: string } | undefined} */
let edited;

/** Call it before an edit. @param {Element} field */
export function noteEdit(field) {
  const input = /** @type {HTMLInputElement} */ (field);
  if (field.matches(TYPED) && edited?.field !== field) edited = { field: input, was: input.value };
}

/** What Enter has announced, and the browser would again. @type {{ field: EventTarget, value: string } | undefined} */
let committed;

/** @param {Event} event */
function onRealChange(event) {
  const field = /** @type {HTMLInputElement} */ (event.composedPath()[0]);
  if (field === edited?.field) edited = undefined;
  else if (field === committed?.field && field.value === committed.value) event.stopImmediatePropagation();
  committed = undefined;
}

/** As Enter does. */
export function commitEdit() {
  const last = edited;
  edited = undefined;
  if (!last || last.field.value === last.was) return;
  committed = { field: last.field, value: last.field.value };
  fire(last.field, new Event('change', { bubbles: true }));
}

/** @param {Element} target @param {string[]} types @param {Element | null} relatedTarget */
function announce(target, [plain, bubbling], relatedTarget) {
  fire(target, new FocusEvent(plain, { composed: true, relatedTarget }));
  fire(target, new FocusEvent(bubbling, { composed: true, bubbles: true, relatedTarget }));
}

/** Tells the page of any move that it has not heard of. */
export function announceFocus() {
  const [left, entered] = [believed, focusedElement()];
  if (left === entered) return;
  believed = entered;
  // The browser itself adds `change`, even to a synthetic blur.
  if (left?.isConnected) announce(left, ['blur', 'focusout'], entered);
  if (edited?.field === left) edited = undefined;
  if (entered && entered === focusedElement() && !entered.matches('iframe, frame'))
    announce(entered, ['focus', 'focusin'], left);
}

/** As a press does: the nearest element that takes the focus gets it, or else nothing has it. @param {Element} pressed */
export function focusFrom(pressed) {
  for (let at = /** @type {Element | null} */ (pressed); at && at !== document.body; at = parentOf(at)) {
    const before = focusedElement();
    if (at === before) return;
    if (at instanceof HTMLLabelElement) continue;
    /** @type {HTMLElement} */ (at).focus?.({ preventScroll: true });
    if (focusedElement() !== before) return;
  }
  if (document.body?.isContentEditable) document.body.focus();
  else /** @type {HTMLElement | null} */ (focusedElement())?.blur();
  announceFocus();
}

/** @param {Element} element @returns {Generator<HTMLElement>} */
function* inTreeOrder(element) {
  yield /** @type {HTMLElement} */ (element);
  const slotted = element instanceof HTMLSlotElement ? element.assignedElements() : [];
  for (const child of slotted.length ? slotted : (shadowOf(element) ?? element).children) yield* inTreeOrder(child);
}

/** @param {HTMLElement} element */
function isTabStop(element) {
  const editingHost = element.isContentEditable && !element.parentElement?.isContentEditable;
  if (!(element.tabIndex >= 0 || (editingHost && !element.hasAttribute('tabindex')))) return false;
  if (element.matches(':disabled, a:not([href], [tabindex])') || element.closest('[inert]')) return false;
  return element.checkVisibility({ visibilityProperty: true });
}

/** Moves the focus as Tab does, within this document. @param {boolean} backwards */
export function tab(backwards) {
  const from = /** @type {HTMLElement | null} */ (focusedElement());
  const rank = (/** @type {HTMLElement} */ each) => (each.tabIndex > 0 ? each.tabIndex : 2 ** 16);
  const stops = [...inTreeOrder(document.documentElement)]
    .filter((each) => each === from || isTabStop(each))
    .sort((a, b) => rank(a) - rank(b));
  if (backwards) stops.reverse();
  for (const next of stops.slice(from ? stops.indexOf(from) + 1 : 0)) {
    if (isPassedOver(next, from)) continue;
    next.focus();
    if (focusedElement() === from) continue;
    if (next instanceof HTMLInputElement && next.matches(TYPED) && next === focusedElement()) next.select();
    return;
  }
  from?.blur();
}

/** The radio buttons that go with this one, itself included. @param {HTMLInputElement} radio */
export function groupOf(radio) {
  const root = /** @type {Document} */ (radio.getRootNode());
  const all = /** @type {HTMLInputElement[]} */ ([...root.querySelectorAll('input[type=radio]')]);
  return radio.name ? all.filter((each) => each.name === radio.name && each.form === radio.form) : [radio];
}

/** A group of radio buttons is one stop. @param {Element} element @param {Element | null} from */
function isPassedOver(element, from) {
  if (!(element instanceof HTMLInputElement) || element.type !== 'radio') return false;
  return groupOf(element).some((other) => other === from || (other.checked && other !== element));
}

export function watchFocus() {
  believed = focusedElement();
  /** @param {string} type @param {(event: Event) => void} listener */
  const onReal = (type, listener) => addEventListener(type, (event) => event.isTrusted && listener(event), true);
  onReal('focus', () => (believed = focusedElement()));
  onReal('blur', () => (believed = focusedElement()));
  onReal('change', onRealChange);
  // This world has its own view of the prototype, so only the page script's calls come here.
  const { focus } = HTMLElement.prototype;
  HTMLElement.prototype.focus = function (options) {
    focus.call(this, options);
    announceFocus();
  };
}
