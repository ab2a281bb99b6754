// Tracks what the page asks of servers and workers.
import { afterwards, apply, listen, wrap } from './natives.js';
import { background, caused, enter, finish, hold, start, watch } from './work.js';

/** @typedef {import('./work.js').Work} Work */

/** Polling is told by its asking the same again, apart from a time stamp or a random number. */
const CACHE_BUSTER = /\d{6,}/g;
const POLL_MS = 1000;
const CHUNKS = 50;
/** Far more than a reply shows, so that the server, which knows its secrets, chooses where to cut. */
const LONGEST_LABEL = 2000;

/** @param {unknown} method @param {unknown} url */
function request(method, url) {
  if (!caused()) return background();
  const address = typeof url === 'string' || url instanceof URL ? `${url}` : '';
  const label = `${typeof method === 'string' ? method.toUpperCase() : 'GET'} ${address.slice(0, LONGEST_LABEL)}`;
  return start(
    `${label}${address.slice(LONGEST_LABEL)}`.replace(CACHE_BUSTER, ''),
    label,
    watch.era === 0 ? 2 : 3,
    POLL_MS,
  );
}

/** @param {object | undefined} owner @param {string} name @param {(self: any, args: any[]) => Work} begin */
function trackPromise(owner, name, begin) {
  wrap(owner, name, (original, self, args) => {
    const promise = apply(original, self, args);
    const work = begin(self, args);
    return afterwards(promise, () => {
      enter(work);
      finish(work);
    });
  });
}

function trackXhr() {
  /** @type {WeakMap<XMLHttpRequest, any[]>} */
  const opened = new WeakMap();
  wrap(XMLHttpRequest.prototype, 'open', (original, self, args) => {
    const result = apply(original, self, args);
    opened.set(self, args);
    return result;
  });
  wrap(XMLHttpRequest.prototype, 'send', (original, self, args) => {
    const how = opened.get(self);
    const result = apply(original, self, args);
    if (!how || self.readyState === self.DONE) return result;
    const work = request(how[0], how[1]);
    let done = false;
    const ended = () => {
      enter(work);
      finish(work);
    };
    // The last three events come in one task. This listener runs before the page's, `ended` after.
    const changed = () => {
      if (done || self.readyState !== self.DONE) return;
      done = true;
      hold(work);
      listen(self, 'loadend', ended, { once: true });
    };
    listen(self, 'readystatechange', changed, { capture: true });
    return result;
  });
}

export function trackRequests() {
  const NativeRequest = Request;
  trackPromise(window, 'fetch', (_, args) =>
    args[0] instanceof NativeRequest ? request(args[0].method, args[0].url) : request(args[1]?.method, args[0]),
  );
  for (const name of ['arrayBuffer', 'blob', 'bytes', 'formData', 'json', 'text']) {
    trackPromise(Response.prototype, name, (response) => request('read', response.url));
  }
  trackPromise(ReadableStreamDefaultReader.prototype, 'read', () => start('stream', 'a stream', CHUNKS, 200));
  trackXhr();
  // Nothing says whether these will be answered, so they are only noted.
  /** @type {[object, string][]} */
  const questions = [
    [WebSocket.prototype, 'send'],
    [Worker.prototype, 'postMessage'],
    [IDBDatabase.prototype, 'transaction'],
    [FileReader.prototype, 'readAsText'],
    [FileReader.prototype, 'readAsDataURL'],
    [FileReader.prototype, 'readAsArrayBuffer'],
  ];
  for (const [owner, name] of questions) {
    wrap(owner, name, (original, self, args) => {
      watch.asked ||= caused();
      return apply(original, self, args);
    });
  }
}
