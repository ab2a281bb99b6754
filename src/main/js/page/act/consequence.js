// Tells what a click or a key would set off, as far as the page's markup shows. The server decides what to ask.
import { hintOf, nameOf } from '../aria/names.js';
import { roleOf } from '../aria/roles.js';
import { attributeOf, closestOf, isInside, keywordOf, parentOf, squeeze } from '../dom.js';
import { listensForClicks } from '../hooks.js';
import { textOf } from '../text.js';
import { isControl } from './aim.js';

/**
 * `effect` is what the input does whatever the element is called. `words` are what it is called.
 * @typedef {{ element: Element, effect?: 'submits' | 'sends' | 'deletes', words?: string[] }} Consequence
 */

/** A click on these only prepares something. */
const PREPARING = new Set(['textbox', 'searchbox', 'combobox', 'spinbutton', 'slider', 'checkbox', 'radio']);
const BUTTONS = 'button, input[type=submit], input[type=button], [role=button]';
/** Longer text is no caption, but a part of the page that happens to listen for clicks. */
const LONGEST_CAPTION = 100;
const COMPOSER_DEPTH = 4;

/** @param {Element} element */
function formOf(element) {
  const own = /** @type {HTMLInputElement} */ (element).form;
  const form =
    own instanceof HTMLFormElement ? own : closestOf(element, (each) => parentOf(each) instanceof HTMLFormElement);
  const found = form instanceof HTMLFormElement ? form : form && parentOf(form);
  return found && (keywordOf(element, 'formmethod') || keywordOf(found, 'method')) !== 'dialog' ? found : null;
}

/** @param {Element} element */
function submits(element) {
  const native = element instanceof HTMLButtonElement || element instanceof HTMLInputElement;
  return ['submit', 'image'].includes(native ? element.type : keywordOf(element, 'type')) && !!formOf(element);
}

/** What a person reads on it, and what a screen reader does. @param {Element} element */
function wordsOf(element) {
  const text = squeeze(textOf(element));
  const own = isControl(element) || (text.length <= LONGEST_CAPTION && !element.querySelector(`${BUTTONS}, a[href]`));
  const name = nameOf(element);
  return [
    name,
    own ? text : '',
    attributeOf(element, 'title') ?? '',
    /\p{L}{2}/u.test(name + text) ? '' : hintOf(element),
  ];
}

/** @param {Element} hit the innermost element under the pointer @returns {Consequence} */
export function ofClick(hit) {
  const nearest = closestOf(hit, (each) => isControl(each) || each instanceof HTMLLabelElement);
  const control = (nearest instanceof HTMLLabelElement && nearest.control) || nearest;
  const submitter = closestOf(control ?? hit, submits);
  if (submitter) return { element: submitter, effect: 'submits' };
  const listener = closestOf(hit, listensForClicks);
  const inner = listener && (!control || isInside(listener, control)) ? listener : null;
  if (control && PREPARING.has(roleOf(control))) return { element: control };
  const involved = new Set([control, nearest, inner, control ? null : hit].filter((each) => !!each));
  return { element: control ?? inner ?? hit, words: [...involved].flatMap(wordsOf) };
}

/** Enter makes a new line, unless this is a chat's box, which is known by its button. @param {Element} field */
function composerWords(field) {
  let around = parentOf(field);
  for (let depth = 1; around && depth <= COMPOSER_DEPTH; depth++, around = parentOf(around)) {
    const buttons = [...Element.prototype.querySelectorAll.call(around, BUTTONS)];
    if (buttons.length) return buttons.flatMap(wordsOf).filter((words) => !/\bsubmit\b/i.test(words));
  }
  return [];
}

/**
 * @param {Element} focused
 * @param {string} key
 * @param {string[]} modifiers
 * @returns {Consequence}
 */
export function ofKey(focused, key, modifiers) {
  if (modifiers.includes('Alt') && key.length === 1) {
    const bound = [...document.querySelectorAll('[accesskey]')].find(
      (each) => keywordOf(each, 'accesskey') === key.toLowerCase(),
    );
    if (bound) return ofClick(bound);
  }
  const lines =
    focused instanceof HTMLTextAreaElement || (focused instanceof HTMLElement && focused.isContentEditable === true);
  const field =
    (focused instanceof HTMLInputElement && !/^(button|submit|image|reset|file)$/.test(focused.type)) ||
    focused instanceof HTMLSelectElement;
  if (key === 'Delete') return { element: focused, effect: lines || field ? undefined : 'deletes' };
  if (key !== 'Enter' && key !== ' ') return { element: focused };
  if (!lines && !field) return focused === document.body ? { element: focused } : ofClick(focused);
  if (key === ' ' || (lines && modifiers.includes('Shift'))) return { element: focused };
  if (field) return { element: focused, effect: formOf(focused) ? 'submits' : 'sends' };
  if (modifiers.length) return { element: focused, effect: 'sends' };
  return {
    element: focused,
    words: [nameOf(focused), attributeOf(focused, 'placeholder') ?? '', ...composerWords(focused)],
  };
}
