// The page script: everything that the server can ask of a document. It runs in an isolated world,
// out of the page's sight and reach. Elements go by number; see refs/registry.js.
import { aim, aimWithin, bringIntoView, requireUsable, wayOff } from './act/aim.js';
import { choose, contentOf, fileInputOf, focus, focusedElement, inspect, pick } from './act/fields.js';
import { aimThrough, project, unproject } from './act/frames.js';
import { arm, installGuard, verdict } from './act/guard.js';
import { MEDIA_METHODS } from './act/media.js';
import { findOption, isChosen, noteForeignOptions, optionsOf, planChoices, showsBeside } from './act/options.js';
import { scroll } from './act/scroll.js';
import { forgetFields, keepsLabel, rememberField, successorOf } from './act/successors.js';
import { TOUCH_METHODS } from './act/touch.js';
import { guardTyping, installTypingGuard, isFull, typingVerdict } from './act/typing.js';
import { annotate, clearAnnotations } from './annotate.js';
import { roleOf } from './aria/roles.js';
import { checkedOf, isDisabled } from './aria/states.js';
import { beginDiscretion, holds, withDisclosure } from './discretion.js';
import { isInside, squeeze } from './dom.js';
import { boxesOf, elementAt, isVisible } from './geometry.js';
import { forgetGlimpses } from './glimpses.js';
import { HARVEST_METHODS } from './harvest/methods.js';
import { adopt, linkHooks, onWorkFinished, parsing } from './hooks.js';
import { INSPECT_METHODS } from './inspect/methods.js';
import { isSeen } from './inspect/where.js';
import { nearMisses, query } from './query.js';
import { readElement, readPage, readRow } from './read.js';
import { documentId, elementNumbered, numberOf, Obstacle, resolve } from './refs/registry.js';
import { SAFETY_METHODS } from './safety.js';
import { beginAction, settle } from './settle.js';
import { describe, shorten } from './snapshot/describe.js';
import { changesSinceMark, mark, snapshot, visibleFrames } from './snapshot/look.js';
import { standInFor } from './snapshot/labels.js';
import { STORAGE_METHODS } from './storage/methods.js';
import { watchStorage } from './storage/reports.js';
import { textOf } from './text.js';
import { recognise } from './trace/recognise.js';
import { trace } from './trace/record.js';
import { catchUp, nextChange, treesIn, wakeWaiters } from './watch.js';

const MOST_SUGGESTIONS = 5;
const MOST_LISTED = 10;

const named = (/** @type {Element} */ element) => ({ number: numberOf(element), head: describe(element) });
const asTwin = (/** @type {Element} */ element) => ({ ...named(element), context: contextOf(element) });
const optional = (/** @type {number | undefined} */ number) => (number ? resolve(number) : undefined);
const isFrame = (/** @type {Element} */ element) => roleOf(element) === 'iframe';
const place = () => ({ title: squeeze(document.title) });

const parsed = () => `${documentId} ${parsing.count}`;
let revealed = '';

/** Frames to search. Finding them by a walk is put off until there is one to find. */
function framesToSearch() {
  return treesIn(document).some((tree) => tree.querySelector('iframe, frame')) ? visibleFrames() : [];
}

/** @type {Record<string, (args: any) => object | void | Promise<object | void>>} */
const METHODS = {
  ...HARVEST_METHODS,
  ...INSPECT_METHODS,
  ...MEDIA_METHODS,
  ...TOUCH_METHODS,
  ...SAFETY_METHODS,
  ...STORAGE_METHODS,
  place,
  snapshot: ({ element }) => ({ ...snapshot(optional(element)), ...place() }),
  begin({ shortTimerMs }) {
    verdict();
    typingVerdict();
    forgetFields();
    const marked = mark();
    beginAction(shortTimerMs);
    forgetGlimpses();
    return marked;
  },
  async settle(args) {
    const half = performance.now() + args.ms / 2;
    const outcome = await settle(args);
    // The server would ask for the changes next. Late in the wait, they could make this answer seem lost.
    const looks = args.look && performance.now() < half && revealed === parsed();
    return { ...outcome, look: looks ? { ...METHODS.changes({}), doc: documentId } : undefined };
  },
  frames: () => ({ frames: framesToSearch() }),
  changes: () => ({ ...changesSinceMark(), ...place() }),
  nextChange: ({ ms }) => nextChange(ms),

  describe: ({ element }) => named(resolve(element)),
  describeTwin: ({ element }) => asTwin(resolve(element)),
  query({ locator, most, anywhere }) {
    const { elements, rank, visible } = query(locator, document, anywhere);
    // Only twins have to be told apart, and only the first few are ever listed.
    const match = (/** @type {Element} */ element, /** @type {number} */ i) =>
      elements.length > 1 && i < MOST_LISTED ? asTwin(element) : { number: numberOf(element) };
    const matches = elements.slice(0, most).map(match);
    return { matches, count: elements.length, rank, visible, frames: framesToSearch() };
  },
  recognise,
  nearMisses: ({ locator }) => ({ matches: nearMisses(locator).slice(0, MOST_SUGGESTIONS).map(named) }),
  at({ x, y }) {
    const element = elementAt({ x, y });
    if (!element) return {};
    const inner = isFrame(element) ? unproject(element, { x, y }) : undefined;
    return { ...named(element), disabled: isDisabled(element), inner };
  },
  focused() {
    const element = focusedElement();
    return element ? { ...named(element), frame: isFrame(element) } : {};
  },
  state({ element: number }) {
    const element = resolve(number);
    const active = focusedElement();
    return {
      visible: isSeen(element),
      enabled: !isDisabled(element),
      checked: checkedOf(element, roleOf(element)) ?? isChosen(element),
      focused: !!active && isInside(active, element),
      editable: element.matches(':read-write'),
    };
  },

  async aim({ element: number, press, within }) {
    const point = await (within ? aimWithin(resolve(number), within) : aim(resolve(number), press));
    // Aiming may have taken some frames, in which the element may have gone or been recycled.
    catchUp();
    const element = resolve(number);
    if (press) arm(element);
    return { ...point, head: describe(element) };
  },
  async aimThrough({ element, x, y, press, scrolled }) {
    const point = await aimThrough(resolve(element), { x, y }, scrolled);
    if (press) arm(resolve(element));
    return point;
  },
  verdict,
  wayOff: ({ element }) => wayOff(resolve(element)),
  viewport: () => ({ width: innerWidth, height: innerHeight }),
  root: () => ({ number: document.documentElement && numberOf(document.documentElement) }),
  requireUsable: ({ element }) => requireUsable(resolve(element), false),
  bringIntoView({ element: number, ifNeeded }) {
    const element = resolve(number);
    if (!isVisible(element) && !standInFor(element)) throw new Obstacle('hidden');
    // A pane may hide what is well within the viewport.
    if (ifNeeded) element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
    const { top, left, bottom, right } = element.getBoundingClientRect();
    if (!ifNeeded || top < 0 || left < 0 || bottom > innerHeight || right > innerWidth) bringIntoView(element);
    return { head: describe(element) };
  },
  scroll: ({ element, direction, amount }) => scroll(optional(element), direction, amount),
  bounds({ element }) {
    const boxes = boxesOf(resolve(element));
    if (!boxes.length) throw new Obstacle('hidden');
    const [x, y] = [Math.min(...boxes.map((box) => box.left)), Math.min(...boxes.map((box) => box.top))];
    return {
      x,
      y,
      right: Math.max(...boxes.map((box) => box.right)),
      bottom: Math.max(...boxes.map((box) => box.bottom)),
    };
  },
  project: ({ element, x, y }) => project(resolve(element), { x, y }),
  extent() {
    const { scrollWidth, scrollHeight } = document.scrollingElement ?? document.documentElement;
    return {
      x: scrollX,
      y: scrollY,
      width: Math.max(scrollWidth, innerWidth),
      height: Math.max(scrollHeight, innerHeight),
    };
  },
  annotate: ({ labels }) => annotate(labels),
  clearAnnotations,

  inspect({ element, select }) {
    const facts = inspect(resolve(element));
    const field = resolve(facts.field);
    rememberField(facts.field, field);
    if (facts.kind === 'choice' || facts.kind === 'suggesting') noteForeignOptions(field);
    const head = describe(field);
    if (select && (facts.kind === 'text' || facts.kind === 'suggesting')) {
      focus(field, 'all');
      guardTyping(field, 0);
    }
    return { ...facts, head };
  },
  content: ({ element }) => ({ ...contentNow(element), ...typingVerdict() }),
  contents: ({ elements }) => ({ all: elements.map(contentNow) }),
  focus({ element: number, caret, typingMs }) {
    const element = resolve(number);
    focus(element, caret);
    if (typingMs !== undefined) guardTyping(element, typingMs);
    return { head: describe(element) };
  },
  pick: ({ element, value }) => ({ content: pick(resolve(element), value) }),
  choose: ({ element, values }) => ({ content: choose(resolve(element), values) }),
  options: ({ element }) => ({ count: optionsOf(resolve(element)).length }),
  findOption: ({ element, value }) => findOption(resolve(element), value),
  planChoices: ({ element, values }) => planChoices(resolve(element), values),
  showsBeside: ({ element, text }) => ({
    found: showsBeside(elementNumbered(element) ?? successorOf(element) ?? resolve(element), text),
  }),
  fileInput({ element }) {
    const input = fileInputOf(resolve(element));
    // A file input is hidden more often than not, and is none the less meant to be used.
    if (input && isVisible(input)) requireUsable(input, true);
    if (input && isDisabled(input)) throw new Obstacle('disabled');
    return { input: input && numberOf(input), head: describe(resolve(element)) };
  },

  read({ elements, fields, ...how }) {
    const one = (/** @type {Element} */ element) =>
      fields ? readRow(element, fields, how) : readElement(element, how);
    if (elements) return { values: elements.map(resolve).map(one) };
    return { values: [fields ? one(document.documentElement) : readPage(how)] };
  },
  shows({ element, text }) {
    const root = optional(element) ?? document.documentElement;
    // What was just typed into a field is no sign that the page has taken it in.
    const shown = root ? squeeze(textOf(root, undefined, !!element)) : '';
    return {
      found: holds(shown, squeeze(text)),
      frames: element ? [] : framesToSearch(),
    };
  },
};

/** Filling may itself change the row that holds a field, so this takes the element as it is. @param {number} number */
function contentNow(number) {
  const original = elementNumbered(number);
  const field = original ?? successorOf(number);
  if (!field) return {};
  const content = contentOf(field);
  const focused = field === focusedElement();
  const passedOn = !focused && isFull(field);
  if (original) return { content, focused, passedOn, chosen: isChosen(field) };
  return keepsLabel(number, field) || (content && content !== 'false') ? { successor: content, focused, passedOn } : {};
}

/** The words around an element, which tell it from its twins. @param {Element} element */
function contextOf(element) {
  const own = squeeze(element.textContent ?? '').length;
  let around = element.parentElement;
  while (around && squeeze(around.textContent ?? '').length <= own) around = around.parentElement;
  return around && (around.textContent ?? '').length < 1000 ? shorten(squeeze(textOf(around)), 60) : '';
}

/**
 * No oddity of a page may let recording fail the action.
 * @param {{ doc: string, element: number, content: boolean }} asked
 */
function traceOrNothing({ doc, element, content }) {
  try {
    return doc === documentId ? trace(element, content) : undefined;
  } catch {
    return undefined;
  }
}

/**
 * `args.doc` is the document that the server means. `args.revealed` tells how far it has handed over
 * the closed shadow roots that the parser made; if there may be more, it is asked to do that first.
 * `args.begin` starts an action before the method runs. `args.trace` asks what an element can be known by.
 * @param {string} method
 * @param {any} args
 */
async function call(method, args) {
  const reply = (/** @type {object | void} */ result) => withDisclosure({ ...result, doc: documentId });
  beginDiscretion(args);
  try {
    if (args.doc && args.doc !== documentId) throw new Obstacle('navigated');
    revealed = args.revealed ?? revealed;
    if (args.revealed !== undefined && revealed !== parsed() && document.readyState !== 'loading') {
      return reply({ reveal: parsed() });
    }
    catchUp();
    if (args.begin) METHODS.begin(args.begin);
    const traced = args.trace && traceOrNothing(args.trace);
    return reply({ ...(await METHODS[method](args)), traced });
  } catch (error) {
    if (error instanceof Obstacle) return reply({ obstacle: error.kind, detail: error.detail });
    throw error;
  }
}

/** @param {{ shortTimerMs: number }} options */
export function install({ shortTimerMs }) {
  installGuard();
  installTypingGuard();
  linkHooks(shortTimerMs);
  onWorkFinished(wakeWaiters);
  watchStorage();
  Object.assign(globalThis, { bridle: { document, call, adopt, element: elementNumbered } });
}
