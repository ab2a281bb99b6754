// Firefox tells a new connection nothing of a dialog that is open, but runs its scripts meanwhile.
// So in a browser that outlives connections, each document notes its own. This runs in the page's
// realm, and leaves no global behind.
import { apply, later, listen, stringify, wrap } from '../hooks/natives.js';

const QUESTION = 'bridle-dialog';

export function install() {
  /** @type {(() => object | undefined) | undefined} */
  let open;
  for (const type of ['alert', 'confirm', 'prompt']) {
    wrap(window, type, (original, self, args) => {
      const outer = open;
      open = () => ({ type, message: `${args[0] ?? ''}`, defaultValue: type === 'prompt' ? `${args[1] ?? ''}` : '' });
      try {
        return apply(original, self, args);
      } finally {
        open = outer;
      }
    });
  }
  listen(window, 'beforeunload', (event) => {
    open = () => (event.isTrusted && (event.defaultPrevented || event.returnValue) ? { type: event.type } : undefined);
    // Timers wait for as long as the dialog is open.
    later(() => (open = undefined));
  });
  const answer = (/** @type {FocusEvent} */ event) => {
    event.stopImmediatePropagation();
    /** @type {Comment} */ (event.relatedTarget).data = stringify(open?.() ?? {});
  };
  listen(window, QUESTION, answer, { capture: true });
}

/** The open dialog as JSON, in the protocol's words. It has no type if there is none. */
export function ask() {
  const sheet = new Comment('{}');
  dispatchEvent(new FocusEvent(QUESTION, { relatedTarget: sheet }));
  return sheet.data;
}
