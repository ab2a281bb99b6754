import { capital, duration } from '../lib/format.js';
import { tag } from '../lib/preact.js';
import { badge } from '../parts/basics.js';

/** @import { Child } from '../lib/preact.js' */

/** @typedef {{id: string, key: string, name: string, status: string, description?: string, [field: string]: any}} Profile */
/** @typedef {{id: string, sessionKey: string, browserId: string, name?: string, status: string, eventCount: number, currentUrl?: string, startedAt: string, endedAt?: string, [field: string]: any}} Session */

export const API = 'api/browser';

/** The most that one request lists. */
export const MOST = 1000;

/** Nothing pushes profiles or sessions, so their screens ask this often. */
export const REFRESH_MS = 3000;

/** @type {Record<string, string>} */
const LOOKS = { active: 'good', ready: 'good dot', starting: 'warn dot pulse', error: 'bad' };

/** @param {string} status a profile's, a session's or an event's */
export function statusBadge(status) {
  return badge(capital(status), LOOKS[status]);
}

/** @param {[string, Child][]} pairs */
export function figures(pairs) {
  return tag(
    'dl.figures',
    pairs.map(([name, value]) => tag('div.card', tag('dt', name), tag('dd', value))),
  );
}

/** @param {Session} session */
export function lasted({ startedAt, endedAt }) {
  return duration(Math.max(0, (endedAt ? Date.parse(endedAt) : Date.now()) - Date.parse(startedAt)));
}
