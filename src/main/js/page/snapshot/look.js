// Takes snapshots, and keeps the last one to tell what an action changed.
import { briefTexts } from '../glimpses.js';
import { collectListeners } from '../hooks.js';
import { findBlocker, isBehind } from '../layers.js';
import { textOf } from '../text.js';
import { changes, knownTrees, takeMarks } from '../watch.js';
import { diff } from './diff.js';
import { Zone } from './kinds.js';
import { Memory } from './memory.js';
import { Walk } from './walk.js';

/**
 * @typedef {import('./writer.js').Line} Line
 * @typedef {import('../layers.js').Blocker} Blocker
 * @typedef {{ lines: Line[], blocker: Blocker | undefined, veiled?: boolean, at: number, stamp?: string }} Look
 */

/** Up to this many elements, reading everything costs only a few milliseconds. */
const SMALL_PAGE = 800;

/** @type {Look | undefined} */
let last;
/**
 * How things stood when the action began.
 * @type {(Look & { title: string, scroll: string, messages: number }) | undefined}
 */
let baseline;
let size = 0;

/**
 * @param {boolean} thorough
 * @param {boolean} [veiled] Whether to look for a veil, which takes hit tests.
 * @returns {Look}
 */
function look(thorough, veiled = last?.veiled) {
  collectListeners();
  const blocker = findBlocker(!!veiled);
  const marks = takeMarks();
  const quick = !thorough && size > SMALL_PAGE && !marks.restyled && blocker?.veil === last?.blocker?.veil;
  const walk = new Walk(blocker, new Memory(quick ? marks : undefined));
  const lines = document.documentElement ? walk.read(document.documentElement, !!blocker) : [];
  if (walk.metVeil && !veiled && !blocker && findBlocker(true)) return look(true, true);
  if (!quick) size = walk.elements;
  return (last = { lines, blocker, veiled: walk.metVeil, at: changes.count, stamp: stamp() });
}

/** Differs after nearly anything that changes a snapshot, short of the mouse and the keyboard. */
function stamp() {
  const states = knownTrees().flatMap((tree) =>
    Array.from(tree.querySelectorAll('input, select, textarea, :popover-open'), (element) => {
      const { value, checked } = /** @type {HTMLInputElement} */ (element);
      return `${value}${checked}`;
    }),
  );
  const { touches, motionAt } = changes;
  return [
    touches,
    motionAt,
    innerWidth,
    innerHeight,
    document.styleSheets.length,
    document.getAnimations().length,
    states,
  ].join();
}

/** The last look, if it still holds. */
function current() {
  collectListeners();
  return last?.stamp === stamp() ? last : look(false);
}

/** A line as the server takes it. @param {Line} line */
function pack({ kind, lead, head, number, state, zone, joined, behind }) {
  return [
    kind,
    lead,
    head,
    number,
    behind && number && kind === 'control' ? `${state} covered`.trim() : state,
    zone,
    joined,
  ];
}

/**
 * Behind a modal dialog nothing is in reach. Behind a mere veil, such as a cookie wall, the text is still worth
 * having.
 * @param {Look} seen
 */
const inReach =
  ({ blocker }) =>
  (/** @type {Line} */ line) =>
    !line.behind || !blocker?.modal;

/** @param {Look} seen */
function framesIn(seen) {
  return seen.lines
    .filter((line) => line.kind === 'frame')
    .filter(inReach(seen))
    .map((line) => line.number);
}

/** @param {Element} [element] */
export function snapshot(element) {
  /** @type {Look} */
  let seen;
  if (element) {
    collectListeners();
    const blocker = findBlocker(true);
    seen = {
      lines: new Walk(blocker).read(element, isBehind(element, blocker)),
      blocker: undefined,
      at: changes.count,
    };
  } else {
    seen = look(true);
  }
  const lines = seen.lines.filter(inReach(seen));
  const front = (/** @type {Line} */ line) => (seen.blocker && !line.behind ? { ...line, zone: Zone.FRONT } : line);
  return { lines: lines.map(front).map(pack), frames: framesIn(seen), behindModal: lines.length < seen.lines.length };
}

/** Notes how the page is before an action. */
export function mark() {
  baseline = { ...current(), title: document.title, scroll: `${scrollX} ${scrollY}`, messages: changes.messages };
  return { frames: framesIn(baseline) };
}

/** What differs from the last `mark`. In a document that has had none, everything does. */
export function changesSinceMark() {
  const before = baseline;
  const now = look(false);
  const blocked = (/** @type {Look | undefined} */ seen) => !!seen?.lines.some((line) => line.behind);
  const lines = diff(before?.lines ?? [], now.lines).filter(([sign, line]) => sign === '-' || inReach(now)(line));
  return {
    changes: lines.map(([sign, line]) => [sign, pack(line)]),
    brief: briefTexts(() => textOf(document.documentElement), lines.length > 0),
    frames: framesIn(now),
    unmarked: !before,
    messaged: before?.messages !== changes.messages,
    mutated: before?.at !== now.at,
    retitled: before?.title !== document.title,
    scrolled: before?.scroll !== `${scrollX} ${scrollY}`,
    blocked: blocked(now) === blocked(before) ? undefined : blocked(now),
  };
}

/** The lines of the page as it is. */
export function currentLines() {
  return current().lines;
}

/** The lines of the last look, if that saw this element or nothing has changed since. @param {number} number */
export function lastLines(number) {
  return last?.at === changes.count || last?.lines.some((line) => line.number === number) ? last.lines : currentLines();
}

/** The frames that are in view of a reader. */
export function visibleFrames() {
  return framesIn(current());
}
