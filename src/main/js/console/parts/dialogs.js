import { useTask } from '../lib/hooks.js';
import { el, h, tag, useEffect, useId, useLayoutEffect, useRef } from '../lib/preact.js';
import { Signal } from '../lib/signal.js';
import { button, iconButton, problem } from './basics.js';
import { submitted } from './forms.js';

/** @import { Child } from '../lib/preact.js' */

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {Child} body its words, or its fields
 * @property {string} verb the button that goes ahead
 * @property {(values: Record<string, string>) => unknown} act the dialog stays, and says why, if this fails
 * @property {boolean} [danger]
 * @property {string} [look]
 */

const TOAST_MS = 5000;

const question = new Signal(/** @type {Question | null} */ (null));
const news = new Signal({ text: '' });

/** @param {Question} asked */
export function ask(asked) {
  question.set(asked);
}

/** @param {string} text what has just been done */
export function toast(text) {
  news.set({ text });
}

/** Where questions and toasts appear. A page has one. */
export function Overlays() {
  const asked = question.use();
  const told = news.use();
  useEffect(() => {
    const timer = setTimeout(() => told.text && toast(''), TOAST_MS);
    return () => clearTimeout(timer);
  }, [told]);
  useEffect(() => () => question.set(null), []);
  return [asked && h(Asking, asked), el('div.toasts', { role: 'status' }, told.text && tag('p', told.text))];
}

/**
 * A modal dialog, open for as long as it is drawn.
 *
 * @param {{title: Child, body: Child, close: () => void, tools?: Child, look?: string, onKeyDown?: (event: KeyboardEvent) => void}} props
 */
export function Dialog({ title, body, close, tools, look, onKeyDown }) {
  const id = useId();
  const ref = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => {
    const dialog = /** @type {HTMLDialogElement} */ (ref.current);
    dialog.showModal();
    /** @type {HTMLElement | null} */ (dialog.querySelector('input, select, textarea'))?.focus();
    // Closing it, unlike removing it, gives the focus back.
    return () => dialog.close();
  }, []);
  return el(
    'dialog',
    { ref, class: look, 'aria-labelledby': id, onCancel: close, onKeyDown },
    tag(
      'div.stack',
      tag('div.row.head', el('h2.fill', { id }, title), tools, iconButton('close', 'Close', close)),
      body,
    ),
  );
}

/** @param {Question} props */
function Asking({ title, body, verb, act, danger, look }) {
  const task = useTask();
  const close = () => question.set(null);
  const onSubmit = submitted((values) =>
    task.run(async () => {
      await act(values);
      close();
    }),
  );
  const form = el(
    'form.stack',
    { onSubmit },
    typeof body === 'string' ? tag('p.quiet', body) : body,
    tag(
      'div.stack.foot',
      problem(task.error),
      tag(
        'div.row.last',
        button('Cancel', close),
        button(verb, null, { look: danger ? 'danger' : 'primary', busy: task.busy }),
      ),
    ),
  );
  return h(Dialog, { title, close, look, body: form });
}
