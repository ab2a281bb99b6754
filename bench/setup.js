// What the benchmarks of Bridle alone share: a site on loopback, a real server, and percentiles.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

export const LAUNCHER = fileURLToPath(new URL('../bridle', import.meta.url));

export function percentile(samples, fraction) {
  return samples.toSorted((a, b) => a - b)[Math.ceil(fraction * samples.length) - 1];
}

export async function timed(action) {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

export function expectText(text, wanted) {
  if (!text.includes(wanted)) throw new Error(`the reply lacks "${wanted}":\n${text.slice(0, 500)}`);
}

/** `pages` maps a name to its body. The page `never` is never answered. */
export async function startSite(pages) {
  const server = createServer(({ url }, response) => {
    if (url === '/never') return void server.emit('never');
    response.setHeader('content-type', 'text/html; charset=utf-8');
    response.end(`<!doctype html><title>Bench</title><link rel="icon" href="data:,">${pages[url.slice(1)] ?? ''}`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: (name) => `http://127.0.0.1:${server.address().port}/${name}`,
    neverAsked: () => once(server, 'never'),
    close: () => server.close().closeAllConnections(),
  };
}

/** Runs `work` against a new `bridle serve`. The benchmark's own arguments go to that as flags. */
export async function withBridle(work, more = []) {
  execFileSync(LAUNCHER, ['--version'], { stdio: ['ignore', 'ignore', 'inherit'] });
  const dir = realpathSync(mkdtempSync(join(tmpdir(), 'bench-')));
  const flags = ['--port', '0', '--data-dir', dir, ...more, ...process.argv.slice(2)];
  const server = spawn(LAUNCHER, ['serve', ...flags], { cwd: dir, stdio: 'ignore' });
  const ended = once(server, 'exit');
  try {
    const url = await addressOf(server, dir);
    const call = async (tool, args = {}) => {
      const reply = await (await fetch(`${url}/v1/${tool}`, { method: 'POST', body: JSON.stringify(args) })).json();
      if (reply.error) throw new Error(`${tool}: ${reply.error.code}: ${reply.error.message}`);
      return reply;
    };
    await work({ call, dir, url, pid: server.pid });
  } finally {
    server.kill();
    await ended;
    rmSync(dir, { recursive: true });
  }
}

async function addressOf(server, dir) {
  while (server.exitCode === null) {
    try {
      return JSON.parse(readFileSync(join(dir, 'server.json'), 'utf8')).url;
    } catch {
      await sleep(50);
    }
  }
  throw new Error('bridle serve ended as it started');
}
