// This world's end of the link to `realm/main.js`, and what else it hears of the page for the server.
import { nextTask } from './events.js';
import { isDriven, post } from './line.js';
import { capture } from './pointer.js';

/** @type {Comment | undefined} */
let carrier;
/** The input whose chooser the page asked for last. @type {{ input?: HTMLInputElement }} */
export const chooser = {};

/** Messages still arrive while a dialog blocks the page, and must wait for this. @type {{ until?: Promise<unknown> }} */
export const blocked = {};

/** What a person does in a driven tab is theirs to answer. Synthetic input never counts as that. */
const isBridles = () => isDriven() && !navigator.userActivation.isActive;

/** @param {HTMLInputElement} input */
function choose(input) {
  chooser.input = input;
  post({ event: 'chooser' });
  return {};
}

/** Blocks until the background page has the answer: see its `dialogs.js`. @param {string} url @param {any} dialog */
function awaitAnswer(url, { type, message, suggestion }) {
  const request = new XMLHttpRequest();
  const { promise, resolve } = Promise.withResolvers();
  blocked.until = promise;
  const ticket = `${Math.random()}`;
  post({ request: 'dialog', ticket, type, message, suggestion });
  try {
    request.open('GET', `${url}?${ticket}`, false);
    request.send();
    const answer = JSON.parse(request.responseText);
    return 'accept' in answer ? answer : undefined;
  } catch {
    return undefined;
  } finally {
    nextTask().then(resolve);
  }
}

/** @param {string} dialogUrl */
export function linkRealm(dialogUrl) {
  if (carrier) return;
  const own = (carrier = new Comment());
  /** @type {Record<string, (details: any, subject: any) => object | void | false>} */
  const answers = {
    dialog: (dialog) => isBridles() && awaitAnswer(dialogUrl, dialog),
    log: ({ level, type, values, uncaught }) => post({ event: 'log', level, type, values, uncaught }),
    open: ({ opened, target }) =>
      void (isBridles() && !/^_(self|top|parent)$/.test(target) && post({ event: opened ? 'popup' : 'popupBlocked' })),
    chooser: (_, input) => isBridles() && choose(input),
    capture: ({ name }, element) => capture(name, element),
  };
  for (const [name, answer] of Object.entries(answers)) {
    own.addEventListener(`bridle-${name}`, (event) => {
      const given = answer(JSON.parse(own.data), /** @type {FocusEvent} */ (event).relatedTarget);
      // With a space, so that it differs from the question.
      if (given) own.data = ` ${JSON.stringify(given)}`;
    });
  }
  dispatchEvent(new FocusEvent('bridle-drive', { relatedTarget: own }));
}

/** Gives the page the browser's own functions back. */
export function unlinkRealm() {
  carrier?.dispatchEvent(new Event('bridle-release'));
  carrier = undefined;
}

export function watchPage() {
  addEventListener('error', (event) => {
    if (!event.isTrusted || !(event instanceof ErrorEvent)) return;
    const text = `Uncaught ${event.message.replace(/^uncaught exception: /, '')}`;
    post({ event: 'log', level: 'error', values: [text], source: `${event.filename}:${event.lineno}`, uncaught: true });
  });
  addEventListener(
    'click',
    (event) => {
      const [input] = event.composedPath();
      if (!(input instanceof HTMLInputElement) || input.type !== 'file' || !isBridles()) return;
      queueMicrotask(() => event.defaultPrevented || choose(input));
    },
    true,
  );
  for (const type of ['mousedown', 'keydown'])
    addEventListener(type, (event) => event.isTrusted && post({ request: 'usedByPerson' }), true);
  // Firefox does not tell the background page of a document whose loading was stopped.
  document.addEventListener('readystatechange', () => {
    if (document.readyState === 'complete' && document.URL !== 'about:blank')
      nextTask().then(() => post({ event: 'loading', stage: 'LOADED' }));
  });
  // The background page hears of a navigation only later than of this document's next answer.
  addEventListener('beforeunload', (event) => event.isTrusted && post({ event: 'loading', stage: 'REQUESTED' }), true);
}
