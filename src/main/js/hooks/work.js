// Keeps the books on work that an action caused: which timers and requests are still to come.
//
// The platform does not say why code is running. So while an action is watched, work counts as its
// own unless it was started from a callback that is known to be older than the action.
import { now, soon, stringify } from './natives.js';

/**
 * @typedef {object} Work
 * @property {string} key What makes two pieces of work alike.
 * @property {string} label For the reply.
 * @property {number} era The action that caused it.
 * @property {number} period 0 for work that ends; for a loop, the time between its turns.
 * @property {number} depth
 * @property {Work | undefined} parent
 */

/** How many microtasks after a callback still belong to it: enough for a chain of awaits. */
const MICROTASKS = 24;
const LONGEST_CHAIN = 60;
const LONGEST_WATCH_MS = 40_000;

/** @type {Work} */
const BACKGROUND = { key: '', label: '', era: -1, period: 0, depth: 0, parent: undefined };

/** Era 0 is the document's own loading. */
export const watch = {
  era: 0,
  until: LONGEST_WATCH_MS,
  shortMs: 1000,
  messages: 0,
  asked: false,
  laterMs: 0,
  onIdle() {},
};

/** @type {Set<Work>} */
const pending = new Set();
/** @type {Work | undefined} */
let running;
let entries = 0;

const watching = () => now() < watch.until;

/** Whether the code that is running now may be a result of the action. */
export function caused() {
  return watching() && (running === undefined || running.era === watch.era);
}

/**
 * Work that descends from `times` of its like is a loop, which an action cannot wait out.
 * @param {string} key
 * @param {string} label
 * @param {number} times
 * @param {number} period
 * @returns {Work}
 */
export function start(key, label, times, period) {
  if (!caused()) return BACKGROUND;
  let alike = 0;
  for (let work = running; work; work = work.parent) if (work.key === key) alike++;
  const depth = running ? running.depth + 1 : 0;
  const loops = alike >= times || depth >= LONGEST_CHAIN;
  if (loops && watch.era === 0) return BACKGROUND;
  // A loop's turn takes its parent's place, so that the chain stops growing.
  const parent = loops && running?.period ? running.parent : running;
  const work = { key, label, era: watch.era, period: loops ? Math.max(period, 1) : 0, depth, parent };
  pending.add(work);
  return work;
}

/** Work that is not awaited, and whose results are not either. */
export function background() {
  return BACKGROUND;
}

/** @param {Work} work */
export function isPending(work) {
  return pending.has(work);
}

/** @param {Work} work */
export function finish(work) {
  if (pending.delete(work) && !work.period) watch.onIdle();
}

/** Until the next `hold` or `enter`, running code belongs to `work`. @param {Work | undefined} work */
export function hold(work) {
  entries++;
  running = watching() ? work : undefined;
}

/** The code that runs now, and the microtasks that follow it, belong to `work`. @param {Work} work */
export function enter(work) {
  hold(work);
  if (!running) return;
  const entry = entries;
  let left = MICROTASKS;
  const hop = () => {
    if (entry !== entries) return;
    if (--left) soon(hop);
    else running = undefined;
  };
  soon(hop);
}

/** Starts watching a new action. @param {number} shortMs */
export function begin(shortMs) {
  pending.clear();
  hold(undefined);
  watch.era++;
  watch.until = now() + LONGEST_WATCH_MS;
  watch.shortMs = shortMs;
  watch.asked = false;
  watch.laterMs = 0;
}

/** The state of the books, as JSON. */
export function status() {
  let [busy, loop, period] = ['', '', 0];
  pending.forEach((work) => {
    if (!work.period) busy ||= work.label;
    else if (!loop || work.period < period) [loop, period] = [work.label, work.period];
  });
  const { era, messages, asked, laterMs } = watch;
  return stringify({ busy, loop, period, messages, asked, laterMs, loading: era === 0 });
}
