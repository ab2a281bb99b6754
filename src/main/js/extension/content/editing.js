// Text goes through the browser's own editor. For an extension that fires trusted beforeinput and input events.
import { focusedElement } from '../../page/act/fields.js';
import { filledWithSecret } from '../../page/aria/states.js';
import { closestOf } from '../../page/dom.js';
import { BUBBLING, fire } from './events.js';
import { noteEdit } from './focus.js';

/** What was copied here. The user's clipboard is neither read nor written. */
let clipboard = '';

/** @param {Element | null} element */
export function isEditable(element) {
  return !!element?.matches(':read-write');
}

/** @param {Element | null} element @returns {element is HTMLInputElement | HTMLTextAreaElement} */
export function isTextControl(element) {
  return element instanceof HTMLTextAreaElement || (element instanceof HTMLInputElement && isEditable(element));
}

/** @param {string} command @param {string} [text] */
export function edit(command, text) {
  const target = focusedElement();
  if (!target) return;
  // The page script empties a field that holds a secret when it hears of an edit, and cannot from within another.
  if (closestOf(target, (each) => filledWithSecret.has(each))) {
    const inputType = { undo: 'historyUndo', redo: 'historyRedo' }[command] ?? command;
    if (!fire(target, new InputEvent('beforeinput', { ...BUBBLING, inputType, data: text }))) return;
  }
  noteEdit(target);
  Document.prototype.execCommand.call(document, command, false, text);
}

/** @param {string} text */
export function insert(text) {
  const target = focusedElement() ?? document.body;
  // Only an editor announces text, and the typing guard must hear of any that has nowhere to go.
  if (isEditable(target)) edit('insertText', text);
  else fire(target, new InputEvent('beforeinput', { ...BUBBLING, inputType: 'insertText', data: text }));
}

/** @param {Element} target @param {'copy' | 'cut' | 'paste'} type */
export function useClipboard(target, type) {
  const event = new ClipboardEvent(
    type,
    /** @type {any} */ ({ ...BUBBLING, dataType: 'text/plain', data: type === 'paste' ? clipboard : '' }),
  );
  const proceeds = fire(target, event);
  if (type === 'paste') return void (proceeds && clipboard && insert(clipboard));
  if (!proceeds) return void (clipboard = event.clipboardData?.getData('text/plain') || clipboard);
  if (target.matches('input[type=password]')) return;
  const selected = isTextControl(target)
    ? target.value.slice(target.selectionStart ?? 0, target.selectionEnd ?? undefined)
    : `${getSelection()}`;
  clipboard = selected || clipboard;
  if (selected && type === 'cut' && isEditable(target)) edit('delete');
}

/** @param {Element} target */
export function selectAll(target) {
  if (isTextControl(target)) target.select();
  else getSelection()?.selectAllChildren(isEditable(target) ? target : document.body);
}

/**
 * @param {Element} target
 * @param {string} key an arrow, Home or End
 * @param {{ shiftKey: boolean, ctrlKey: boolean }} held
 */
export function moveCaret(target, key, { shiftKey, ctrlKey }) {
  const forward = /Right|Down|End/.test(key);
  const sideways = /Left|Right/.test(key);
  if (!isTextControl(target)) {
    const far = ctrlKey ? 'documentboundary' : 'lineboundary';
    const unit = sideways ? (ctrlKey ? 'word' : 'character') : key.startsWith('Arrow') ? 'line' : far;
    if (unit !== 'documentboundary')
      return getSelection()?.modify(shiftKey ? 'extend' : 'move', forward ? 'forward' : 'backward', unit);
    return getSelection()?.[shiftKey ? 'extend' : 'collapse'](target, forward ? target.childNodes.length : 0);
  }
  const { value, selectionStart: start, selectionEnd: end, selectionDirection } = target;
  if (start === null || end === null) return;
  const [anchor, caret] = selectionDirection === 'backward' ? [end, start] : [start, end];
  const rest = forward ? value.slice(caret) : [...value.slice(0, caret)].reverse().join('');
  const steps = ctrlKey ? /^\s*\S*/ : /^.?/su;
  const reach = sideways ? steps : ctrlKey ? /^.*/s : key.startsWith('Arrow') ? /^.*\n?/ : /^.*/;
  let to = caret + (forward ? 1 : -1) * (reach.exec(rest)?.[0].length ?? 0);
  if (!shiftKey && sideways && start !== end) to = forward ? end : start;
  const from = shiftKey ? anchor : to;
  target.setSelectionRange(Math.min(from, to), Math.max(from, to), to < from ? 'backward' : 'forward');
}
