// Puts a stored secret into a field, and keeps it from being edited or copied out of there.
import { filledWithSecret } from '../aria/states.js';
import { closestOf, isInside } from '../dom.js';
import { Obstacle } from '../refs/registry.js';
import { contentOf, focus, focusedElement } from './fields.js';

/** Every field that was ever given one. @type {Set<Element>} */
const given = new Set();

/** @param {string} command @param {string} [text] */
const edit = (command, text) => Document.prototype.execCommand.call(document, command, false, text);

const focusedHolder = () => closestOf(focusedElement(), (each) => filledWithSecret.has(each));

/** A secret that is changed a little is no longer recognised, so an edit starts from an empty field. @param {InputEvent} event */
function beforeEdit(event) {
  if (event.inputType.startsWith('history')) {
    if ([...given].some((field) => field.isConnected)) event.preventDefault();
    return;
  }
  const field = focusedHolder();
  if (!field || !(event.isTrusted || 'fromDriver' in event)) return;
  if (/LineBreak|Paragraph/.test(event.inputType)) {
    if (!(field instanceof HTMLInputElement)) event.preventDefault();
    return;
  }
  focus(field, 'all');
  // First, since an extension's edit is announced too, and would come here again.
  filledWithSecret.delete(field);
  edit('delete');
  if (!contentOf(field).trim()) return;
  filledWithSecret.add(field);
  event.preventDefault();
}

/** @param {Event} event */
function beforeCopy(event) {
  const selection = getSelection();
  const selected = (/** @type {Element} */ field) =>
    filledWithSecret.has(field) && field.isConnected && selection?.containsNode(field, true);
  if (focusedHolder() || [...given].some(selected)) event.preventDefault();
}

/**
 * Input from the browser goes to whichever frame has the focus when it arrives. This goes to the field or
 * nowhere: the checks and the edit are one task, in which neither the document nor the focus can change.
 * @param {Element} field
 * @param {string} text
 * @param {string} allowed the origin for which the server gave the text
 */
export function enterSecret(field, text, allowed) {
  if (origin !== allowed) throw new Obstacle('navigated');
  focus(field, 'all');
  const active = focusedElement();
  if (!active || !isInside(active, field)) throw new Obstacle('unfocusable');
  for (const old of given) if (!old.isConnected) given.delete(old);
  given.add(field);
  addEventListener('beforeinput', beforeEdit, true);
  for (const type of ['copy', 'cut', 'dragstart']) addEventListener(type, beforeCopy, true);
  filledWithSecret.delete(field);
  try {
    edit('insertText', text);
  } finally {
    filledWithSecret.add(field);
  }
}
