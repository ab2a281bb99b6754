// Redis and Selenium Grid on loopback. `./check` installs both.
import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, openSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

const JARS = fileURLToPath(new URL('../.tools/selenium-grid/*', import.meta.url));

const which = (program) => execFileSync('sh', ['-c', `command -v ${program}`], { encoding: 'utf8' }).trim();

export async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

export const isUp = (url) =>
  fetch(url).then(
    (response) => response.json().then(() => true),
    () => false,
  );

/** A program that leads a process group of its own, and can be started again. */
export class Service {
  static #all = new Set();
  #child;

  constructor(program, args, dir, isReady, variables = {}) {
    Object.assign(this, { program, args, dir, isReady, variables });
    this.log = join(dir, `service-${Service.#all.size}.log`);
    if (Service.#all.size === 0) process.once('SIGINT', () => Service.endAll().then(() => process.exit(130)));
    Service.#all.add(this);
  }

  static endAll() {
    return Promise.all([...Service.#all].map((service) => service.end()));
  }

  get pid() {
    return this.#child?.pid;
  }

  async start() {
    const log = openSync(this.log, 'a');
    const env = { ...process.env, ...this.variables };
    const child = spawn(this.program, this.args, { cwd: this.dir, env, stdio: ['ignore', log, log], detached: true });
    this.#child = child.once('exit', () => (this.#child = undefined));
    for (let tries = 0; !(await this.isReady()); tries++) {
      if (!this.#child || tries > 1200) throw new Error(`${this.program} did not start: see ${this.log}`);
      await sleep(100);
    }
  }

  /** Signals the program, or its whole group, and waits for its end. */
  async signal(name, group = false) {
    if (!this.#child) return;
    this.signalledAt = performance.now();
    const ended = once(this.#child, 'exit');
    process.kill(group ? -this.pid : this.pid, name);
    await ended;
  }

  end() {
    return this.signal('SIGKILL', true);
  }
}

export async function redis(dir, ...more) {
  const port = `${await freePort()}`;
  const answers = () =>
    promisify(execFile)('redis-cli', ['-p', port, 'ping']).then(
      ({ stdout }) => stdout.includes('PONG'),
      () => false,
    );
  const args = ['--bind', '127.0.0.1', '--port', port, '--appendonly', 'yes', ...more];
  return Object.assign(new Service('redis-server', args, dir, answers), { url: `redis://127.0.0.1:${port}` });
}

function nodeSettings(slots) {
  const args = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const stereotype = { browserName: 'chrome', 'goog:chromeOptions': { binary: which('chromium'), args } };
  return `[node]
detect-drivers = false
selenium-manager = false
override-max-sessions = true
max-sessions = ${slots}
[[node.driver-configuration]]
display-name = "chrome"
webdriver-executable = '${which('chromedriver')}'
max-sessions = ${slots}
stereotype = '${JSON.stringify(stereotype)}'
`;
}

async function hasNode(grid) {
  try {
    return (await (await fetch(`${grid}/status`)).json()).value.ready;
  } catch {
    return false;
  }
}

async function gridPart(dir, role, settings, isReady) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  writeFileSync(join(dir, `${role}.toml`), `[server]\nhost = "127.0.0.1"\nport = ${port}\n${settings}`);
  const java = process.env.JAVA_HOME ? join(process.env.JAVA_HOME, 'bin/java') : 'java';
  const main = ['org.openqa.selenium.grid.Main', role, '--config', `${role}.toml`, '--tracing', 'false'];
  const args = ['-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC', `-Djava.io.tmpdir=${dir}`, '-cp', JARS, ...main];
  const variables = { SE_OFFLINE: 'true', SE_AVOID_STATS: 'true', TMPDIR: dir };
  return Object.assign(new Service(java, args, dir, () => isReady(url), variables), { url });
}

/** Neither is started yet. */
export async function hubAndNode(dir, slots) {
  const [publish, subscribe] = [await freePort(), await freePort()];
  const events = `[events]\npublish = "tcp://127.0.0.1:${publish}"\nsubscribe = "tcp://127.0.0.1:${subscribe}"\n`;
  const hub = await gridPart(dir, 'hub', events, (url) => isUp(`${url}/status`));
  const isReady = async (url) => (await hasNode(url)) && hasNode(hub.url);
  return { hub, node: await gridPart(dir, 'node', events + nodeSettings(slots), isReady) };
}

/** Runs `work` with the addresses of Redis and a standalone Grid, and then ends them with all that they started. */
export async function withRedisAndGrid(slots, work) {
  const dir = mkdtempSync(join(tmpdir(), 'bench-'));
  const services = [await redis(dir), await gridPart(dir, 'standalone', nodeSettings(slots), hasNode)];
  try {
    await Promise.all(services.map((service) => service.start()));
    await work({ redis: services[0].url, grid: services[1].url });
  } finally {
    await Promise.all(services.map((service) => service.end()));
    rmSync(dir, { recursive: true, maxRetries: 10 });
  }
}
