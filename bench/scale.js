// How the cost of reading and acting grows with the page: a table of 2,000 rows against 20,000.
import { expectText, percentile, startSite, timed, withBridle } from './setup.js';

const SIZES = [2000, 20_000];
const WARM_UP = 2;
const SAMPLES = 7;

const row = (n) =>
  `<tr><td><a href="#${n}">Order-${n}</a><td>Customer ${n % 97}<td>${n % 3 ? 'Paid' : 'Open'}<td>${(n * 37) % 900}.50`;
const table = (rows) => `<main><button onclick="clicks.textContent = 'Clicks: ' + ++this.value" value="0">Count</button>
  <p id="clicks">Clicks: 0</p><table>${Array.from({ length: rows }, (_, i) => row(i + 1)).join('')}</table></main>`;

const site = await startSite(Object.fromEntries(SIZES.map((rows) => [rows, table(rows)])));
const medians = {};
await withBridle(async ({ call }) => {
  for (const rows of SIZES) {
    // Laying out the larger table can outlast the time that navigate waits for a page.
    await call('navigate', { url: site.url(rows) });
    const button = /button "Count" (@\d+)/.exec((await call('snapshot', { timeout_ms: 60_000 })).text)[1];
    const actions = {
      snapshot: async () => expectText((await call('snapshot')).text, '"Order-1"'),
      find: async () => expectText((await call('snapshot', { find: `Order-${rows}` })).text, `link "Order-${rows}"`),
      read: async () => expectText((await call('read')).content, `Order-${rows}`),
      'click, with its change list': async () => expectText((await call('click', { target: button })).text, '+ Clicks'),
    };
    for (const [name, action] of Object.entries(actions)) {
      const samples = [];
      for (let i = 0; i < WARM_UP + SAMPLES; i++) samples.push(await timed(action));
      (medians[name] ??= []).push(percentile(samples.slice(WARM_UP), 0.5));
    }
  }
});
site.close();

console.log(`| Median, ms | ${SIZES.join(' rows | ')} rows | Growth |\n|---|--:|--:|--:|`);
for (const [name, [small, large]] of Object.entries(medians)) {
  console.log(`| ${name} | ${small.toFixed(0)} | ${large.toFixed(0)} | ${(large / small).toFixed(1)}× |`);
}
