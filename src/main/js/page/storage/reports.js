// Reports to the server, unasked, what this document stores. A page may leave at any moment, and
// what it says after that is lost, so a change is reported at once for as long as that is cheap.
import { onSignal } from '../hooks.js';
import { differences, readArea } from './areas.js';

/** @typedef {import('./areas.js').Area} Area */

/** @type {Area[]} */
const AREAS = ['local', 'session'];
/** Where the empty pages are through which the server reaches an origin's storage. */
const BACKSTAGE = '/.bridle-backstage/';
/** A document that leaves its storage alone is looked at once: a header may have cleared it. */
const FIRST_LOOK_MS = 500;
/** `kept.name = value`, on a storage object that the page has kept, passes no hook. */
const BETWEEN_LOOKS_MS = 700;
/** In each round, this much may be done at once. The rest waits for the next. */
const ROUND = { ms: 400, reports: 5, workMs: 4, characters: 100_000 };

/** What the server has been told. @type {Record<Area, Map<string, string>> | undefined} */
let told;
/** @type {Set<string>} */
const databases = new Set();
/** Whether there is news beside the areas and databases: a cookie, or a first worker. */
let due = false;
let workers = false;
let served = false;
let round = { until: 0, reports: 0, workMs: 0 };
/** @type {number | undefined} */
let putOff;
/** @type {number | undefined} */
let looking;

const send = (/** @type {object} */ news) => /** @type {any} */ (globalThis).bridleReport?.(JSON.stringify(news));

/** Whose storage this is: a frame's may differ with the pages around it, given from the top down. */
export function storagePlace() {
  const around = Array.from(location.ancestorOrigins ?? []).reverse();
  return { origin, around, framed: window.parent !== window.self };
}

/** @param {Map<string, string>} items */
function sizeOf(items) {
  let size = 0;
  for (const [name, value] of items) size += name.length + value.length;
  return size;
}

/** @param {boolean} [unlessLarge] @returns {boolean} Whether all is told. */
function report(unlessLarge) {
  const started = performance.now();
  const now = { local: readArea('local'), session: readArea('session') };
  if (unlessLarge && !told && sizeOf(now.local) + sizeOf(now.session) > ROUND.characters) return false;
  const [local, session] = AREAS.map((area) => differences(told?.[area] ?? new Map(), now[area]));
  if (!told || local.length || session.length || databases.size || due) {
    served ||= isServed();
    const news = { whole: !told, local, session, databases: [...databases], workers, served };
    send({ ...storagePlace(), ...news });
    round.reports++;
  }
  told = now;
  databases.clear();
  due = false;
  round.workMs += performance.now() - started;
  return true;
}

function isServed() {
  try {
    return !!navigator.serviceWorker?.controller;
  } catch {
    return false;
  }
}

function reportNow() {
  clearTimeout(putOff);
  putOff = undefined;
  removeEventListener('beforeunload', reportNow);
  report();
}

function reportSoon() {
  if (putOff !== undefined) return;
  if (performance.now() > round.until) round = { until: performance.now() + ROUND.ms, reports: 0, workMs: 0 };
  if (round.reports < ROUND.reports && round.workMs < ROUND.workMs && report(true)) return;
  putOff = setTimeout(reportNow, round.until - performance.now());
  // This listener slows every navigation down, so it is there only while there is something to lose.
  addEventListener('beforeunload', reportNow);
}

function onTouched() {
  if (looking === undefined) {
    looking = setInterval(reportSoon, BETWEEN_LOOKS_MS);
    addEventListener('pagehide', reportNow);
    /** @type {any} */ (window).navigation?.addEventListener('navigate', reportSoon);
  }
  reportSoon();
}

const hasStorage = () => /^https?:/.test(origin) && !(/** @type {any} */ (window).credentialless);

/** Reports what has not been yet, or everything. @param {{ whole?: boolean }} how */
export function reportStorage({ whole }) {
  if (whole) told = undefined;
  if (hasStorage()) reportNow();
}

export function watchStorage() {
  if (!hasStorage()) return;
  if (location.pathname.startsWith(BACKSTAGE)) return send({ arrived: location.pathname });
  onSignal('bridle-storage', onTouched);
  onSignal('bridle-database', (name) => {
    databases.add(name);
    reportSoon();
  });
  onSignal('bridle-cookie', () => {
    due = true;
    reportSoon();
  });
  onSignal('bridle-worker', () => {
    due ||= !workers;
    workers = true;
    reportSoon();
  });
  onSignal('bridle-service-worker', () => {
    due = served = true;
    reportSoon();
  });
  if (location.protocol !== 'about:') setTimeout(() => told ?? reportSoon(), FIRST_LOOK_MS);
}
