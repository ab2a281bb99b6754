// Drives many workspaces while things break, and checks Bridle's promises. It ends with status 1 if one is broken.
// It reads /proc, and signals only what it started and their children.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, readlinkSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { Agent } from './faults/agent.js';
import { Random } from './faults/random.js';
import { Report } from './faults/report.js';
import { Server } from './faults/server.js';
import { HOSTILE, startSite } from './faults/site.js';
import { hubAndNode, redis, Service } from './services.js';
import { LAUNCHER } from './setup.js';

const { values: options } = parseArgs({
  options: {
    seconds: { type: 'string', default: '1800' },
    workspaces: { type: 'string', default: '20' },
    seed: { type: 'string', default: '1' },
    'fault-every': { type: 'string', default: '15' },
    slack: { type: 'string', default: '1' },
    verbose: { type: 'boolean', default: false },
  },
});
const [seconds, workspaces, faultEvery, slack] = ['seconds', 'workspaces', 'fault-every', 'slack'].map((name) =>
  Number(options[name]),
);
if (!(seconds > 0 && workspaces >= 3 && faultEvery > 0 && slack > 0)) {
  throw new Error('--seconds, --fault-every and --slack must be above 0, and --workspaces at least 3');
}

/** How far each may grow from the end of the warm-up to the end of the run. */
const GROWTH = { 'heap MiB': 12, 'resident MiB': 80, threads: 12, descriptors: 12 };

/** Before this the JVM is still compiling, so a shorter run does not judge resident memory. */
const SETTLED_SECONDS = 300;

/** Each errand of the warm-up, and what it should leave acknowledged. */
const ERRANDS = { login: 'logins', order: 'orders', flow: 'flows', file: 'files', session: 'events' };

execFileSync(LAUNCHER, ['--version'], { stdio: ['ignore', 'ignore', 'inherit'] });
const root = realpathSync(mkdtempSync(join(tmpdir(), 'faults-')));
const report = new Report(options.verbose, 1000 * slack);
const random = new Random(options.seed);
const site = await startSite(report);

/** Signals a child of one of the services, which may have ended by itself meanwhile. */
function kill(victim) {
  try {
    return Boolean(victim) && process.kill(victim.pid, 'SIGKILL');
  } catch {
    return false;
  }
}

/** Each gives false if it found nothing to harm. */
function faultsOf({ steady, restarted, shared, store, node, signers }) {
  const browsers = (test) => random.pick([steady, restarted].flatMap((server) => server.browsers().filter(test)));
  const bounce = async (service) => {
    await service.end();
    await sleep(random.below(3000));
    await service.start();
  };
  return {
    'killed renderer': () => kill(browsers(({ line }) => line.includes('--type=renderer'))),
    'killed browser': () => kill(browsers(({ line }) => !line.includes('--type=') && !line.includes('crashpad'))),
    'killed server': () => restarted.kill(),
    'killed server on the Grid': () => shared.kill(),
    SIGTERM: () => random.pick(signers).loginAcrossSigterm(),
    'killed Grid node': () => bounce(node),
    'killed Redis': () => bounce(store),
  };
}

/** Loads all that the run will use, so that growth after it is a leak. A cold machine may need a second try. */
async function warmUp(agent) {
  const until = async (topic, name, work) => {
    for (let tries = 0; tries < 5 && !report.counted(topic, name); tries++) await work();
  };
  for (const page of Object.keys(HOSTILE)) await until('Faults', `page with ${page}`, () => agent.hostile(page));
  for (const [errand, result] of Object.entries(ERRANDS)) await until('Acknowledged', result, () => agent[errand]());
  await until('Faults', 'dropped client', () => agent.drop());
}

async function storm(agents, faults, time, inFull) {
  let over = false;
  const working = agents.map((agent) => agent.work(() => over, 100 * workspaces));
  const untried = () => Object.keys(faults).filter((name) => !report.counted('Faults', name));
  const next = random.cycle(Object.keys(faults));
  const end = performance.now() + 1000 * time;
  for (let spare = 20; performance.now() < end || (inFull && untried().length && spare--); ) {
    await sleep(random.below(2000 * faultEvery));
    const name = performance.now() < end ? next() : (untried()[0] ?? next());
    report.log(`FAULT ${name}`);
    if ((await faults[name]()) !== false) report.count('Faults', name);
  }
  over = true;
  await Promise.all(working);
}

/** Audits every workspace, which closes its browser. Nothing should then be left. Gives what each steady server holds. */
async function rest(agents, servers, moment) {
  await Promise.all(agents.map((agent) => agent.audit()));
  for (const server of servers) {
    for (let tries = 0; tries < 100 && server.leftovers().length; tries++) await sleep(200);
    server.leftovers().forEach((thing) => report.violation('leak', `${server.name} left ${thing}`));
  }
  const jcmd = join(readlinkSync(`/proc/${servers[0].service.pid}/exe`), '../jcmd');
  const steadyOnes = servers.filter(({ name }) => name.startsWith('steady'));
  return Promise.all(
    steadyOnes.map(async (server) => ({ name: server.name, ...(await server.holdings(jcmd, moment)) })),
  );
}

/** Gives a line for the report. */
function judgeGrowth(before, after) {
  for (const [name, most] of Object.entries(GROWTH)) {
    if (name === 'resident MiB' && seconds < SETTLED_SECONDS) continue;
    if (after[name] - before[name] > most) {
      report.violation(name.endsWith('MiB') ? 'memory' : 'leak', `${before.name}: ${name} grew`);
    }
  }
  const change = Object.keys(GROWTH).map((name) => `${name} ${before[name].toFixed(0)} to ${after[name].toFixed(0)}`);
  return `The server ${before.name}, at rest: ${change.join(', ')}`;
}

async function sessionsOn(hub) {
  const { value } = await (await fetch(`${hub.url}/status`)).json();
  return value.nodes.flatMap(({ slots }) => slots.filter(({ session }) => session)).length;
}

async function run() {
  // Each write is on the disk before Redis answers, as nothing else survives its being killed.
  const store = await redis(root, '--appendfsync', 'always');
  const { hub, node } = await hubAndNode(root, 2 * workspaces);
  await Promise.all([store.start(), hub.start().then(() => node.start())]);
  const steady = await Server.create('steady', root, [], report);
  const restarted = await Server.create('restarted', root, [], report);
  const onGrid = ['--redis-url', store.url, '--grid-url', hub.url];
  const shared = await Server.create('shared', root, onGrid, report);
  const steadyOnGrid = workspaces > 5 && (await Server.create('steady-on-grid', root, onGrid, report));
  const servers = [steady, restarted, shared, steadyOnGrid].filter(Boolean);
  const homes = [steady, restarted, shared, steady, restarted, steadyOnGrid, steady];
  const agentAt = (server, i) => new Agent(`agent${i}`, server, site, new Random(`${options.seed} agent${i}`), report);
  const agents = Array.from({ length: workspaces }, (_, i) => agentAt(homes[i % homes.length], i));
  // These do nothing but sign in while their server gets SIGTERM.
  const signers = [restarted, shared].map((server, i) => agentAt(server, workspaces + i));
  const faults = faultsOf({ steady, restarted, shared, store, node, signers });

  await warmUp(agents[0]);
  await storm(agents, faults, seconds / 5, false);
  const before = await rest([...agents, ...signers], servers, 'before');
  await storm(agents, faults, (4 * seconds) / 5, true);
  const after = await rest([...agents, ...signers], servers, 'after');

  const lines = before.map((first, i) => judgeGrowth(first, after[i]));
  lines.push(`Sessions left on the Grid, which ends them when they have been idle: ${await sessionsOn(hub)}`);
  for (const [topic, names] of [
    ['Faults', [...Object.keys(faults), 'dropped client', ...Object.keys(HOSTILE).map((page) => `page with ${page}`)]],
    ['Acknowledged', Object.values(ERRANDS)],
  ]) {
    names.filter((name) => !report.counted(topic, name)).forEach((name) => report.violation('coverage', `no ${name}`));
  }
  for (const server of servers) {
    const errors = readFileSync(server.service.log, 'utf8').match(/^.*(\bERROR\b|Exception in thread).*$/gm) ?? [];
    errors.forEach((line) => report.violation('internal', `${server.name} logged: ${line}`));
  }
  return report.print(lines);
}

let held = false;
try {
  held = await run();
} finally {
  site.close();
  await Service.endAll();
  if (held) rmSync(root, { recursive: true, maxRetries: 10 });
  else console.log(`The servers' logs and data are in ${root}`);
}
process.exit(held ? 0 : 1);
