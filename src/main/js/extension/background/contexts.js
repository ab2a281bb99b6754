// What each of the server's workspaces has here: tabs among the user's, or a container. Only what Bridle made is
// ever closed, and a tab comes to the front only by `show`.
import { api, AUTOMATION, CONTAINERS, Refusal } from '../api.js';
import { readCookies, writeCookies } from './cookies.js';
import { lineTo, requests } from './documents.js';
import { drive, driven, drivenTab, release } from './driven.js';
import { tell } from './link.js';
import { configureScripts, registerScripts, unregisterScripts } from './scripts.js';

const USUAL_STORE = 'firefox-default';
/** A tab that opens later than this after Bridle's input is the user's doing. */
const CAUSED_MS = 5000;
/** A tab that takes longer than this to close is asking its user whether to leave, and others must not wait for that. */
const CLOSING_MS = 5000;

/** The container of each context, if it has one. @type {Map<number, string | undefined>} */
const contexts = new Map();
/** Containers are made and removed one at a time, as their record is read and then written. @type {Promise<unknown>} */
let turn = Promise.resolve();

/** @param {string} name */
const titleOf = (name) => `Bridle: ${name}`;

/**
 * The cookie store of each container that Bridle made, by name. Firefox gives ids anew once containers have been
 * turned off, so one under another title is the user's.
 * @returns {Promise<Map<string, string>>}
 */
async function ownContainers() {
  const own = new Map();
  for (const [name, store] of (await api.storage.local.get('containers')).containers ?? []) {
    const found = await api.contextualIdentities.get(store).catch(() => null);
    if (found?.name === titleOf(name)) own.set(name, store);
  }
  return own;
}

/** @template T @param {(made: Map<string, string>) => Promise<T>} change gets Bridle's containers by name */
function withContainers(change) {
  const changed = turn.then(async () => {
    const made = await ownContainers();
    const result = await change(made);
    await api.storage.local.set({ containers: [...made] });
    return result;
  });
  turn = changed.catch(() => {});
  return changed;
}

export async function requireAutomation() {
  if (!(await api.permissions.contains(AUTOMATION))) throw new Refusal('AUTOMATION');
}

async function requireContainers() {
  if (!(await api.permissions.contains(CONTAINERS))) throw new Refusal('CONTAINERS');
}

/** @param {{ context: number, container?: string, shortTimerMs: number }} order @param {AbortSignal} signal */
export async function openContext({ context, container, shortTimerMs }, signal) {
  await requireAutomation();
  if (container) await requireContainers();
  await withContainers(async (made) => {
    signal.throwIfAborted();
    if (container && !made.has(container)) {
      const details = { name: titleOf(container), color: 'orange', icon: 'circle' };
      made.set(container, (await api.contextualIdentities.create(details)).cookieStoreId);
    }
    contexts.set(context, container && made.get(container));
  });
  configureScripts(shortTimerMs);
  await prepare(context, contexts.get(context));
}

/** @param {number} context which may have closed by now */
async function prepare(context, store = USUAL_STORE) {
  if (contexts.has(context)) await registerScripts(context, store);
}

/** A window, and the browser with its last, would go with its last tab. @param {number[]} ids */
async function remove(ids) {
  const others = (await api.tabs.query({})).filter((/** @type {any} */ tab) => !ids.includes(tab.id));
  if (ids.length && !others.length) await api.tabs.create({});
  const closed = Promise.allSettled(ids.map((id) => api.tabs.remove(id)));
  await Promise.race([closed, new Promise((resolve) => setTimeout(resolve, CLOSING_MS))]);
}

/** @param {{ context: number }} order */
export async function closeContext({ context }) {
  const store = contexts.get(context);
  contexts.delete(context);
  const own = [...driven.values()].filter((tab) => tab.context === context);
  own.forEach(({ id }) => release(id));
  unregisterScripts(context);
  await withContainers(async (made) => {
    await remove(own.filter((tab) => tab.made).map((tab) => tab.id));
    if (!store || ![...made.values()].includes(store) || [...contexts.values()].includes(store)) return;
    await remove((await api.tabs.query({ cookieStoreId: store })).map((/** @type {any} */ tab) => tab.id));
    await api.contextualIdentities.remove(store).catch(() => {});
    for (const [name, id] of made) if (id === store) made.delete(name);
  });
}

/** Lets go of everything, and closes nothing. */
export function releaseAll() {
  [...driven.keys()].forEach(release);
  contexts.clear();
  unregisterScripts();
}

/** @param {{ context: number }} order @param {number} [opener] @param {string} [url] */
export async function newTab({ context }, opener, url = 'about:blank') {
  await requireAutomation();
  const cookieStoreId = opener ? await storeOf(opener) : contexts.get(context);
  // On macOS, or with only a private window, Firefox runs with none in which we may open a tab.
  if ((await api.windows.getAll({ windowTypes: ['normal'] })).length === 0)
    await api.windows.create({ focused: false });
  const { id, cookieStoreId: store } = await api.tabs.create({ url, active: false, cookieStoreId });
  await prepare(context, store);
  if (!contexts.has(context)) {
    await remove([id]);
    throw new Refusal('TAB_GONE');
  }
  drive({ id, context, made: true, url: 'about:blank' }, opener);
  // Firefox would otherwise unload it, when memory is short, for not having been looked at.
  await api.tabs.update(id, { autoDiscardable: false });
  return id;
}

/** A link in one of the user's own containers stays in it, if we may. @param {number} tab */
async function storeOf(tab) {
  return (await api.permissions.contains(CONTAINERS)) ? (await api.tabs.get(tab)).cookieStoreId : undefined;
}

/** @param {{ context: number }} order */
export async function listTabs({ context }) {
  await requireAutomation();
  const store = contexts.get(context);
  const bridles = [...(await ownContainers()).values()];
  const [front] = await api.tabs.query({ active: true, lastFocusedWindow: true });
  /** @type {any[]} */
  const tabs = await api.tabs.query({ windowType: 'normal' });
  return tabs
    .filter((tab) => (store ? tab.cookieStoreId === store : !bridles.includes(tab.cookieStoreId)))
    .map(({ id, url, title }) => ({ id, url, title, active: id === front?.id }));
}

/** @param {{ context: number, tab: number }} order */
export async function adopt({ context, tab: id }) {
  if (!(await listTabs({ context })).some((tab) => tab.id === id)) throw new Refusal('NO_TAB');
  await prepare(context, (await api.tabs.get(id)).cookieStoreId);
  const { url, discarded, status } = await api.tabs.get(id);
  if (!contexts.has(context)) throw new Refusal('TAB_GONE');
  if (driven.has(id)) throw new Refusal('TAB_TAKEN');
  drive({ id, context, made: !!contexts.get(context), url });
  tell('loading', { tab: id, frame: 0, stage: 'COMMITTED', url });
  tell('loading', { tab: id, frame: 0, stage: status === 'complete' ? 'LOADED' : 'DOM_READY' });
  if (discarded) await api.tabs.reload(id);
  // From now on its dialogs and console are heard. A page that is busy must not hold this up.
  else lineTo(id, 0).catch(() => {});
}

/** @param {{ tab: number }} order */
export async function closeTab({ tab }) {
  const made = driven.get(tab)?.made;
  release(tab);
  if (made) await remove([tab]);
}

/** @param {{ tab: number }} order */
export async function show({ tab }) {
  await api.tabs.update(drivenTab(tab).id, { active: true });
}

/** Firefox may focus a new window whatever it is told, so the focus is given back. @param {{ tab: number }} order */
export async function moveToOwnWindow({ tab }) {
  const before = await api.windows.getLastFocused();
  await api.windows.create({ tabId: drivenTab(tab).id, focused: false });
  if (before.focused) await api.windows.update(before.id, { focused: true });
}

/** @param {{ context: number }} order */
export async function cookies({ context }) {
  await requireContainers();
  return readCookies(contexts.get(context) ?? USUAL_STORE);
}

/** @param {{ context: number, all: object[] }} order */
export async function addCookies({ context, all }) {
  await requireContainers();
  await writeCookies(contexts.get(context) ?? USUAL_STORE, all);
}

export function watchTabs() {
  api.tabs.onRemoved.addListener(release);
  /** The tab that each one displaced, when it last came to the front. @type {{ tabId?: number, previousTabId?: number }} */
  let latest = {};
  /** A tab that a driven page has opened, and that Firefox may yet bring to the front. */
  let intruder = { id: -1, until: 0 };
  const giveBack = () => {
    if (latest.tabId !== intruder.id || performance.now() > intruder.until || !latest.previousTabId) return;
    intruder.id = -1;
    api.tabs.update(latest.previousTabId, { active: true });
  };
  api.tabs.onActivated.addListener((/** @type {any} */ activation) => {
    latest = activation;
    giveBack();
  });
  api.webNavigation.onCreatedNavigationTarget.addListener((/** @type {any} */ { sourceTabId, tabId: id }) => {
    const opener = driven.get(sourceTabId);
    if (!opener || driven.has(id) || performance.now() - opener.actedAt > CAUSED_MS) return;
    drive({ id, context: opener.context, made: true, url: 'about:blank' }, opener.id);
    intruder = { id, until: performance.now() + 1000 };
    giveBack();
  });
  requests.usedByPerson = (tab) => (drivenTab(tab).actedAt = -Infinity);
  requests.open = async (opener, { url }) => {
    tell('popup', { tab: opener });
    await api.tabs.update(await newTab(drivenTab(opener), opener), { url });
  };
}
