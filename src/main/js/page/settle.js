// Waits for what an action started in this document, and for nothing else.
import { nextFrames } from './geometry.js';
import { glimpse } from './glimpses.js';
import { beginWork, workStatus } from './hooks.js';
import { catchUp, changes, knownTrees, nextChange } from './watch.js';

/** Animations of these alone change neither what a snapshot says nor where anything is. */
const PAINT_ONLY =
  /color|shadow|background|outline|^fill|^stroke|decoration|radius|filter|^(offset|computedOffset|easing|composite)$/i;
const LONGEST_ANIMATION_MS = 2000;
/** A loop that is this quick, and changes the page as it goes, is an animation made by script. */
const QUICK_LOOP_MS = 250;
const LONGEST_LOOP_MS = 1000;
const LONGEST_RENDER_MS = 1000;
const RECHECK_MS = 25;
/** A loop is mentioned unless it only draws, or is so slow that it is housekeeping. */
const FRAME_MS = 17;
const SLOW_LOOP_MS = 2000;

export const settled = { at: -Infinity };

/** @type {WeakSet<Animation>} */
let older = new WeakSet();
let downloadAsked = false;
let countAtStart = 0;

const channel = new MessageChannel();
/** @type {(() => void)[]} */
const turns = [];
channel.port1.onmessage = () => turns.shift()?.();

/** Lets the tasks that are queued run. @returns {Promise<void>} */
function nextTurn() {
  return new Promise((resolve) => {
    turns.push(resolve);
    channel.port2.postMessage(0);
  });
}

/** The animations under way that may move, show or hide something. */
export function runningAnimations() {
  return knownTrees()
    .flatMap((tree) => tree.getAnimations())
    .filter(({ playState, timeline, effect }) => {
      if (playState !== 'running' || timeline !== document.timeline || !(effect instanceof KeyframeEffect))
        return false;
      return effect.getKeyframes().some((frame) => Object.keys(frame).some((property) => !PAINT_ONLY.test(property)));
    });
}

/** @param {Animation} animation */
export function timeLeft(animation) {
  return Number(animation.effect?.getComputedTiming().endTime) - Number(animation.currentTime);
}

// A link that downloads starts no navigation, so the browser says nothing until the server answers.
/** @type {any} */ (window).navigation?.addEventListener('navigate', (/** @type {any} */ event) => {
  downloadAsked ||= typeof event.downloadRequest === 'string';
});

/** Frames in shadow roots do not count towards `window.length`. */
function hasFrames() {
  return (
    window.length > 0 ||
    knownTrees()
      .slice(1)
      .some((tree) => tree.querySelector('iframe'))
  );
}

/** @param {number} shortTimerMs */
export function beginAction(shortTimerMs) {
  older = new WeakSet(knownTrees().flatMap((tree) => tree.getAnimations()));
  downloadAsked = false;
  countAtStart = changes.count;
  beginWork(shortTimerMs);
}

/**
 * Returns when the work is done or `ms` have passed. `busy` names what is still under way.
 * @param {{ ms: number, frames: number }} options Scrolling and hovering show their effects only after `frames`.
 */
export async function settle({ ms, frames }) {
  const startedAt = performance.now();
  await nextFrames(frames);
  for (let before = workStatus(), animated = false; ; ) {
    // Twice: the first turn was asked for before the page's own code had finished with its result.
    await nextTurn();
    await nextTurn();
    catchUp();
    const work = workStatus();
    const now = performance.now();
    const animates =
      !work.loading && runningAnimations().some((each) => !older.has(each) && timeLeft(each) <= LONGEST_ANIMATION_MS);
    const quickLoop = !!work.loop && work.period <= QUICK_LOOP_MS;
    const loopChanges = quickLoop && now - Math.max(changes.changedAt, startedAt) < 1.5 * work.period + 40;
    const busy = work.busy || (animates ? 'an animation' : '');
    // A loop that has shown nothing yet may be waiting for its moment.
    const waits =
      busy || ((loopChanges || (quickLoop && changes.count === countAtStart)) && now - startedAt < LONGEST_LOOP_MS);
    const renders = work.messages !== before.messages && now - startedAt < LONGEST_RENDER_MS;
    // Work can end between the two turns. What it queued last, such as the report of a rejection, needs turns too.
    // An animation counts as finished before the frame that sends its last event.
    const animationEnded = animated && !animates;
    const hasJustEnded = (!!before.busy && !work.busy) || animationEnded;
    if (now - startedAt >= ms || (!waits && !renders && !hasJustEnded)) {
      if (!waits && !loopChanges) settled.at = now;
      const loop = loopChanges || (work.period > FRAME_MS && work.period <= SLOW_LOOP_MS) ? work.loop : '';
      return { busy, loop, asked: work.asked, laterMs: work.laterMs, downloadAsked, framed: hasFrames() };
    }
    if (waits && !work.loading) glimpse();
    if (waits) await nextChange(Math.min(RECHECK_MS, ms - (now - startedAt)));
    if (animationEnded) await nextFrames(1);
    before = work;
    animated = animates;
  }
}
