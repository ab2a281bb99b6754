// The extension's part in each document's isolated world: the page script, and the operations that a driver needs.
import { focusedElement } from '../../page/act/fields.js';
import { adopt } from '../../page/hooks.js';
import { install } from '../../page/main.js';
import { elementNumbered } from '../../page/refs/registry.js';
import { api, plainError, Refusal } from '../api.js';
import { insert } from './editing.js';
import { announceValue, held, nextTask } from './events.js';
import { announceFocus, noteEdit, watchFocus } from './focus.js';
import { keyDown, keyUp } from './keys.js';
import { connect, hangUp, isDriven, keepTimeWhenHidden, post } from './line.js';
import { down, hover, move, up, wheel } from './pointer.js';
import { blocked, chooser, linkRealm, unlinkRealm, watchPage } from './realm.js';

/** Apart from custom elements, only these can have a shadow root of the page's. */
const HOSTS = /-|^(article|aside|blockquote|body|div|footer|h[1-6]|header|main|nav|p|section|span)$/;

const world = /** @type {any} */ (globalThis);

/** @type {Record<string, (step: any) => unknown>} */
const STEPS = { move, down, up, wheel, keyDown, keyUp, insert: ({ text }) => insert(text), leave: () => hover(null) };

/** @param {number} number */
function element(number) {
  const found = elementNumbered(number);
  if (!found) throw new Refusal('DOCUMENT_GONE');
  return found;
}

/** @param {Element | null | undefined} iframe @returns {number | undefined} */
function frameIn(iframe) {
  const id = iframe?.matches('iframe, frame, object, embed') ? api.runtime.getFrameId(iframe) : -1;
  return id < 0 ? undefined : id;
}

/** @param {Document | ShadowRoot} tree */
function adoptRootsIn(tree) {
  for (const host of tree.querySelectorAll('*')) {
    const root = HOSTS.test(host.localName) && /** @type {any} */ (host).openOrClosedShadowRoot;
    if (!root) continue;
    adopt(root);
    adoptRootsIn(root);
  }
}

/** @type {Record<string, (args: any) => unknown>} */
const OPERATIONS = {
  call({ method, args }) {
    if (method !== 'place') announceFocus();
    if (method === 'enterSecret') noteEdit(element(args.element));
    return world.bridle.call(method, args);
  },

  /** The window's own `eval` runs in the page's realm, and under its CSP. */
  async evaluate({ source, element: number }) {
    const subject = number === undefined ? undefined : element(number);
    try {
      const value = window.eval(source);
      const result = await (subject ? value(subject) : value);
      // This world's view of the page's objects would hide members such as `constructor`.
      return JSON.stringify(structuredClone(result?.wrappedJSObject ?? result) ?? null);
    } catch (error) {
      const { name, message } = /** @type {Error} */ (error);
      throw new Refusal(name === 'EvalError' ? 'EVAL_FORBIDDEN' : 'SCRIPT_THREW', `${name}: ${message}`);
    }
  },

  child: ({ element: number }) => frameIn(elementNumbered(number)),
  revealClosedRoots: () => adoptRootsIn(document),
  stop: () => window.stop(),

  /** Without an element, they are for the open chooser. */
  setFiles({ element: number, files }) {
    const input = /** @type {HTMLInputElement | undefined} */ (number === undefined ? chooser.input : element(number));
    if (!input) throw new Refusal('DOCUMENT_GONE');
    const transfer = new DataTransfer();
    for (const { name, type, bytes } of files)
      transfer.items.add(new File([/** @type {any} */ (Uint8Array).fromBase64(bytes)], name, { type }));
    input.files = transfer.files;
    announceValue(input);
  },

  /** Gives the frame that must have the steps instead, if they are keys and the focus is in there. @param {any[]} steps */
  async input(steps) {
    const inner = steps.every(({ kind }) => /^key|insert/.test(kind)) ? frameIn(focusedElement()) : undefined;
    if (inner !== undefined) return inner;
    for (const step of steps) {
      if (!isDriven()) break;
      Object.assign(held, step.held);
      await STEPS[step.kind](step);
      announceFocus();
      await nextTask();
    }
    return undefined;
  },
};

/** @param {{ id: number, op: string, args: object }} message */
async function receive({ id, op, args }) {
  await blocked.until;
  try {
    post({ id, data: await OPERATIONS[op](args) });
  } catch (error) {
    post({ id, error: plainError(error, 'FAULT') });
  }
}

function tellSize() {
  if (window === top) post({ event: 'size', width: innerWidth, height: innerHeight });
}

function join() {
  if (connect(receive, unlinkRealm)) linkRealm(world.bridleSettings.dialogUrl);
  tellSize();
  return true;
}

// A frame's first, empty document hands its world on to the next.
if (world.bridle?.document !== document) {
  keepTimeWhenHidden();
  watchFocus();
  watchPage();
  install(world.bridleSettings);
  Object.assign(world, {
    bridleConnect: join,
    bridleReport: (/** @type {string} */ text) => post({ event: 'reported', text }),
  });
  addEventListener('resize', tellSize);
  addEventListener('pagehide', (event) => event.isTrusted && hangUp(), true);
  addEventListener('pageshow', (event) => event.isTrusted && event.persisted && join(), true);
  join();
}
