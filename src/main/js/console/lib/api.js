import { Signal } from './signal.js';

const STORED = 'bridle.token';

/** True from when the server first refuses the credentials, until there are others. */
export const signedOut = new Signal(false);

let token = '';

/** @type {(() => Promise<string>) | null} */
let renew = null;

/** @type {Promise<void> | null} */
let renewal = null;

/** A request that failed. The status is 0 if no reply came. */
export class Refused extends Error {
  /**
   * @param {number} status
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** Takes up the token that this tab signed in with before. */
export function recallToken() {
  token = sessionStorage.getItem(STORED) ?? '';
}

export function hasToken() {
  return token !== '';
}

/**
 * Throws unless the server admits the token.
 *
 * @param {string} given
 * @param {() => Promise<string>} [next] for an issuer's token, which expires and stays in memory: gives another
 */
export async function signIn(given, next) {
  if (!/^[!-~]+$/.test(given)) throw new Refused(401, 'unauthorized');
  await send('admin/server', { headers: { Authorization: `Bearer ${given}` } });
  token = given;
  renew = next ?? null;
  if (!next) sessionStorage.setItem(STORED, given);
  signedOut.set(false);
}

export function signOut() {
  token = '';
  renew = null;
  sessionStorage.removeItem(STORED);
  signedOut.set(true);
}

/**
 * A request with the credentials, to a path that counts from the server's root.
 *
 * @param {string} path
 * @param {RequestInit} [options]
 */
export async function request(path, options = {}) {
  for (let again = false; ; again = true) {
    const used = token;
    try {
      return await send(path, {
        ...options,
        headers: { ...options.headers, ...(used && { Authorization: `Bearer ${used}` }) },
      });
    } catch (error) {
      if (!(error instanceof Refused && error.status === 401)) throw error;
      if (used === token && !again) await renewed();
      if (used === token) signOut();
      if (again || !token) throw error;
    }
  }
}

/**
 * Sends JSON, and gives the reply's.
 *
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function api(method, path, body) {
  const json = body && { body: JSON.stringify(body), headers: { 'Content-Type': 'application/json' } };
  const reply = await request(path, { method, ...json });
  return reply.status === 204 ? null : reply.json();
}

/**
 * Hands on each server-sent event of a path, until the stream ends.
 *
 * @param {string} path
 * @param {AbortSignal} signal
 * @param {(data: any) => void} hear
 */
export async function listen(path, signal, hear) {
  const { body } = await request(path, { signal });
  const reader = /** @type {ReadableStream} */ (body).pipeThrough(new TextDecoderStream()).getReader();
  let unread = '';
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    const events = (unread + part.value).split('\n\n');
    unread = events.pop() ?? '';
    for (const event of events) {
      const line = event.split('\n').find((each) => each.startsWith('data: '));
      const data = line && JSON.parse(line.slice('data: '.length));

      if (data) hear(data);
    }
  }
}

/**
 * A template for paths, whose values each stay one segment.
 *
 * @param {TemplateStringsArray} parts
 * @param {...(string | number)} values
 */
export function path(parts, ...values) {
  return String.raw(parts, ...values.map(encodeURIComponent));
}

/**
 * @param {string} address
 * @param {RequestInit} options
 */
async function send(address, options) {
  const reply = await fetch(address, options).catch(() => {
    throw new Refused(0, 'The server cannot be reached. Check that it is running.');
  });
  if (reply.ok) return reply;
  const { error } = await reply.json().catch(() => ({}));
  throw new Refused(reply.status, error?.message ?? error ?? `The server answered with HTTP ${reply.status}.`);
}

/** Requests that are refused together share one renewal, since a refresh token may be good only once. */
function renewed() {
  const asked = renew;
  renewal ??=
    asked?.()
      .then(
        (fresh) => void (renew === asked && (token = fresh)),
        () => {},
      )
      .finally(() => (renewal = null)) ?? null;
  return renewal;
}
