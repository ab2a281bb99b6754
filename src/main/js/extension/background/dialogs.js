// An extension cannot answer the browser's own dialogs. So a driven page's alert, confirm and prompt make a
// synchronous request instead, which blocks the page just as well. It is held here, and never leaves the browser.
import { api, Refusal } from '../api.js';
import { requests } from './documents.js';
import { watchers } from './driven.js';
import { tell } from './link.js';
import { token } from './scripts.js';

/** What gives each tab's dialog its answer. @type {Map<number, (answer: object) => void>} */
export const dialogs = new Map();

/** Has the page show the browser's own. */
const UNANSWERED = {};
const CLAIM_MS = 1000;

/**
 * A request does not tell its tab, so each dialog has a ticket, which its document also sends by its port.
 * @type {Map<string, PromiseWithResolvers<object>>}
 */
const tickets = new Map();

/** @param {string} ticket */
function answerTo(ticket) {
  const answer = tickets.get(ticket) ?? Promise.withResolvers();
  tickets.set(ticket, answer);
  return answer;
}

/** @param {{ url: string }} request */
async function hold({ url }) {
  const ticket = new URL(url).search.slice(1);
  const answer = answerTo(ticket);
  // A tab that is not driven has no port to be heard by.
  setTimeout(() => [...dialogs.values()].includes(answer.resolve) || answer.resolve(UNANSWERED), CLAIM_MS);
  const given = await answer.promise;
  tickets.delete(ticket);
  return { redirectUrl: `data:application/json,${encodeURIComponent(JSON.stringify(given))}` };
}

/** @param {number} tab @param {any} message */
function open(tab, { ticket, type, message, suggestion }) {
  const { resolve } = answerTo(ticket);
  if (dialogs.has(tab)) return resolve(UNANSWERED);
  dialogs.set(tab, resolve);
  tell('dialog', { tab, type, message, suggestion });
  watchers.changed();
}

/** @param {number} tab @param {object} answer */
export function endDialog(tab, answer = UNANSWERED) {
  const give = dialogs.get(tab);
  if (!give) return false;
  dialogs.delete(tab);
  tell('dialogClosed', { tab });
  watchers.changed();
  give(answer);
  return true;
}

/** @param {{ tab: number, accept: boolean, text?: string }} order */
export function answerDialog({ tab, accept, text }) {
  if (!endDialog(tab, { accept, text })) throw new Refusal('NO_DIALOG');
}

export function watchDialogs() {
  const filter = { urls: [`http://127.0.0.1/dialog/${token}?*`] };
  api.webRequest.onBeforeRequest.addListener(hold, filter, ['blocking']);
  requests.dialog = open;
  watchers.released.push(endDialog);
}
