// The extension's part in the page's own realm: the hooks, and what a protocol would do for the other drivers.
// Like the hooks it is linked by a comment node. Where nobody answers on that, the page gets the browser's own ways.
import {} from '../../hooks/main.js';
import { apply, listen, stringify, wrap } from '../../hooks/natives.js';
import { show } from './console.js';

const LEVELS = { log: 'info', info: 'info', debug: 'debug', warn: 'warn', error: 'error', assert: 'error' };
const [parse, NativeFocusEvent, NativeInput] = [JSON.parse, FocusEvent, HTMLInputElement];
const { dispatchEvent: dispatch } = EventTarget.prototype;

/** @param {Comment} carrier */
function takeOver(carrier) {
  /** Gives the answer, or nothing. @param {string} type @param {object} details @param {EventTarget} [subject] */
  const ask = (type, details, subject) => {
    const question = (carrier.data = stringify(details));
    apply(dispatch, carrier, [new NativeFocusEvent(type, { relatedTarget: subject })]);
    return carrier.data === question ? undefined : parse(carrier.data);
  };
  /** @type {(() => void)[]} */
  const undo = [];
  /** @type {typeof wrap} */
  const borrow = (owner, name, around) => {
    const own = /** @type {any} */ (owner);
    const original = own[name];
    wrap(owner, name, around);
    const ours = own[name];
    undo.push(() => own[name] === ours && (own[name] = original));
  };
  listen(carrier, 'bridle-release', () => undo.forEach((each) => each()), { once: true });

  for (const type of ['alert', 'confirm', 'prompt']) {
    borrow(window, type, (original, self, args) => {
      const suggestion = type === 'prompt' ? `${args[1] ?? ''}` : '';
      const answer = ask('bridle-dialog', { type, message: `${args[0] ?? ''}`, suggestion });
      if (!answer) return apply(original, self, args);
      if (type === 'prompt') return answer.accept ? (answer.text ?? suggestion) : null;
      return type === 'confirm' ? answer.accept : undefined;
    });
  }
  for (const [name, level] of Object.entries(LEVELS)) {
    borrow(console, name, (original, self, args) => {
      if (name !== 'assert' || !args[0])
        ask('bridle-log', {
          level,
          type: name,
          values: (name === 'assert' ? args.slice(1) : args).map((value) => show(value)),
        });
      return apply(original, self, args);
    });
  }
  listen(window, 'unhandledrejection', ({ isTrusted, reason }) => {
    if (isTrusted) ask('bridle-log', { level: 'error', values: [`Uncaught ${show(reason)}`], uncaught: true });
  });
  borrow(window, 'open', (original, self, args) => {
    const opened = apply(original, self, args);
    ask('bridle-open', { opened: !!opened, url: `${args[0] ?? ''}`, target: `${args[1] ?? ''}` });
    return opened;
  });
  // An input that is in no document sends no event that the isolated world could hear.
  /** @type {Parameters<typeof wrap>[2]} */
  const choosing = (original, self, args) =>
    self instanceof NativeInput && self.type === 'file' && !self.disabled && ask('bridle-chooser', {}, self)
      ? undefined
      : apply(original, self, args);
  borrow(NativeInput.prototype, 'showPicker', choosing);
  borrow(HTMLElement.prototype, 'click', (original, self, args) =>
    self.isConnected ? apply(original, self, args) : choosing(original, self, args),
  );
  // The browser knows of no pressed pointer, and would throw.
  for (const name of ['setPointerCapture', 'releasePointerCapture', 'hasPointerCapture']) {
    borrow(Element.prototype, name, (original, self, args) => {
      const answer = ask('bridle-capture', { name }, self);
      return answer ? answer.value : apply(original, self, args);
    });
  }
}

listen(
  window,
  'bridle-drive',
  (/** @type {FocusEvent} */ event) => {
    event.stopImmediatePropagation();
    takeOver(/** @type {Comment} */ (event.relatedTarget));
  },
  { capture: true },
);
