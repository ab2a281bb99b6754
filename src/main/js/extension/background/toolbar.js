// What the user sees: the mark on the toolbar, and the status that the popup and the options page show.
import { api, AUTOMATION, CONTAINERS } from '../api.js';
import { dialogs } from './dialogs.js';
import { driven } from './driven.js';
import { link } from './link.js';

/** @typedef {Awaited<ReturnType<typeof status>>} Status */

const MARKS = {
  connected: { text: 'on', color: '#1a7f37', title: 'Bridle is connected' },
  driving: { text: 'AI', color: '#c2410c', title: 'Bridle is driving this tab' },
  stopped: { text: 'off', color: '#57606a', title: 'Bridle is stopped' },
  waiting: { text: '', color: '#57606a', title: 'Bridle is not connected' },
  trouble: { text: '!', color: '#b91c1c', title: 'Bridle needs your attention' },
};

/** The open popups and options pages. @type {Set<any>} */
const viewers = new Set();
/** @type {Set<number>} */
const marked = new Set();

async function status() {
  const tabs = await Promise.all([...driven.keys()].map((id) => api.tabs.get(id).catch(() => null)));
  return {
    ...link,
    automation: /** @type {boolean} */ (await api.permissions.contains(AUTOMATION)),
    containers: /** @type {boolean} */ (await api.permissions.contains(CONTAINERS)),
    tabs: tabs.filter(Boolean).map(({ id, windowId, title }) => ({ id, windowId, title, dialog: dialogs.has(id) })),
  };
}

/** @param {{ text: string | null, color: string | null, title: string | null }} look @param {number} [tabId] */
function mark({ text, color, title }, tabId) {
  const { browserAction: button } = api;
  // The tab may have closed by now.
  Promise.allSettled([
    button.setBadgeText({ text, tabId }),
    button.setBadgeBackgroundColor({ color, tabId }),
    button.setTitle({ title, tabId }),
  ]);
}

export async function refresh() {
  const { state } = link;
  mark(state === 'connected' || state === 'stopped' || state === 'waiting' ? MARKS[state] : MARKS.trouble);
  for (const tab of marked) if (!driven.has(tab)) mark({ text: null, color: null, title: null }, tab);
  marked.clear();
  for (const tab of driven.keys()) {
    marked.add(tab);
    mark(MARKS.driving, tab);
  }
  if (!viewers.size) return;
  const now = await status();
  viewers.forEach((viewer) => viewer.postMessage(now));
}

/** @param {(order: any) => void} obey hears what the user does in the popup or the options page */
export function watchToolbar(obey) {
  api.runtime.onConnect.addListener((/** @type {any} */ port) => {
    if (port.name !== 'viewer' || !port.sender.url?.startsWith(api.runtime.getURL(''))) return;
    viewers.add(port);
    port.onDisconnect.addListener(() => viewers.delete(port));
    port.onMessage.addListener(obey);
    refresh();
  });
  // A tab loses its own mark when it navigates.
  api.tabs.onUpdated.addListener((/** @type {number} */ tab) => driven.has(tab) && refresh(), {
    properties: ['url', 'title', 'status'],
  });
  refresh();
}
