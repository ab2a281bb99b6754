// One workspace's client. It does errands at random, and remembers all that Bridle acknowledged.
import { setTimeout as sleep } from 'node:timers/promises';
import { HOSTILE } from './site.js';

const PROFILES = '/api/client/v1/browser';

/** A session may wait this long for its place, and then opens a browser. */
const SESSION_MS = 90_000;

export class Agent {
  #serial = 0;
  #login = 0;
  #flows = [];
  #files = [];
  #sessions = [];

  constructor(name, server, site, random, report) {
    Object.assign(this, { name, server, site, random, report });
  }

  /** The errands by name, some more than once. */
  static deck() {
    return [...'order order order order visit visit login flow file session drop'.split(' '), 'hostile', 'hostile'];
  }

  async work(isOver, pauseMs) {
    const next = this.random.cycle(Agent.deck());
    while (!isOver()) {
      await this[next()]();
      await sleep(this.random.below(2 * pauseMs));
    }
  }

  call(tool, args, dropAfter) {
    return this.server.call(this.name, tool, args, dropAfter);
  }

  async go(page, query = '') {
    const url = this.site.url(`${page}/${this.name}${query}`);
    const reply = await this.call('navigate', { url });
    if (reply.error?.code === 'DIALOG_OPEN') await this.call('tabs', { action: 'close' });
    return reply.url === url ? reply : undefined;
  }

  async visit() {
    const text = (await this.go('home'))?.text ?? '';
    const [, login] = /Signed in as (\S+)/.exec(text) ?? [];
    if (login && Number(login.split('.')[1] ?? 0) < this.#login) {
      this.report.violation('lost', `${this.server.name}: ${this.name}'s login ${this.#login} became ${login}`);
      this.#login = 0;
    }
    return Boolean(login);
  }

  async login() {
    const n = ++this.#serial;
    if (!(await this.go('login', `?n=${n}`))) return;
    const reply = await this.call('click', { target: 'button' });
    const { text = '' } = reply;
    if (text.includes('Welcome') && !text.includes('Logins could not be saved')) {
      this.#login = n;
      this.report.count('Acknowledged', 'logins');
    }
    return reply;
  }

  /** Has the server get SIGTERM while a sign-in is with the site. False if it did not come to that. */
  async loginAcrossSigterm() {
    const before = this.#login;
    let restart;
    this.site.holdLogins(this.name, async () => {
      restart ??= this.server.terminate();
      await this.server.untilDraining();
    });
    const reply = await this.login();
    this.site.holdLogins(this.name, undefined);
    if (!restart) return false;
    await restart;
    if (reply.error?.code === 'server away') this.report.violation('drain', `${this.name}'s sign-in got no reply`);
    if (this.#login > before) this.report.count('Acknowledged', 'logins across SIGTERM');
    await this.visit();
    await this.call('session', { action: 'close' });
    return true;
  }

  async order(dropAfter = undefined) {
    const id = `${this.name}.${++this.#serial}`;
    if (!(await this.go('order', `?id=${id}`))) return;
    await this.call('fill', { target: 'label=Note', value: id });
    const target = this.random.pick(['button "By form"', 'button "By script"']);
    if ((await this.call('click', { target }, dropAfter)).text?.includes('Ordered')) {
      this.report.count('Acknowledged', 'orders');
      if (this.site.timesOrdered(id) === 0) this.report.violation('lost', `the order ${id} never came`);
    }
  }

  async drop() {
    await this.order(this.random.below(150));
  }

  async flow() {
    const name = `flow${++this.#serial}`;
    const steps = [{ tool: 'navigate', args: { url: this.site.url(`home/${this.name}`) } }];
    if (!(await this.call('flow', { action: 'save', name, steps })).error) {
      this.#flows.push(name);
      this.report.count('Acknowledged', 'flows');
    }
  }

  async file() {
    const { file } = await this.call('screenshot');
    if (file) {
      this.#files.push(file);
      this.report.count('Acknowledged', 'files');
    }
  }

  async session() {
    const send = (method, path, body) => this.server.send(method, PROFILES + path, body, SESSION_MS);
    this.profile ??= (await send('POST', '/browsers', { name: this.name })).browser?.id;
    const { session } = this.profile ? await send('POST', '/sessions', { browserId: this.profile }) : {};
    if (!session) return;
    const kept = { ...session, events: 1 };
    this.#sessions.push(kept);
    for (const action of [{ type: 'goto', url: this.site.url(`home/${this.name}`) }, { type: 'snapshot' }]) {
      const { result } = await send('POST', `/sessions/${session.sessionKey}/actions`, action);
      if (result?.ok && !result.notes?.some((note) => note.includes("missing from the session's history"))) {
        kept.events++;
        this.report.count('Acknowledged', 'events');
      }
    }
    await send('DELETE', `/sessions/${session.sessionKey}`);
  }

  async hostile(page = this.random.pick(Object.keys(HOSTILE))) {
    if (!(await this.go(page))) return;
    this.report.count('Faults', `page with ${page}`);
    await this.call('click', { target: 'button', timeout_ms: 3000 });
    await this.call(page === 'logs' ? 'logs' : 'snapshot', { timeout_ms: 2000 });
    if (page === 'dialogs') await this.call('dialog', { action: 'accept' });
    if (page === 'popups') await this.call('session', { action: 'close' });
    else if (!(await this.visit())) await this.visit();
  }

  /** With no more faults coming: checks that all is still there, and closes the browser. */
  async audit() {
    let works = false;
    for (let tries = 0; tries < 3 && !works; tries++) works = await this.visit();
    if (!works) this.report.violation('recovery', `${this.server.name}: ${this.name} cannot load a page`);

    const listed = async (tool, args) => JSON.stringify(await this.call(tool, args));
    const flows = await listed('flow', { action: 'list' });
    const files = await listed('files', { file: 'workspace://files/screenshots', action: 'list' });
    const lost = [
      ...this.#flows.filter((name) => !flows.includes(`"${name}"`)),
      ...this.#files.filter((file) => !files.includes(JSON.stringify(file.uri))),
    ];
    for (const { id, sessionKey, events } of this.#sessions) {
      // The first try at closing it may have met a fault.
      await this.server.send('DELETE', `${PROFILES}/sessions/${sessionKey}`, undefined, SESSION_MS);
      const stored = await this.server.send('GET', `${PROFILES}/sessions/${id}/events`, undefined, SESSION_MS);
      if (!(stored.events?.filter(({ type }) => type !== 'close').length >= events)) lost.push(`events of ${id}`);
    }
    lost.forEach((thing) => this.report.violation('lost', `${this.name}: ${JSON.stringify(thing)}`));
    await this.call('session', { action: 'close' });
  }
}
