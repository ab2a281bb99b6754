// The socket to the server. No command is taken, and no event sent, until the server has proved itself.
import { api, plainError, randomWord, Refusal } from '../api.js';
import { bundled, pairing, proof } from './pairing.js';

const RETRY_MS = 2000;
const GREETING_MS = 10_000;
/** The server takes 32 MiB. */
const LONGEST_MESSAGE = 32 * 1024 * 1024;
/** Why the server closed the socket, by the reason that it gave. */
const REFUSALS = ['unpaired', 'outdated', 'taken'];

/** @typedef {'waiting' | 'connected' | 'stopped' | 'no-code' | 'unpaired' | 'outdated' | 'taken'} State */
/** @typedef {(args: any, signal: AbortSignal) => unknown} Command */

export const link = { state: /** @type {State} */ ('waiting'), port: 0 };

/** Read once: the folder may be written anew while these scripts go on running. */
const built = bundled('build.json');

/** @type {Record<string, Command>} */
let commands = {};
let onChange = () => {};
/** @type {WebSocket | undefined} */
let socket;
/** Counts the attempts, so that one which has been overtaken gives up. */
let attempt = 0;
/** @type {Map<number, AbortController>} */
const running = new Map();

/** @param {State} state */
function become(state) {
  if (link.state === state) return;
  link.state = state;
  if (state !== 'connected') running.forEach((command) => command.abort());
  onChange();
}

/** @param {string} event @param {object} details */
export function tell(event, details) {
  if (link.state === 'connected') socket?.send(JSON.stringify({ event, at: Date.now(), ...details }));
}

/** @param {WebSocket} from @param {any} message */
async function obey(from, { correlationId, cmd, args, deadline, cancel }) {
  if (cancel) return running.get(correlationId)?.abort();
  if (Date.now() > deadline) return;
  const control = new AbortController();
  running.set(correlationId, control);
  let text;
  try {
    text = JSON.stringify({ correlationId, data: (await commands[cmd](args, control.signal)) ?? null });
    if (text.length > LONGEST_MESSAGE / 3 && new Blob([text]).size > LONGEST_MESSAGE) throw new Refusal('TOO_LARGE');
  } catch (error) {
    text = JSON.stringify({ correlationId, error: plainError(error, 'BROWSER') });
  }
  if (running.get(correlationId) === control) running.delete(correlationId);
  if (from.readyState === WebSocket.OPEN) from.send(text);
  // The command may have taken hold of something since all was let go.
  else onChange();
}

/** Gives the state in which the socket's end leaves us. @param {{ code: string, port: number }} paired */
async function converse(paired, /** @type {string} */ build) {
  const own = (socket = new WebSocket(`ws://127.0.0.1:${paired.port}`));
  const nonce = randomWord();
  const { version } = await api.runtime.getBrowserInfo();
  /** @type {State} */
  let outcome = 'waiting';
  const patience = setTimeout(() => own.close(), GREETING_MS);
  const greet = () => own.send(JSON.stringify({ nonce }));
  if (own.readyState === WebSocket.OPEN) greet();
  else own.onopen = greet;
  own.onmessage = async ({ data }) => {
    own.onmessage = null;
    const theirs = await Promise.try(() => JSON.parse(data)).catch(() => null);
    if (theirs?.proof !== (await proof(paired, 'server', nonce, theirs?.nonce))) {
      outcome = 'unpaired';
      return own.close(4000, outcome);
    }
    // The server's next message is its welcome.
    own.onmessage = () => {
      clearTimeout(patience);
      own.onmessage = (command) => obey(own, JSON.parse(command.data));
      become('connected');
    };
    const ours = await proof(paired, 'extension', nonce, theirs.nonce);
    own.send(JSON.stringify({ proof: ours, build, product: `Firefox ${version}` }));
  };
  /** @type {{ reason: string }} */
  const { reason } = await new Promise((resolve) =>
    own.readyState === WebSocket.CLOSED ? resolve({ reason: '' }) : (own.onclose = resolve),
  );
  clearTimeout(patience);
  return REFUSALS.includes(reason) ? /** @type {State} */ (reason) : outcome;
}

/** Firefox puts off each WebSocket for longer after each failure, up to a minute. It does not a request. */
async function isListening(/** @type {number} */ port) {
  const signal = AbortSignal.timeout(GREETING_MS);
  const answer = fetch(`http://127.0.0.1:${port}/`, {
    mode: 'no-cors',
    cache: 'no-store',
    credentials: 'omit',
    signal,
  });
  return !!(await answer.catch(() => null));
}

/** Ends the connection, if there is one, and dials for as long as the switch is on. */
export async function redial(stopping = false) {
  const mine = ++attempt;
  if (socket) socket.onmessage = null;
  socket?.close(4000, stopping ? 'stopped' : '');
  become(stopping ? 'stopped' : 'waiting');
  if (stopping) return;
  const [{ stopped }, paired, { build }] = await Promise.all([api.storage.local.get('stopped'), pairing(), built]);
  if (mine !== attempt) return;
  link.port = paired.port;
  if (stopped || !paired.code) return become(stopped ? 'stopped' : 'no-code');
  while (mine === attempt) {
    const listening = await isListening(paired.port);
    const state = listening && mine === attempt ? await converse(paired, build) : 'waiting';
    if (mine === attempt) become(state);
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/** @param {Record<string, Command>} all @param {() => void} changed */
export function startLink(all, changed) {
  [commands, onChange] = [all, changed];
  redial();
}
