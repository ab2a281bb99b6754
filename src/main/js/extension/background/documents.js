// The documents of driven tabs. Each has a port, whose end is how we learn that the document has gone.
import { api, Refusal } from '../api.js';
import { driven, drivenTab, watchers } from './driven.js';
import { tell } from './link.js';
import { inject } from './scripts.js';

/** @typedef {{ port: any, asked: Map<number, PromiseWithResolvers<any>> }} Line */

const CONNECT_MS = 500;
const WEB_PAGE = /^(https?:|blob:|about:(blank|srcdoc))/;

/** By tab and frame. @type {Map<string, Line>} */
const lines = new Map();
/** @type {Map<string, Promise<Line>>} */
const connecting = new Map();
/** @type {Set<() => void>} */
const waiters = new Set();
let lastId = 0;

/** What a document may ask for, besides events for the server. @type {Record<string, (tab: number, message: any) => void>} */
export const requests = {};

/** @param {string} key @param {Line} line */
function end(key, line) {
  if (lines.get(key) === line) lines.delete(key);
  line.asked.forEach(({ reject }) => reject(new Refusal('DOCUMENT_GONE')));
  line.asked.clear();
}

/** Nothing, if the frame has left its page. @param {number} tabId @param {number} frameId */
function placeOf(tabId, frameId) {
  return api.webNavigation
    .getFrame({ tabId, frameId })
    .catch(() => (frameId ? null : api.tabs.get(tabId).catch(() => null)));
}

/** @param {any} port */
function onConnect(port) {
  const { tab: { id: tab } = { id: -1 }, frameId: frame } = port.sender;
  if (port.name !== 'document') return;
  if (!driven.has(tab)) return port.disconnect();
  const key = `${tab} ${frame}`;
  /** @type {Line} */
  const line = { port, asked: new Map() };
  const former = lines.get(key);
  if (former) end(key, former);
  lines.set(key, line);
  port.onDisconnect.addListener(async () => {
    end(key, line);
    if (frame && !(await placeOf(tab, frame))) tell('detached', { tab, frame });
  });
  port.onMessage.addListener((/** @type {any} */ message) => {
    const { id, data, error, event, request, timer, ms } = message;
    if (event) return tell(event, { ...message, tab, frame });
    if (request) return requests[request](tab, message);
    if (timer) return void setTimeout(() => lines.get(key) === line && port.postMessage({ timer }), ms);
    const answer = line.asked.get(id);
    line.asked.delete(id);
    if (error) answer?.reject(new Refusal(error.code, error.message));
    else answer?.resolve(data);
  });
  waiters.forEach((wake) => wake());
}

/** @param {number} tab @param {number} frame */
async function connect(tab, frame) {
  const key = `${tab} ${frame}`;
  const before = await placeOf(tab, frame);
  try {
    if (!lines.has(key)) await inject(tab, frame);
  } catch (error) {
    const now = await placeOf(tab, frame);
    if (!now && frame) tell('detached', { tab, frame });
    const refused = now && now.url === before?.url && (/permission/i.test(`${error}`) || !WEB_PAGE.test(now.url));
    if (!lines.has(key)) throw refused ? new Refusal('OUT_OF_REACH', now.url) : new Refusal('DOCUMENT_GONE');
  }
  const { promise, resolve } = Promise.withResolvers();
  const wake = () => lines.has(key) && resolve(null);
  waiters.add(wake);
  wake();
  setTimeout(resolve, CONNECT_MS);
  await promise;
  waiters.delete(wake);
  const line = lines.get(key);
  if (!line) throw new Refusal('DOCUMENT_GONE');
  return line;
}

/** @param {number} tab @param {number} frame */
export async function lineTo(tab, frame) {
  const key = `${tab} ${frame}`;
  if (!lines.has(key) && !connecting.has(key))
    connecting.set(
      key,
      connect(tab, frame).finally(() => connecting.delete(key)),
    );
  return lines.get(key) ?? /** @type {Promise<Line>} */ (connecting.get(key));
}

/**
 * Runs an operation of `content/main.js`, unless the command has been given up by the time that it could.
 * @param {{ tab: number, frame: number, op: string, args?: object }} order
 * @param {AbortSignal} [signal]
 */
export async function ask({ tab, frame, op, args }, signal) {
  drivenTab(tab);
  const line = await lineTo(tab, frame);
  signal?.throwIfAborted();
  const id = ++lastId;
  const answer = Promise.withResolvers();
  line.asked.set(id, answer);
  try {
    line.port.postMessage({ id, op, args });
  } catch {
    end(`${tab} ${frame}`, line);
  }
  return answer.promise;
}

export function watchDocuments() {
  api.runtime.onConnect.addListener(onConnect);
  watchers.released.push((tab) => {
    for (const [key, line] of lines) {
      if (!key.startsWith(`${tab} `)) continue;
      line.port.disconnect();
      end(key, line);
    }
  });
}
