// Reads and commands audio, video and range elements. Each method answers at once: the server does the waiting.
import { identityOf } from '../inspect/facts.js';
import { Obstacle, resolve } from '../refs/registry.js';
import { treesIn } from '../watch.js';
import { requireUsable } from './aim.js';

/** Why the browser refused the last request to play. @type {WeakMap<HTMLMediaElement, string>} */
const refusals = new WeakMap();

/** The element itself, or the players in it. @param {Element | Document} scope @returns {HTMLMediaElement[]} */
function mediaIn(scope) {
  if (scope instanceof HTMLMediaElement) return [scope];
  return treesIn(scope).flatMap((tree) => [...tree.querySelectorAll('video, audio')].filter(isMedia));
}

/** @param {Element} element @returns {element is HTMLMediaElement} */
function isMedia(element) {
  return element instanceof HTMLMediaElement;
}

/** @param {HTMLMediaElement} media */
function stateOf(media) {
  const video = media instanceof HTMLVideoElement ? media : undefined;
  const duration = Number.isFinite(media.duration) ? media.duration : undefined;
  const { seekable } = media;
  return {
    ...identityOf(media),
    kind: video ? 'video' : 'audio',
    observed_at: Date.now(),
    current_time: media.currentTime,
    duration,
    fraction: duration ? media.currentTime / duration : undefined,
    paused: media.paused,
    ended: media.ended,
    seeking: media.seeking,
    ready_state: media.readyState,
    network_state: media.networkState,
    muted: media.muted,
    volume: media.volume,
    playback_rate: media.playbackRate,
    seekable: Array.from({ length: seekable.length }, (_, i) => ({
      start: seekable.start(i),
      end: Math.min(seekable.end(i), Number.MAX_SAFE_INTEGER),
    })),
    width: video?.videoWidth ?? 0,
    height: video?.videoHeight ?? 0,
    has_poster: !!video?.poster,
    error_code: media.error?.code,
  };
}

/** @param {HTMLMediaElement} media @param {{ command?: string, seconds: number }} order */
function obey(media, { command, seconds }) {
  if (command === 'load' && media.preload === 'none') media.preload = 'metadata';
  if (command === 'seek') media.currentTime = seconds;
  if (command === 'pause') media.pause();
  if (command !== 'play') return;
  refusals.delete(media);
  media.play().catch((error) => refusals.set(media, error.name));
  // Firefox neither plays nor refuses in a tab that has never been in front.
  if (media.paused && document.hidden) refusals.set(media, 'HeldBack');
}

/** The browser moves a value to the nearest step. @param {Element} element @param {number} value */
function setRange(element, value) {
  if (!(element instanceof HTMLInputElement) || element.type !== 'range') return { native: false };
  requireUsable(element, true);
  if (element.ariaReadOnly === 'true') throw new Obstacle('readonly');
  const bound = (/** @type {string} */ text, /** @type {number} */ usual) =>
    text.trim() && Number.isFinite(Number(text)) ? Number(text) : usual;
  const min = bound(element.min, 0);
  const max = Math.max(min, bound(element.max, 100));
  if (value >= min && value <= max) {
    element.value = `${value}`;
    element.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
    element.dispatchEvent(new Event('change', { bubbles: true }));
  }
  return { native: true, min, max, value: element.valueAsNumber, identity: identityOf(element) };
}

/** @type {Record<string, (args: any) => object>} */
export const MEDIA_METHODS = {
  listMedia({ element, most }) {
    const all = mediaIn(element ? resolve(element) : document);
    return { media: all.slice(0, most).map(stateOf), count: all.length };
  },
  commandMedia({ element, ...order }) {
    const media = /** @type {HTMLMediaElement} */ (resolve(element));
    obey(media, order);
    return { state: stateOf(media), refusal: refusals.get(media) };
  },
  readRange: ({ element }) => ({ value: /** @type {HTMLInputElement} */ (resolve(element)).valueAsNumber }),
  setRange: ({ element, value }) => setRange(resolve(element), value),
};
