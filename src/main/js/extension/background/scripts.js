// Gets the page scripts into documents. They must run before a page's own, and Firefox can arrange that only for
// all tabs of a cookie store alike. So they are registered only for the stores that Bridle has work in, and say nothing
// in tabs that it does not drive.
import { api, randomWord } from '../api.js';
import { link } from './link.js';

/** Tells our own requests from a page's imitation of them. */
export const token = randomWord();

const EVERYWHERE = { matches: ['<all_urls>'], allFrames: true, matchOriginAsFallback: true, runAt: 'document_start' };

/**
 * By cookie store: its registration, and the contexts that need it.
 * @type {Map<string, { scripts: Promise<{ unregister(): Promise<void> }[]>, users: Set<number> }>}
 */
const registered = new Map();
let settings = { code: '' };

/** @param {number} shortTimerMs */
export function configureScripts(shortTimerMs) {
  const dialogUrl = `http://127.0.0.1:${link.port}/dialog/${token}`;
  settings = { code: `globalThis.bridleSettings = ${JSON.stringify({ shortTimerMs, dialogUrl })};` };
}

/** @param {number} context @param {string} cookieStoreId */
export async function registerScripts(context, cookieStoreId) {
  const where = { ...EVERYWHERE, cookieStoreId };
  const register = async () => [
    await api.contentScripts.register({ ...where, world: 'MAIN', js: [{ file: '/realm.js' }] }),
    await api.contentScripts.register({ ...where, js: [settings, { file: '/content.js' }] }),
  ];
  const entry = registered.get(cookieStoreId) ?? { scripts: register(), users: new Set() };
  registered.set(cookieStoreId, entry);
  entry.users.add(context);
  await entry.scripts;
}

/** @param {number} [context] every one by default */
export function unregisterScripts(context) {
  for (const [store, { scripts, users }] of registered) {
    if (context !== undefined && !(users.delete(context) && !users.size)) continue;
    registered.delete(store);
    scripts.then((all) => all.forEach((script) => script.unregister())).catch(() => {});
  }
}

/**
 * Has the document connect, giving it the scripts first if it is older than their registration.
 * Throws if it is out of an extension's reach, or goes meanwhile.
 * @param {number} tabId
 * @param {number} frameId
 */
export async function inject(tabId, frameId) {
  const where = { frameId, matchAboutBlank: true, runAt: 'document_start' };
  const target = { tabId, frameIds: [frameId] };
  const wake = () => /** @type {any} */ (globalThis).bridleConnect?.() ?? false;
  const [woken] = await api.scripting.executeScript({ target, func: wake, injectImmediately: true });
  if (woken.result) return;
  await api.scripting.executeScript({ target, files: ['/realm.js'], world: 'MAIN', injectImmediately: true });
  await api.tabs.executeScript(tabId, { ...where, ...settings });
  await api.tabs.executeScript(tabId, { ...where, file: '/content.js' });
}
