// This document's port to the background page, which hangs up on a tab that Bridle does not drive.
import { api } from '../api.js';

const FRAME_MS = 16;

/** @type {any} */
let port;
/** @type {Map<number, () => void>} */
const timers = new Map();

export const isDriven = () => !!port;

/** @param {object} message */
export function post(message) {
  port?.postMessage(message);
}

/** @param {(message: any) => void} receive @param {() => void} ended */
export function connect(receive, ended) {
  if (port) return false;
  const own = (port = api.runtime.connect({ name: 'document' }));
  own.onMessage.addListener((/** @type {any} */ message) =>
    message.timer ? timers.get(message.timer)?.() : receive(message),
  );
  own.onDisconnect.addListener(() => {
    if (port !== own) return;
    port = undefined;
    ended();
  });
  return true;
}

export function hangUp() {
  port?.disconnect();
  port = undefined;
}

/**
 * In a tab that is not shown, Firefox runs timers once a second and paints nothing. The background page has no such
 * limit, so it keeps the time for this world. The page's own timers are left alone.
 */
export function keepTimeWhenHidden() {
  /** @param {() => void} callback @param {number} [ms] */
  const later = (callback, ms = 0) => {
    const fire = () => timers.delete(timer) && callback();
    const timer = window.setTimeout(fire, ms);
    timers.set(timer, fire);
    if (document.hidden) post({ timer, ms });
    return timer;
  };
  const replacements = {
    setTimeout: later,
    clearTimeout: (/** @type {number} */ timer) => timers.delete(timer),
    requestAnimationFrame: (/** @type {() => void} */ callback) =>
      document.hidden ? later(callback, FRAME_MS) : window.requestAnimationFrame(callback),
  };
  for (const [name, value] of Object.entries(replacements))
    Object.defineProperty(globalThis, name, { value, configurable: true });
}
