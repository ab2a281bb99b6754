// How listing sessions and their events grows with the history: 1,000 events against 100,000.
// Every event is a real operation, so filling takes minutes. EVENTS changes the larger size, and
// --redis-url measures Redis.
import { percentile, timed, withBridle } from './setup.js';

const LARGE = Number(process.env.EVENTS ?? 100_000);
const SIZES = [LARGE / 100, LARGE];
const SHORT_SESSION = 100;
const PAGE = 100;
const WARM_UP = 20;
const SAMPLES = 51;

const medians = {};
await withBridle(async ({ url }) => {
  const api = async (method, path, body) => {
    const response = await fetch(`${url}/api/client/v1/browser${path}`, { method, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
    return response.json();
  };
  const profile = async (name) => {
    const defaultSessionConfig = { idleTimeoutMs: 86_400_000, maxLifetimeMs: 86_400_000 };
    return (await api('POST', '/browsers', { name, defaultSessionConfig })).browser.id;
  };
  const open = async (browserId) => `/sessions/${(await api('POST', '/sessions', { browserId })).session.sessionKey}`;
  const work = async (session, events) => {
    for (let i = 0; i < events; i++) await api('GET', `${session}/snapshot`);
  };

  // Half of the events are in one session, the oldest, and half in many short ones.
  const [rare, busy] = [await profile('Rare'), await profile('Busy')];
  const long = await open(rare);
  let [inLong, inShort] = [1, 0];
  const fillShort = async (events) => {
    for (; inShort < events; inShort += SHORT_SESSION) {
      const session = await open(busy);
      await work(session, SHORT_SESSION - 2);
      await api('DELETE', session);
    }
  };

  for (const size of SIZES) {
    await Promise.all([work(long, size / 2 - inLong), fillShort(size / 2)]);
    inLong = size / 2;
    const page = Math.min(PAGE, inLong);
    const listings = {
      'first page of events': [`${long}/events`, page],
      'last page of events': [`${long}/events?skip=${inLong - page}`, page],
      'newest session': ['/sessions?limit=1', 1],
      'live sessions': ['/sessions?status=ready', 1],
      "one profile's sessions": [`/sessions?browserId=${rare}`, 1],
      'a search that reads every session': ['/sessions?search=nothing', 0],
    };
    for (const [name, [path, expected]] of Object.entries(listings)) {
      const list = async () => {
        const { length } = Object.values(await api('GET', path))[0];
        if (length !== expected) throw new Error(`${path} gave ${length}, not ${expected}`);
      };
      const samples = [];
      for (let i = 0; i < WARM_UP + SAMPLES; i++) samples.push(await timed(list));
      (medians[name] ??= []).push(percentile(samples.slice(WARM_UP), 0.5));
    }
  }
});

console.log(
  `| Median, ms | ${SIZES.map((size) => `${size.toLocaleString('en')} events`).join(' | ')} |\n|---|--:|--:|`,
);
for (const [name, times] of Object.entries(medians)) {
  console.log(`| ${name} | ${times.map((time) => time.toFixed(1)).join(' | ')} |`);
}
