// Tells the server how the frames of driven tabs load, in the stages of its port, and takes tabs to other pages.
//
// Firefox's navigation events come from several processes, out of order, and call each change of process an
// error. So a navigation is known to have begun, or come to nothing, by its request.
import { api, Refusal } from '../api.js';
import { endDialog } from './dialogs.js';
import { lineTo } from './documents.js';
import { driven, drivenTab, watchers } from './driven.js';
import { tell } from './link.js';

const ERROR_PAGE = /^about:(neterror|certerror|blocked|httpsonlyerror)\b/;
/** An address for another program starts a navigation that never ends. */
const LOADABLE = /^(https?|about|blob|data|file|view-source):/;
const BLANK = 'about:blank';
/** Firefox does not say whether the history has an entry, so only silence tells that it has none. */
const SILENCE_MS = 1500;
/** After its request has ended, a document shows at once or never. */
const SHOWING_MS = 5000;

/** @typedef {{ request: string, url: string, answered?: boolean, doubtful?: boolean, error?: string }} Trip */

/** Where each frame is going, by tab and frame. @type {Map<string, Trip>} */
const trips = new Map();
/** The document that each frame has, likewise. @type {Map<string, string>} */
const documents = new Map();
/** What hears the stages of a tab's top frame, while a command waits. @type {Map<number, (stage: string, error?: string) => void>} */
const travellers = new Map();

/** @param {any} details @param {string} stage @param {string} [url] @param {string} [error] */
function reach({ tabId: tab, frameId: frame }, stage, url = '', error) {
  const own = driven.get(tab);
  if (!own) return;
  tell('loading', { tab, frame, stage, url });
  if (frame) return;
  if (['COMMITTED', 'FAILED', 'MOVED'].includes(stage)) own.url = url;
  travellers.get(tab)?.(stage, error);
}

const keyOf = (/** @type {any} */ details) => `${details.tabId} ${details.frameId}`;
const pageOf = (/** @type {string} */ url) => url.split('#')[0];

/** @param {any} request */
function tripOf(request) {
  const trip = trips.get(keyOf(request));
  return trip?.request === request.requestId ? trip : undefined;
}

/** A frame has asked for a document, or been redirected. @param {any} request */
export function setOut(request) {
  trips.set(keyOf(request), { request: request.requestId, url: request.url });
  reach(request, 'STARTED', request.url);
}

/** @param {any} request */
export function noteAnswer(request) {
  Object.assign(tripOf(request) ?? {}, { answered: true });
}

/** The frame keeps its document. @param {any} request @param {string} [error] */
export function abandon(request, error) {
  if (tripOf(request) && trips.delete(keyOf(request))) reach(request, 'ABANDONED', '', error);
}

/** @param {any} request which has ended, well or badly */
export function noteEnd(request) {
  Object.assign(tripOf(request) ?? {}, { error: request.error });
  if (request.error && request.frameId) abandon(request);
  else setTimeout(() => abandon(request, request.error), SHOWING_MS);
}

/** @param {any} details */
const isCurrent = (details) =>
  details.url !== BLANK && (documents.get(keyOf(details)) ?? details.documentId) === details.documentId;

/** @type {Record<string, (details: any) => unknown>} */
const EVENTS = {
  onBeforeNavigate: (details) => LOADABLE.test(details.url) && reach(details, 'REQUESTED', details.url),
  onCommitted(details) {
    const [key, { url }] = [keyOf(details), details];
    const trip = trips.get(key);
    const arrives = !trip || trip.answered || pageOf(trip.url) === pageOf(url);
    documents.set(key, details.documentId);
    if (!details.frameId) endDialog(details.tabId);
    // With no answer it is an error page, or a service worker's. Which, shows when it has been parsed.
    if (trip && arrives && !trip.answered) return void (trip.doubtful = true);
    if (arrives && url !== BLANK) trips.delete(key);
    reach(details, 'COMMITTED', url);
    if (url === BLANK) reach(details, 'LOADED');
    if (trip && trips.has(key)) reach(details, 'STARTED', trip.url);
    // One that began before its tab was driven has been turned away.
    if (!details.frameId) lineTo(details.tabId, 0).catch(() => {});
  },
  onDOMContentLoaded(details) {
    const trip = trips.get(keyOf(details));
    if (!ERROR_PAGE.test(details.url)) {
      if (!isCurrent(details)) return;
      if (trip?.doubtful && trips.delete(keyOf(details))) reach(details, 'COMMITTED', details.url);
      return reach(details, 'DOM_READY');
    }
    const query = new URLSearchParams(details.url.replace(/^[^?]*/, ''));
    trips.delete(keyOf(details));
    reach(details, 'FAILED', trip?.url ?? query.get('u') ?? '', trip?.error ?? query.get('e') ?? '');
    reach(details, 'LOADED');
  },
  onCompleted: (details) => isCurrent(details) && reach(details, 'LOADED'),
  onReferenceFragmentUpdated: (details) => reach(details, 'MOVED', details.url),
  onHistoryStateUpdated: (details) => reach(details, 'MOVED', details.url),
};

/** A new tab's first, empty document is no navigation. @param {any} details */
function matters({ tabId, frameId, url }) {
  const tab = driven.get(tabId);
  return !!tab && (frameId !== 0 || url !== BLANK || tab.url !== BLANK);
}

/**
 * Starts a journey, and waits for one of these stages.
 * @param {number} tab
 * @param {string[]} stages
 * @param {AbortSignal} signal
 * @param {() => Promise<unknown>} start
 */
async function travel(tab, stages, signal, start) {
  drivenTab(tab);
  const { promise, resolve } = /** @type {PromiseWithResolvers<{ stage: string, error?: string }>} */ (
    Promise.withResolvers()
  );
  let started = false;
  /** @type {(stage: string, error?: string) => void} */
  const hear = (stage, error) => {
    started ||= stage === 'STARTED';
    // What is abandoned before that is the journey which this one replaces.
    if (!stage || (stages.includes(stage) && (started || stage !== 'ABANDONED'))) resolve({ stage, error });
  };
  travellers.set(tab, hear);
  signal.addEventListener('abort', () => hear(''));
  try {
    await start();
    return await promise;
  } finally {
    if (travellers.get(tab) === hear) travellers.delete(tab);
  }
}

/** @param {{ tab: number, url: string }} order @param {AbortSignal} signal */
export async function navigate({ tab, url }, signal) {
  if (url === BLANK && drivenTab(tab).url === BLANK) return {};
  if (!URL.canParse(url)) return { failed: 'invalid URL' };
  const { error } = await travel(tab, ['COMMITTED', 'FAILED', 'MOVED', 'ABANDONED'], signal, () =>
    api.tabs.update(tab, { url }).catch((/** @type {Error} */ refusal) => {
      throw /illegal url/i.test(refusal.message) ? new Refusal('ILLEGAL_URL', url) : refusal;
    }),
  );
  return { failed: error };
}

/** @param {number} tab @param {AbortSignal} signal @param {() => Promise<unknown>} start */
async function setsOut(tab, signal, start) {
  const soon = AbortSignal.any([signal, AbortSignal.timeout(SILENCE_MS)]);
  return !!(await travel(tab, ['STARTED', 'COMMITTED', 'FAILED', 'MOVED'], soon, start)).stage;
}

/** @param {{ tab: number, back: boolean }} order @param {AbortSignal} signal */
export function traverse({ tab, back }, signal) {
  return setsOut(tab, signal, () => (back ? api.tabs.goBack(tab) : api.tabs.goForward(tab)));
}

/** @param {{ tab: number }} order @param {AbortSignal} signal */
export function reload({ tab }, signal) {
  return setsOut(tab, signal, () => api.tabs.reload(tab));
}

export function watchLoading() {
  for (const [name, handle] of Object.entries(EVENTS))
    api.webNavigation[name].addListener((/** @type {any} */ details) => {
      if (matters(details)) handle(details);
    });
  watchers.released.push((tab) => {
    travellers.get(tab)?.('');
    for (const known of [trips, documents])
      for (const key of known.keys()) if (key.startsWith(`${tab} `)) known.delete(key);
  });
}
