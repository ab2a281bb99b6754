import { duration, moment, size } from '../lib/format.js';
import { el, tag } from '../lib/preact.js';
import { badge, empty, facts, line, table } from './basics.js';

/** @typedef {{at: number, level: string, text: string, source: {url: string, line: number}}} Message */
/**
 * @typedef {object} Request
 * @property {string} id
 * @property {number} at
 * @property {string} method
 * @property {string} url
 * @property {number | null} status
 * @property {string} type
 * @property {string} mime
 * @property {number | null} size
 * @property {number | null} took_ms
 * @property {boolean} failed
 * @property {string | null} error
 */

/** @type {Record<string, string>} */
const LEVELS = { error: 'bad', warn: 'warn' };

/** @param {Message[]} entries */
export function messageTable(entries) {
  if (!entries.length) return empty('terminal', 'No messages', 'The pages have logged nothing of this kind.');
  return table('Messages', entries, [
    ['Level', ({ level }) => badge(level, LEVELS[level])],
    [
      'Message',
      ({ text, source }) => [
        tag('pre', text),
        source.url && line(source.url + (source.line ? `:${source.line}` : ''), 'quiet small'),
      ],
      'grow',
    ],
    ['Time', ({ at }) => moment(at), 'end quiet roomy'],
  ]);
}

/**
 * @param {Request[]} requests
 * @param {(request: Request) => void} open
 */
export function requestTable(requests, open) {
  if (!requests.length) return empty('globe', 'No requests', 'The pages have made none of this kind.');
  return table('Requests', requests, [
    ['Status', outcome],
    ['Method', ({ method }) => method],
    [
      'Address',
      (request) =>
        el('button.as-link.clip', { type: 'button', title: request.url, onClick: () => open(request) }, request.url),
      'grow',
    ],
    ['Type', ({ type }) => type, 'quiet roomy'],
    ['Size', (request) => request.size !== null && size(request.size), 'end quiet roomy'],
    ['Took', ({ took_ms }) => took_ms !== null && duration(took_ms), 'end quiet roomy'],
  ]);
}

/** @param {Request & {request_headers: Record<string, string>, response_headers: Record<string, string>}} request */
export function requestDetail(request) {
  /** @type {(title: string, all: Record<string, string>) => unknown} */
  const headers = (title, all) =>
    Object.keys(all).length > 0 &&
    tag('div.stack.tight', tag('p.strong', title), tag('div.code.mono', facts(Object.entries(all))));
  return tag(
    'div.stack',
    facts([
      ['Request', tag('code', `${request.method} ${request.url}`)],
      ['Status', outcome(request)],
      ['Error', request.error],
      ['Type', [request.type, request.mime].filter(Boolean).join(' · ')],
      ['Size', request.size !== null && size(request.size)],
      ['Sent', moment(request.at) + (request.took_ms === null ? '' : `, and took ${duration(request.took_ms)}`)],
    ]),
    [headers('Request headers', request.request_headers), headers('Response headers', request.response_headers)],
  );
}

/** @param {Request} request */
function outcome({ status, failed }) {
  return badge(status ?? (failed ? 'failed' : 'pending'), failed ? 'bad' : status ? 'good' : '');
}
