// The extension's background page, which lasts as long as the browser and so never sleeps.
import { install } from '../../page/main.js';
import { api, AUTOMATION } from '../api.js';
import {
  addCookies,
  adopt,
  closeContext,
  closeTab,
  cookies,
  listTabs,
  moveToOwnWindow,
  newTab,
  openContext,
  releaseAll,
  requireAutomation,
  show,
  watchTabs,
} from './contexts.js';
import { answerDialog, endDialog, watchDialogs } from './dialogs.js';
import { watchDocuments } from './documents.js';
import { watchers } from './driven.js';
import { inFrame, input, screenshot } from './frames.js';
import { link, redial, startLink } from './link.js';
import { navigate, reload, traverse, watchLoading } from './loading.js';
import { watchRequests } from './requests.js';
import { refresh, watchToolbar } from './toolbar.js';

/** @type {Record<string, import('./link.js').Command>} */
const COMMANDS = {
  ping() {},
  check: requireAutomation,
  moveToOwnWindow,
  openContext,
  closeContext,
  newTab: (order) => newTab(order),
  listTabs,
  adopt,
  closeTab,
  show,
  cookies,
  addCookies,
  navigate,
  reload,
  traverse,
  answerDialog,
  inFrame,
  input,
  screenshot,
};

/** @param {{ stopped?: boolean, pairing?: object, dialogOf?: number }} order the user's */
async function obey({ stopped, pairing, dialogOf }) {
  if (dialogOf !== undefined) return void endDialog(dialogOf);
  // First, since the switch must not wait for the disk.
  if (stopped) redial(true);
  await api.storage.local.set(pairing ? { pairing } : { stopped });
  if (!stopped) redial();
}

install({ shortTimerMs: 0 });
watchers.changed = () => {
  watchRequests();
  refresh();
};
watchTabs();
watchDocuments();
watchDialogs();
watchLoading();
watchToolbar(obey);
api.permissions.onAdded.addListener(refresh);
api.permissions.onRemoved.addListener(async () => {
  // Scripts that are in pages already would go on working.
  if (link.state === 'connected' && !(await api.permissions.contains(AUTOMATION))) redial();
  refresh();
});
startLink(COMMANDS, () => {
  if (link.state !== 'connected') releaseAll();
  refresh();
});
