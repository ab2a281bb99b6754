// How long after a page stores something it is in the store, with no call to prompt the saving.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { percentile, startSite, timed, withBridle } from './setup.js';

const SAMPLES = Number(process.env.BENCH_SAMPLES ?? 10);
const KINDS = ['cookie', 'localStorage', 'sessionStorage', 'indexedDB'];
const PAGE = `<script>
const opening = indexedDB.open('app');
opening.onupgradeneeded = () => opening.result.createObjectStore('all');
const writers = {
  cookie: (text) => (document.cookie = 'it=' + text),
  localStorage: (text) => (localStorage.it = text),
  sessionStorage: (text) => (sessionStorage.it = text),
  indexedDB: (text) => opening.result.transaction('all', 'readwrite').objectStore('all').put(text, 'it'),
};
const storeAt = (time, kind, number) => void setTimeout(() => writers[kind]('mark-' + kind + number), time - Date.now());
</script>`;

/** Asks no Bridle, so that looking cannot bring the saving about. */
async function written(dir, text) {
  const files = ['store.db-wal', 'store.db'].map((name) => join(dir, name));
  for (const end = Date.now() + 30_000; Date.now() < end; await sleep(20)) {
    if (files.some((file) => existsSync(file) && readFileSync(file).includes(text))) return;
  }
  throw new Error(`${text} was never saved`);
}

const site = await startSite({ page: PAGE });
await withBridle(async ({ call, dir }) => {
  await call('navigate', { url: site.url('page') });
  console.log('| Change | Median | Slowest |\n|---|---|---|');
  for (const kind of KINDS) {
    const samples = [];
    for (let i = 0; i < SAMPLES; i++) {
      // Later than a call waits for timers, and at varying points of the saver's rhythm.
      const time = Date.now() + 1500 + 100 * (i % 10);
      await call('evaluate', { script: `storeAt(${time}, '${kind}', ${i})` });
      await sleep(time - Date.now());
      samples.push(await timed(() => written(dir, `mark-${kind}${i}`)));
    }
    console.log(`| ${kind} | ${percentile(samples, 0.5).toFixed(0)} ms | ${Math.max(...samples).toFixed(0)} ms |`);
  }
});
site.close();
