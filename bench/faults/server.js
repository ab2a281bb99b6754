// A `bridle serve` that can be killed and started again, and a client that holds it to its deadlines.
import { execFile } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { processesOf } from '../peerbench/src/processes.js';
import { freePort, isUp, Service } from '../services.js';
import { LAUNCHER } from '../setup.js';

/** A request that was sent this long before a signal may reach the server after it. */
const CROSSING_MS = 1000;
const TIMEOUT_MS = 10_000;
/** The drain, and then closing every browser. */
const EXIT_MS = 60_000;

export class Server {
  #kills = 0;
  #terminating = false;

  static async create(name, root, flags, report) {
    const server = Object.assign(new Server(), { name, report, dir: join(root, name), port: await freePort() });
    server.tmp = join(root, `${name}.t`);
    [server.dir, server.tmp].forEach((folder) => mkdirSync(folder));
    const all = ['serve', '--port', `${server.port}`, '--data-dir', server.dir, '--server-drain=15s', ...flags];
    server.service = new Service(LAUNCHER, all, server.dir, () => isUp(`http://127.0.0.1:${server.port}/health`), {
      BRIDLE_JAVA_OPTIONS: `-Djava.io.tmpdir=${server.tmp}`,
      BROWSER_BLOCK_PRIVATE_NETWORK: 'false',
    });
    await server.service.start();
    return server;
  }

  async kill() {
    this.#kills++;
    // The server alone: its browsers must then end by themselves.
    await this.service.signal('SIGKILL');
    await this.service.start();
    this.#kills++;
  }

  async terminate() {
    this.#terminating = true;
    const overdue = setTimeout(() => {
      this.report.violation('drain', `${this.name} was still there ${EXIT_MS} ms after SIGTERM`);
      this.service.end();
    }, EXIT_MS);
    await this.service.signal('SIGTERM');
    clearTimeout(overdue);
    await this.service.start();
    this.#terminating = false;
  }

  /** Until it refuses new requests, or has gone. */
  async untilDraining() {
    const isReady = () => fetch(`http://127.0.0.1:${this.port}/ready`).then(({ ok }) => ok);
    while (this.#terminating && (await isReady().catch(() => false))) await sleep(20);
  }

  /** The browsers' processes, each with its command line. */
  browsers() {
    const read = (pid) => ({ pid, line: orEmpty(() => readFileSync(`/proc/${pid}/cmdline`, 'utf8')) });
    return processesOf(this.dir)
      .map(read)
      .filter(({ line }) => /^\S*(chrom|headless.shell)/.test(line));
  }

  /** A tool call. Gives the reply, which may hold `error`. With `dropAfter`, the client hangs up. */
  async call(workspace, tool, args = {}, dropAfter = undefined) {
    const body = { workspace, timeout_ms: TIMEOUT_MS, ...args };
    const reply = await this.send('POST', `/v1/${tool}`, body, body.timeout_ms, dropAfter);
    const stranger = JSON.stringify(reply)
      .match(/\bagent\d+\b/g)
      ?.find((name) => name !== workspace);
    if (stranger) this.report.violation('isolation', `${workspace}'s ${tool} names ${stranger}`);
    this.report.count('Outcomes', reply.error?.code ?? 'ok');
    if (reply.error) this.report.log(`${workspace} ${tool}: ${reply.error.code} ${reply.error.message ?? ''}`);
    return reply;
  }

  async send(method, path, body, deadlineMs, dropAfter = undefined) {
    const [start, kills, wasTerminating] = [performance.now(), this.#kills, this.#terminating];
    const what = `${this.name} ${method} ${path} ${JSON.stringify(body) ?? ''}`;
    const signal = AbortSignal.timeout(dropAfter ?? deadlineMs + 30_000);
    try {
      const { status, text } = await exchange({ host: '127.0.0.1', port: this.port, method, path, signal }, body);
      const ms = performance.now() - start;
      this.report.answered(ms, deadlineMs);
      if (ms > deadlineMs + this.report.slackMs) this.report.violation('deadline', `${ms.toFixed(0)} ms for ${what}`);
      if (status === 500 && path.startsWith('/v1')) this.report.violation('internal', `${what}: ${text}`);
      return text ? JSON.parse(text) : {};
    } catch (error) {
      if (dropAfter !== undefined && signal.aborted) {
        this.report.count('Faults', 'dropped client');
        return { error: { code: 'hung up' } };
      }
      if (kills === this.#kills && kills % 2 === 0 && !wasTerminating) {
        // A request that crosses the signal may find the port closed.
        const crossed = this.#terminating && start > this.service.signalledAt - CROSSING_MS;
        if (!crossed) this.report.violation(this.#terminating ? 'drain' : 'deadline', `no reply to ${what}: ${error}`);
      }
      return { error: { code: 'server away' } };
    }
  }

  /** What the process holds, after a collection of garbage. Its threads and classes are listed in files. */
  async holdings(jcmd, moment) {
    const { pid } = this.service;
    const ask = async (...words) => (await promisify(execFile)(jcmd, ['-J-Xshare:auto', `${pid}`, ...words])).stdout;
    writeFileSync(join(this.dir, `classes-${moment}.txt`), await ask('GC.class_histogram'));
    await ask('GC.run');
    const used = [...(await ask('GC.heap_info')).matchAll(/total \d+K, used (\d+)K/g)].map((found) => Number(found[1]));
    const dump = join(this.dir, `threads-${moment}.txt`);
    await ask('Thread.dump_to_file', '-overwrite', dump);
    return {
      'heap MiB': used.reduce((a, b) => a + b) / 1024,
      'resident MiB': Number(/^RssAnon:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024,
      threads: readFileSync(dump, 'utf8').match(/^#\d+ /gm).length,
      descriptors: readdirSync(`/proc/${pid}/fd`).length,
    };
  }

  /** The processes and temporary folders that are there besides the server. */
  leftovers() {
    const processes = processesOf(this.dir)
      .filter((pid) => pid !== this.service.pid)
      .map((pid) => orEmpty(() => readFileSync(`/proc/${pid}/cmdline`, 'utf8')).slice(0, 80))
      .filter(Boolean);
    return [...processes, ...readdirSync(this.tmp).filter((name) => !name.startsWith('.java_pid'))];
  }
}

/** On a connection of its own, so that no request is sent twice and none meets a stale socket. */
function exchange(options, body) {
  return new Promise((resolve, reject) => {
    const headers = { 'content-type': 'application/json' };
    const sent = request({ ...options, headers, agent: false }, (response) =>
      response
        .toArray()
        .then((parts) => resolve({ status: response.statusCode, text: Buffer.concat(parts).toString() }), reject),
    );
    sent.on('error', reject).end(body && JSON.stringify(body));
  });
}

function orEmpty(read) {
  try {
    return read();
  } catch {
    return '';
  }
}
