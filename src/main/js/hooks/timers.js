// Tracks what the page puts off until later.
import { apply, later, nextFrame, now, wrap } from './natives.js';
import { background, caused, enter, finish, isPending, start, watch } from './work.js';

/** @typedef {import('./work.js').Work} Work */

const FRAME_MS = 17;
const IDLE_MS = 1000;
/** Chunked work comes as a chain of timers that are hardly timers at all. */
const INSTANT_MS = 20;
/** A timer longer than this is a time-out or a clean-up, not worth a mention. */
const WORTH_MENTIONING_MS = 10_000;

/** @param {number} delay */
function timeout(delay) {
  if (delay < watch.shortMs) {
    const times = delay <= INSTANT_MS ? 10 : watch.era === 0 ? 1 : 3;
    return start(`timer ${delay}`, `a ${delay} ms timer`, times, delay);
  }
  if (caused() && delay <= WORTH_MENTIONING_MS && (!watch.laterMs || delay < watch.laterMs)) watch.laterMs = delay;
  return background();
}

/** The browser may find no idle time until it paints, and it owes the page none at all. */
function idle() {
  const work = start('idle', 'an idle callback', 1, IDLE_MS);
  const until = now() + IDLE_MS;
  const paint = () => (isPending(work) && !work.period && now() < until ? nextFrame(paint) : finish(work));
  paint();
  return work;
}

/**
 * @param {Map<unknown, Work>} scheduled
 * @param {string} name
 * @param {string} cancel
 * @param {(delay: number) => Work} begin
 */
function track(scheduled, name, cancel, begin) {
  const once = name !== 'setInterval';
  wrap(window, name, (original, self, args) => {
    const callback = args[0];
    if (typeof callback !== 'function') return apply(original, self, args);
    const delay = typeof args[1] === 'object' ? 0 : args[1] | 0;
    const work = begin(delay > 0 ? delay : 0);
    args[0] = function () {
      enter(work);
      try {
        return apply(callback, this, arguments);
      } finally {
        if (once && scheduled.delete(id)) finish(work);
      }
    };
    const id = apply(original, self, args);
    if (work.era >= 0) scheduled.set(id, work);
    return id;
  });
  wrap(window, cancel, (original, self, args) => {
    const work = scheduled.get(args[0]);
    if (work && scheduled.delete(args[0])) finish(work);
    return apply(original, self, args);
  });
}

/**
 * For a call whose result comes as an event a little later.
 * @param {object} owner
 * @param {string} name
 * @param {number} ms
 */
function allowTime(owner, name, ms) {
  let allowed = false;
  wrap(owner, name, (original, self, args) => {
    if (!allowed && caused()) {
      allowed = true;
      const work = start(name, 'the next frame', 1, ms);
      later(() => {
        allowed = false;
        finish(work);
      }, ms);
    }
    return apply(original, self, args);
  });
}

export function trackTimers() {
  const timers = new Map();
  track(timers, 'setTimeout', 'clearTimeout', timeout);
  track(timers, 'setInterval', 'clearInterval', (delay) => start('interval', `a timer every ${delay} ms`, 0, delay));
  track(new Map(), 'requestAnimationFrame', 'cancelAnimationFrame', () => start('frame', 'an animation', 3, FRAME_MS));
  track(new Map(), 'requestIdleCallback', 'cancelIdleCallback', idle);
  allowTime(IntersectionObserver.prototype, 'observe', 2 * FRAME_MS);
  allowTime(ResizeObserver.prototype, 'observe', 2 * FRAME_MS);
  for (const name of ['back', 'forward', 'go']) allowTime(History.prototype, name, 3 * FRAME_MS);
  // Frameworks render in slices, and post themselves a message for each.
  wrap(MessagePort.prototype, 'postMessage', (original, self, args) => {
    if (caused()) watch.messages++;
    return apply(original, self, args);
  });
}
