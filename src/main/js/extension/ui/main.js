// The popup and the options page. The popup has only the first part of the options page's elements.
import { api, AUTOMATION, CONTAINERS } from '../api.js';

/** @typedef {import('../background/toolbar.js').Status} Status */

/** @type {Record<Status['state'], [string, string]>} */
const STATES = {
  connected: ['Connected', 'Bridle is on port PORT.'],
  waiting: [
    'Waiting for Bridle',
    'Nothing answers on port PORT. Start Bridle with --browser attached, or --toolset zen.',
  ],
  stopped: ['Stopped', 'Bridle cannot see or do anything in this browser.'],
  'no-code': ['Not paired', 'Run “bridle extension”, and paste its pairing code into the options.'],
  unpaired: [
    'Not paired',
    'The program on port PORT has another pairing code. Run “bridle extension” for the right one.',
  ],
  outdated: [
    'Out of date',
    'This extension is from another build of Bridle. Run “bridle extension”, and load it again.',
  ],
  taken: ['Bridle is busy', 'The extension in another browser is connected to it.'],
};

const background = api.runtime.connect({ name: 'viewer' });
const field = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const isOptions = !!field('pairing');

/** @param {Status['tabs'][number]} tab */
function rowOf({ id, windowId, title, dialog }) {
  const button = document.createElement('button');
  button.textContent = dialog ? `${title} (answer its dialog)` : title;
  button.onclick = async () => {
    if (dialog) background.postMessage({ dialogOf: id });
    await api.tabs.update(id, { active: true });
    await api.windows.update(windowId, { focused: true });
  };
  const row = document.createElement('li');
  row.append(button);
  return row;
}

/** @param {Status} status */
function render({ state, port, automation, containers, tabs }) {
  const [heading, detail] = STATES[state];
  document.body.dataset.state = state;
  field('state').textContent = heading;
  field('detail').textContent = detail.replace('PORT', `${port}`);
  field('stop').textContent = state === 'stopped' ? 'Let Bridle work again' : 'Stop everything';
  field('driven').hidden = !tabs.length;
  field('tabs').replaceChildren(...tabs.map(rowOf));
  field('forbidden').hidden = automation;
  if (!isOptions) return;
  field('automation').checked = automation;
  field('containers').checked = containers;
  field('port').value ||= `${port}`;
}

/** @param {string} id @param {object} permission */
function offer(id, permission) {
  const box = field(id);
  box.onchange = async () => {
    await (box.checked ? api.permissions.request(permission) : api.permissions.remove(permission));
    box.checked = await api.permissions.contains(permission);
  };
}

/** @param {SubmitEvent} event */
function pair(event) {
  event.preventDefault();
  const code = field('code')
    .value.toLowerCase()
    .replace(/[\s"'`-]/g, '');
  const valid = /^[0-9a-f]{32}$/.test(code);
  field('paired').textContent = valid ? 'Saved.' : 'A pairing code has 32 digits and letters from a to f.';
  if (!valid) return;
  background.postMessage({ pairing: { code, port: field('port').valueAsNumber } });
  field('code').value = '';
}

background.onMessage.addListener(render);
field('stop').onclick = () => background.postMessage({ stopped: document.body.dataset.state !== 'stopped' });
if (isOptions) {
  offer('automation', AUTOMATION);
  offer('containers', CONTAINERS);
  field('pairing').onsubmit = pair;
} else {
  field('options').onclick = () => api.runtime.openOptionsPage().then(() => close());
}
