// What scaling out costs: one server with SQLite, then two that share Redis and a Selenium Grid.
// Prints the table of docs/scaling.md. Linux only. BENCH_SECONDS sets the length of each load.
import { readFileSync } from 'node:fs';
import { expectText, percentile, startSite, timed, withBridle } from './setup.js';
import { withRedisAndGrid } from './services.js';

const WORKSPACES = Array.from({ length: 4 }, (_, i) => `w${i}`);
const SECONDS = Number(process.env.BENCH_SECONDS ?? 10);
const SAMPLES = Math.ceil(20 * SECONDS);
const FORM = `<label>Note <input id="note"></label> <button onclick="saved.textContent = note.value">Save</button><p id="saved">`;

const site = await startSite({ form: FORM });
const ms = (value) => `${value.toFixed(value < 10 ? 1 : 0)} ms`;
const row = (title, figures) => console.log(`| ${title} | ${figures} |`);
const times = (samples) => `p50 ${ms(percentile(samples, 0.5))}, p95 ${ms(percentile(samples, 0.95))}`;

/** Linux counts a process's time in hundredths of a second. */
function cpuMs({ pid }) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1).split(' ');
  return 10 * (Number(fields[11]) + Number(fields[12]));
}

/** Gives a function that sends each call to the next of the servers. */
function inRotation(servers) {
  let count = 0;
  return (tool, args) => servers[count++ % servers.length].call(tool, args);
}

/** Fills, clicks and looks until the time is up, checking each reply. Gives the time of each call. */
async function work(call, workspace, seconds) {
  const samples = [];
  for (let turn = 0, end = performance.now() + 1000 * seconds; performance.now() < end; turn++) {
    const note = `${workspace} turn ${turn} at ${Math.round(end)}`;
    const step = async (tool, args, wanted) =>
      samples.push(await timed(async () => expectText((await call(tool, { ...args, workspace })).text, wanted)));
    await step('fill', { target: 'label=Note', value: note }, 'Filled');
    await step('click', { target: 'button "Save"' }, `+ ${note}`);
    await step('snapshot', {}, note);
  }
  return samples;
}

async function load(title, servers) {
  const run = async (seconds) =>
    (await Promise.all(WORKSPACES.map((name) => work(inRotation(servers), name, seconds)))).flat();
  const cpu = () => servers.reduce((sum, server) => sum + cpuMs(server), 0);
  await run(SECONDS / 2);
  const before = cpu();
  let samples = [];
  const elapsed = await timed(async () => (samples = await run(SECONDS)));
  const rate = ((1000 * samples.length) / elapsed).toFixed(0);
  const each = ms((cpu() - before) / samples.length);
  row(title, `${rate} calls a second; ${times(samples)}; ${each} of server CPU a call`);
}

/** `session` asks the browser nothing, so its time is that of HTTP and the store. */
async function bookkeeping(title, servers) {
  const call = inRotation(servers);
  const samples = [];
  for (let i = 0; i < 2 * SAMPLES; i++) {
    samples.push(await timed(async () => expectText((await call('session', { workspace: 'w0' })).text, '1 tab')));
  }
  row(title, times(samples.slice(SAMPLES)));
}

async function openAll({ call }) {
  for (const workspace of WORKSPACES) await call('navigate', { url: site.url('form'), workspace, timeout_ms: 120_000 });
}

const look = async ({ call }, workspace) =>
  expectText((await call('snapshot', { workspace, timeout_ms: 30_000 })).text, 'button "Save"');

console.log('| What | Measured |\n|---|---|');
await withBridle(async (server) => {
  await openAll(server);
  await load('One server, SQLite, local browsers', [server]);
  await bookkeeping('A call with no lease', [server]);
});

await withRedisAndGrid(WORKSPACES.length, async ({ redis, grid }) => {
  const flags = ['--redis-url', redis, '--grid-url', grid];
  const both = async (a, b) => {
    await openAll(a);
    await load('One server, Redis, Grid', [a]);
    await bookkeeping('A call with a lease', [a]);

    const first = [];
    for (const workspace of WORKSPACES) first.push(await timed(() => look(b, workspace)));
    row("A server's first call in a running browser", first.map(ms).join(', '));
    await load('Two servers, Redis, Grid, every call to the other', [a, b]);
    await bookkeeping('A call that takes over from the other server', [a, b]);

    const reached = site.neverAsked();
    const killed = a.call('evaluate', { script: 'await fetch("never")', workspace: 'w0' });
    await Promise.race([reached, killed]);
    process.kill(a.pid, 'SIGKILL');
    await Promise.allSettled([killed]);
    row('The next call after `kill -9` in mid-call', ms(await timed(() => look(b, 'w0'))));
  };
  await withBridle((a) => withBridle((b) => both(a, b), flags), flags);
});
site.close();
