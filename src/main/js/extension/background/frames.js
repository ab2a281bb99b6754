// The commands that end in a document.
import { api, Refusal } from '../api.js';
import { requireAutomation } from './contexts.js';
import { ask } from './documents.js';
import { drivenTab } from './driven.js';

/**
 * The browser's own pages admit no extension. They are read as this page is, which is empty and has the page script.
 * @param {number} tab
 * @param {{ method: string, args: object }} call
 */
async function readAsEmpty(tab, { method, args }) {
  const answer = JSON.parse(await /** @type {any} */ (globalThis).bridle.call(method, args));
  return 'title' in answer ? { ...answer, title: (await api.tabs.get(tab)).title } : answer;
}

/** @param {{ tab: number, frame: number, op: string, args: any }} order @param {AbortSignal} signal */
export async function inFrame(order, signal) {
  if (order.op === 'evaluate') drivenTab(order.tab).actedAt = performance.now();
  try {
    return { value: await ask(order, signal) };
  } catch (error) {
    if (!(error instanceof Refusal) || error.code !== 'OUT_OF_REACH') throw error;
    await requireAutomation();
    if (order.op === 'revealClosedRoots') return {};
    if (order.op !== 'call') throw error;
    return { value: JSON.stringify(await readAsEmpty(order.tab, order.args)), outOfReach: error.message };
  }
}

/** Keys go down from frame to frame, to the one that has the focus. @param {any} order @param {AbortSignal} signal */
export async function input({ tab, frame, steps }, signal) {
  drivenTab(tab).actedAt = performance.now();
  for (let at = frame; at !== undefined; ) at = await ask({ tab, frame: at, op: 'input', args: steps }, signal);
}

/** @param {{ tab: number, area?: object, scale: number, format: string }} order */
export async function screenshot({ tab, area, scale, format }) {
  await requireAutomation();
  const zoom = await api.tabs.getZoom(drivenTab(tab).id);
  /** @type {string} */
  const address = await api.tabs.captureTab(tab, { format, quality: 80, rect: area, scale: scale / zoom });
  return address.slice(address.indexOf(',') + 1);
}
