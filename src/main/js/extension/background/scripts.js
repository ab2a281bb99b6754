// Gets the page scripts into documents. They must run before a page's own, and Firefox can arrange that only for
// all tabs alike. So they are registered only while Bridle has work here, and say nothing in tabs that it does not drive.
import { api, randomWord } from '../api.js';
import { link } from './link.js';

/** Tells our own requests from a page's imitation of them. */
export const token = randomWord();

const EVERYWHERE = { matches: ['<all_urls>'], allFrames: true, matchOriginAsFallback: true, runAt: 'document_start' };

/** @type {Promise<{ unregister(): Promise<void> }[]> | undefined} */
let registered;
let settings = { code: '' };

/** @param {number} shortTimerMs */
export async function registerScripts(shortTimerMs) {
  const dialogUrl = `http://127.0.0.1:${link.port}/dialog/${token}`;
  settings = { code: `globalThis.bridleSettings = ${JSON.stringify({ shortTimerMs, dialogUrl })};` };
  await (registered ??= (async () => [
    await api.contentScripts.register({ ...EVERYWHERE, world: 'MAIN', js: [{ file: '/realm.js' }] }),
    await api.contentScripts.register({ ...EVERYWHERE, js: [settings, { file: '/content.js' }] }),
  ])());
}

export async function unregisterScripts() {
  const ending = registered;
  registered = undefined;
  for (const script of (await ending) ?? []) await script.unregister();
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
