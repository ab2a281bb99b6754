// A Redis server and a standalone Selenium Grid on loopback. `./check` installs both.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

const JARS = fileURLToPath(new URL('../.tools/selenium-grid/*', import.meta.url));

const which = (program) => execFileSync('sh', ['-c', `command -v ${program}`], { encoding: 'utf8' }).trim();

async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

function gridSettings(port, slots) {
  const args = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const stereotype = { browserName: 'chrome', 'goog:chromeOptions': { binary: which('chromium'), args } };
  return `[server]
host = "127.0.0.1"
port = ${port}
[node]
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

async function isReady(grid) {
  try {
    return (await (await fetch(`${grid}/status`)).json()).value.ready;
  } catch {
    return false;
  }
}

/** Runs `work` with the addresses of both, and then ends them with all that they started. */
export async function withRedisAndGrid(slots, work) {
  const dir = mkdtempSync(join(tmpdir(), 'bench-'));
  const [redisPort, gridPort] = [await freePort(), await freePort()];
  writeFileSync(join(dir, 'grid.toml'), gridSettings(gridPort, slots));
  const env = { ...process.env, SE_OFFLINE: 'true', SE_AVOID_STATS: 'true', TMPDIR: dir };
  const start = (program, ...args) => spawn(program, args, { cwd: dir, env, stdio: 'ignore', detached: true });
  const java = process.env.JAVA_HOME ? join(process.env.JAVA_HOME, 'bin/java') : 'java';
  const main = ['org.openqa.selenium.grid.Main', 'standalone', '--config', 'grid.toml', '--tracing', 'false'];
  const services = [
    start('redis-server', '--bind', '127.0.0.1', '--port', `${redisPort}`, '--appendonly', 'yes'),
    start(java, '-XX:TieredStopAtLevel=1', '-XX:+UseSerialGC', `-Djava.io.tmpdir=${dir}`, '-cp', JARS, ...main),
  ];
  const stop = () => {
    for (const service of services.splice(0)) if (service.exitCode === null) process.kill(-service.pid, 'SIGKILL');
    rmSync(dir, { recursive: true, maxRetries: 10 });
  };
  process.once('SIGINT', () => {
    stop();
    process.exit(130);
  });
  try {
    const grid = `http://127.0.0.1:${gridPort}`;
    while (!(await isReady(grid))) {
      if (services.some((service) => service.exitCode !== null)) throw new Error('Redis or the Grid did not start');
      await sleep(200);
    }
    await work({ redis: `redis://127.0.0.1:${redisPort}`, grid });
  } finally {
    stop();
  }
}
