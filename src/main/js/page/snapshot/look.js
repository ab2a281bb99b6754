// Takes snapshots, and keeps the last one to tell what an action changed.
import { collectListeners } from '../hooks.js';
import { findBlocker, isBehind } from '../layers.js';
import { changes, takeMarks } from '../watch.js';
import { diff } from './diff.js';
import { Zone } from './kinds.js';
import { Memory } from './memory.js';
import { Walk } from './walk.js';

/**
 * @typedef {import('./writer.js').Line} Line
 * @typedef {{ lines: Line[], blocker: import('../layers.js').Blocker | undefined, at: number }} Look
 */

/** Up to this many elements, reading everything costs only a few milliseconds. */
const SMALL_PAGE = 800;

/** @type {Look | undefined} */
let last;
/** How things stood when the action began. @type {(Look & { title: string, scroll: string, messages: number }) | undefined} */
let baseline;
let size = 0;

/** @param {boolean} thorough */
function look(thorough) {
  collectListeners();
  const blocker = findBlocker();
  const marks = takeMarks();
  const quick = !thorough && size > SMALL_PAGE && !marks.restyled && blocker?.veil === last?.blocker?.veil;
  const walk = new Walk(blocker, new Memory(quick ? marks : undefined));
  const lines = document.documentElement ? walk.read(document.documentElement, !!blocker) : [];
  if (!quick) size = walk.elements;
  return (last = { lines, blocker, at: changes.count });
}

/** A line as the server takes it. @param {Line} line */
function pack({ kind, lead, head, number, state, zone, joined, behind }) {
  return [kind, lead, head, number, behind && number && kind === 'control' ? `${state} covered`.trim() : state, zone, joined];
}

/** Behind a modal dialog nothing is in reach. Behind a mere veil, such as a cookie wall, the text is still worth having. @param {Look} seen */
const inReach = ({ blocker }) => (/** @type {Line} */ line) => !line.behind || !blocker?.modal;

/** @param {Look} seen */
function framesIn(seen) {
  return seen.lines.filter((line) => line.kind === 'frame').filter(inReach(seen)).map((line) => line.number);
}

/** @param {Element} [element] */
export function snapshot(element) {
  /** @type {Look} */
  let seen;
  if (element) {
    collectListeners();
    const blocker = findBlocker();
    seen = { lines: new Walk(blocker).read(element, isBehind(element, blocker)), blocker: undefined, at: changes.count };
  } else {
    seen = look(true);
  }
  const lines = seen.lines.filter(inReach(seen));
  const front = (/** @type {Line} */ line) => (seen.blocker && !line.behind ? { ...line, zone: Zone.FRONT } : line);
  return { lines: lines.map(front).map(pack), frames: framesIn(seen), behindModal: lines.length < seen.lines.length };
}

/** Notes how the page is before an action. */
export function mark() {
  const seen = last && size > SMALL_PAGE && last.at === changes.count ? last : look(false);
  baseline = { ...seen, title: document.title, scroll: `${scrollX} ${scrollY}`, messages: changes.messages };
  return { frames: framesIn(baseline) };
}

/** What differs from the last `mark`. In a document that has had none, everything does. */
export function changesSinceMark() {
  const before = baseline;
  const now = look(false);
  const blocked = (/** @type {Look | undefined} */ seen) => !!seen?.lines.some((line) => line.behind);
  return {
    changes: diff(before?.lines ?? [], now.lines)
      .filter(([sign, line]) => sign === '-' || inReach(now)(line))
      .map(([sign, line]) => [sign, pack(line)]),
    frames: framesIn(now),
    unmarked: !before,
    messaged: before?.messages !== changes.messages,
    mutated: before?.at !== now.at,
    retitled: before?.title !== document.title,
    scrolled: before?.scroll !== `${scrollX} ${scrollY}`,
    blocked: blocked(now) === blocked(before) ? undefined : blocked(now),
  };
}

/** The frames that are in view of a reader. */
export function visibleFrames() {
  return framesIn(last?.at === changes.count ? last : look(false));
}
