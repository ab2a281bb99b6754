// Tells the server of the requests of driven tabs. It changes none.
import { api } from '../api.js';
import { driven } from './driven.js';
import { tell } from './link.js';
import { abandon, noteAnswer, noteEnd, setOut } from './loading.js';
import { token } from './scripts.js';

const ABORTED = /^NS_(BINDING_ABORTED|BINDING_CANCELLED_OLD_LOAD|ERROR_ABORT)$/;
/** Types that Firefox saves rather than shows. */
const SAVED = /^(application\/(octet-stream|g?zip|x-|msword|vnd\.(ms|openxml|oasis))|text\/csv)/;
/** @type {Record<string, string>} */
const TYPES = { main_frame: 'document', sub_frame: 'document', xmlhttprequest: 'fetch', imageset: 'image' };

const isDocument = (/** @type {any} */ { type }) => TYPES[type] === 'document';
const about = (/** @type {any} */ details) => ({
  tab: details.tabId,
  frame: details.frameId,
  id: details.requestId,
  at: details.timeStamp,
});

/** @param {any} details @param {string} name @returns {string} */
function header({ responseHeaders = [] }, name) {
  return responseHeaders.find((/** @type {any} */ each) => each.name.toLowerCase() === name)?.value ?? '';
}

/** @type {Record<string, (details: any) => void>} */
const EVENTS = {
  onBeforeRequest(details) {
    const { method, url, type } = details;
    if (isDocument(details)) setOut(details);
    tell('request', { ...about(details), method, url, type: TYPES[type] ?? type });
  },
  onHeadersReceived(details) {
    const status = details.statusCode;
    const type = header(details, 'content-type').split(';')[0];
    const [protocol, , ...words] = details.statusLine.split(' ');
    const head = { statusText: words.join(' '), protocol: protocol.toLowerCase(), headers: details.responseHeaders };
    tell('response', { ...about(details), status, type, ...head });
    if (!isDocument(details) || (status >= 300 && status < 400)) return;
    noteAnswer(details);
    const attached = /^\s*attachment/i.test(header(details, 'content-disposition'));
    if (status === 204 || status === 205) {
      abandon(details, 'NS_BINDING_ABORTED');
    } else if (status < 300 && (attached || SAVED.test(type))) {
      tell('download', about(details));
      abandon(details);
    }
  },
  onCompleted(details) {
    tell('requestEnded', { ...about(details), bytes: details.responseSize });
    if (isDocument(details)) noteEnd(details);
  },
  onErrorOccurred(details) {
    const aborted = ABORTED.test(details.error);
    tell('requestEnded', { ...about(details), error: aborted ? undefined : details.error });
    if (isDocument(details) && aborted) abandon(details, details.error);
    else if (isDocument(details)) noteEnd(details);
  },
};

/**
 * Firefox passes on late, in batches, what a listener does not block. A request must be known before its document
 * is, so the first two block.
 */
const LISTENERS = Object.entries(EVENTS).map(([name, handle]) => ({
  name,
  extra: { onBeforeRequest: [['blocking']], onHeadersReceived: [['blocking', 'responseHeaders']] }[name] ?? [],
  listener(/** @type {any} */ details) {
    if (driven.has(details.tabId) && details.type !== 'websocket' && !details.url.includes(token)) handle(details);
  },
}));

/** Listens only while some tab is driven, so that at other times no request waits for this page. */
export function watchRequests() {
  for (const { name, extra, listener } of LISTENERS) {
    const event = api.webRequest[name];
    if (!driven.size) event.removeListener(listener);
    else if (!event.hasListener(listener))
      event.addListener(listener, { urls: ['http://*/*', 'https://*/*'] }, ...extra);
  }
}
