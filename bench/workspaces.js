// Many workspaces on one server: their throughput and memory, and what a slow page costs the others.
import { pssMiB } from './peerbench/src/processes.js';
import { expectText, percentile, startSite, timed, withBridle } from './setup.js';

const WORKSPACES = 30;
const SECONDS = 20;
const ALONE_SECONDS = 4;
const FORM = `<label>Note <input id="note"></label> <button onclick="saved.textContent = note.value">Save</button><p id="saved">`;

const site = await startSite({ form: FORM, loop: '<button onclick="for (;;);">Freeze</button>' });

/** Fills, clicks and looks until the time is up, checking each reply. Gives the time of each call. */
async function work(call, workspace, seconds) {
  const samples = [];
  for (let turn = 0, end = performance.now() + 1000 * seconds; performance.now() < end; turn++) {
    const note = `${workspace} turn ${turn}`;
    const step = async (tool, args, wanted) =>
      samples.push(await timed(async () => expectText((await call(tool, { ...args, workspace })).text, wanted)));
    await step('fill', { target: 'label=Note', value: note }, 'Filled');
    await step('click', { target: 'button "Save"' }, `+ ${note}`);
    await step('snapshot', {}, note);
  }
  return samples;
}

const times = (samples) =>
  `p50 ${percentile(samples, 0.5).toFixed(0)} ms, p95 ${percentile(samples, 0.95).toFixed(0)} ms`;

await withBridle(async ({ call, dir }) => {
  const names = Array.from({ length: WORKSPACES }, (_, i) => `w${i}`);
  const open = (workspace) => call('navigate', { url: site.url('form'), workspace });
  await open(names[0]);
  await work(call, names[0], ALONE_SECONDS);
  console.log(`One workspace alone: ${times(await work(call, names[0], ALONE_SECONDS))}`);
  const one = pssMiB(dir);

  await call('navigate', { url: site.url('loop'), workspace: 'frozen' });
  const stuck = Promise.allSettled([
    call('navigate', { url: site.url('never'), workspace: 'waiting', timeout_ms: 2000 * ALONE_SECONDS }),
    call('click', { target: 'button', workspace: 'frozen', timeout_ms: 2000 * ALONE_SECONDS }),
  ]);
  console.log(`Beside a frozen page and a silent server: ${times(await work(call, names[0], ALONE_SECONDS))}`);
  if ((await stuck).some(({ status }) => status !== 'rejected')) throw new Error('a slow page was not slow');
  for (const workspace of ['frozen', 'waiting']) await call('session', { action: 'forget', workspace });

  await Promise.all(names.slice(1).map(open));
  let samples = [];
  const ms = await timed(
    async () => (samples = (await Promise.all(names.map((name) => work(call, name, SECONDS)))).flat()),
  );
  console.log(
    `${WORKSPACES} workspaces at once: ${((1000 * samples.length) / ms).toFixed(0)} calls a second, ${times(samples)}`,
  );
  const all = pssMiB(dir);
  const each = (part) =>
    `${part} ${((all[part] - one[part]) / (WORKSPACES - 1)).toFixed(1)} MiB (${all[part].toFixed(0)} in all)`;
  console.log(`PSS for each further workspace: ${each('browser')}, ${each('server')}`);
});
site.close();
