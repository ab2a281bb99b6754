// A keyboard made of events, and what the browser would do for each key.
import { focusedElement } from '../../page/act/fields.js';
import { edit, insert, isEditable, moveCaret, selectAll, useClipboard } from './editing.js';
import { announceValue, BUBBLING, fire, held, nextTask } from './events.js';
import { commitEdit, groupOf, tab } from './focus.js';
import { identify, shifted } from './layout.js';
import { click } from './links.js';
import { scrollFrom } from './pointer.js';

const LINE_PIXELS = 40;
const BUTTONS = 'button, summary, input:is([type=button], [type=submit], [type=reset], [type=image], [type=file])';
const SUBMITTERS = 'button:not([type=button], [type=reset]), input:is([type=submit], [type=image])';

/** What Space went down on, which it clicks when it comes up. @type {Element | undefined} */
let spaced;

const target = () => focusedElement() ?? document.body ?? document.documentElement;

/** @param {string} type @param {string} key @param {object} [more] */
function send(type, key, more) {
  const { code, keyCode, shiftKey } = identify(key);
  const options = { ...BUBBLING, ...held, shiftKey: held.shiftKey || shiftKey, view: window, key, code, keyCode };
  return fire(target(), new KeyboardEvent(type, { ...options, ...more }));
}

/** @param {Element} element */
function activate(element) {
  click(element, new PointerEvent('click', { ...BUBBLING, ...held, view: window, pointerId: -1 }));
}

/** @param {HTMLFormElement} form */
function submitImplicitly(form) {
  const root = /** @type {Document} */ (form.getRootNode());
  const own = (/** @type {string} */ selector) =>
    [...root.querySelectorAll(selector)].filter((each) => /** @type {HTMLInputElement} */ (each).form === form);
  const [button] = own(SUBMITTERS);
  if (button && !button.matches(':disabled')) activate(button);
  else if (!button && own('input:read-write').length <= 1) HTMLFormElement.prototype.requestSubmit.call(form);
}

/** @param {Element} element */
function enter(element) {
  if (element instanceof HTMLTextAreaElement) return edit('insertLineBreak');
  if (element.matches(`${BUTTONS}, a[href], area[href]`)) return activate(element);
  if (element instanceof HTMLInputElement) {
    commitEdit();
    if (element.form) submitImplicitly(element.form);
  } else if (isEditable(element)) {
    edit(held.shiftKey ? 'insertLineBreak' : 'insertParagraph');
  }
}

function escape() {
  const top = [...document.querySelectorAll('dialog:modal, :popover-open:not([popover=manual])')].at(-1);
  if (top instanceof HTMLDialogElement && top.open) {
    if (fire(top, new Event('cancel', { cancelable: true }))) top.close();
  } else {
    /** @type {HTMLElement | undefined} */ (top)?.hidePopover();
  }
}

/** @param {HTMLSelectElement} select @param {(options: HTMLOptionElement[], at: number) => HTMLOptionElement | undefined} find */
function pick(select, find) {
  const options = [...select.options].filter((option) => !option.matches(':disabled') && !option.hidden);
  const next = find(options, options.indexOf(select.selectedOptions[0]));
  if (!next || next.selected) return;
  select.selectedIndex = next.index;
  announceValue(select);
}

/** @param {Element} element @param {string} key an arrow, Home, End, PageUp or PageDown */
function go(element, key) {
  const way = /Right|Down|End/.test(key) ? 1 : -1;
  const isArrow = key.startsWith('Arrow');
  const input = element instanceof HTMLInputElement ? element : undefined;
  if (element instanceof HTMLSelectElement) {
    pick(element, (options, at) => (isArrow ? options[at + way] : options.at(way > 0 ? -1 : 0)));
  } else if (input?.type === 'radio' && isArrow) {
    const group = groupOf(input).filter((each) => !each.disabled);
    const next = group.at((group.indexOf(input) + way) % group.length);
    next?.focus();
    if (next) activate(next);
  } else if (
    input?.type === 'range' ||
    (input?.type === 'number' && !input.readOnly && /ArrowUp|ArrowDown/.test(key))
  ) {
    const before = input.value;
    const sign = /Up|Right/.test(key) ? 1 : -1;
    if (/Home|End/.test(key)) input.value = way > 0 ? input.max || '100' : input.min || '0';
    else if (input.step === 'any') input.value = `${+before + sign}`;
    else input.stepUp(sign * (isArrow ? 1 : 10));
    if (input.value !== before) announceValue(input);
  } else if (isEditable(element) && !key.startsWith('Page')) {
    moveCaret(element, key, held);
  } else {
    const distance = way * (isArrow ? LINE_PIXELS : key.startsWith('Page') ? 0.9 * innerHeight : 1e7);
    if (/Left|Right/.test(key)) scrollFrom(element, distance, 0);
    else scrollFrom(element, 0, distance);
  }
}

/** @param {Element} element @param {string} key */
function shortcut(element, key) {
  if (key === 'a') selectAll(element);
  else if (key === 'c' || key === 'x') useClipboard(element, key === 'c' ? 'copy' : 'cut');
  else if (key === 'v') useClipboard(element, 'paste');
  else if (key === 'z' || key === 'y') edit(key === 'y' || held.shiftKey ? 'redo' : 'undo');
}

/** @param {Element} element @param {string} character */
function type(element, character) {
  if (isEditable(element)) {
    insert(character);
  } else if (character === ' ' && element.matches(`${BUTTONS}, input:is([type=checkbox], [type=radio])`)) {
    spaced = element;
  } else if (element instanceof HTMLSelectElement) {
    const starts = (/** @type {HTMLOptionElement} */ each) =>
      each.label.toLowerCase().startsWith(character.toLowerCase());
    pick(element, (options, at) => [...options.slice(at + 1), ...options].find(starts));
  } else if (character === ' ') {
    go(element, held.shiftKey ? 'PageUp' : 'PageDown');
  }
}

/** @param {{ key: string }} step */
export async function keyDown(step) {
  const key = held.shiftKey ? shifted(step.key) : step.key;
  if (!send('keydown', key)) return;
  await nextTask();
  const isCharacter = [...key].length === 1;
  const commands = held.ctrlKey || held.metaKey;
  if ((isCharacter && !commands && !held.altKey) || key === 'Enter') {
    const charCode = isCharacter ? key.codePointAt(0) : 13;
    if (!send('keypress', key, { charCode, keyCode: charCode })) return;
  }
  const element = target();
  if (isCharacter && commands) shortcut(element, key.toLowerCase());
  else if (isCharacter && !held.altKey) type(element, key);
  else if (key === 'Enter') enter(element);
  else if (key === 'Tab' && !commands) tab(held.shiftKey);
  else if (key === 'Escape') escape();
  else if (/^(Arrow|Page|Home$|End$)/.test(key)) go(element, key);
  else if ((key === 'Backspace' || key === 'Delete') && isEditable(element)) {
    const forward = key === 'Delete';
    if (held.ctrlKey) moveCaret(element, forward ? 'ArrowRight' : 'ArrowLeft', { ctrlKey: true, shiftKey: true });
    edit(forward ? 'forwardDelete' : 'delete');
  }
}

/** @param {{ key: string }} step */
export function keyUp({ key }) {
  const proceeds = send('keyup', held.shiftKey ? shifted(key) : key);
  if (key !== ' ') return;
  if (proceeds && spaced === target()) activate(spaced);
  spaced = undefined;
}
