// The time of one `bridle <tool>` against a running server, beside the call itself and an empty JVM.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expectText, LAUNCHER, percentile, startSite, timed, withBridle } from './setup.js';

const WARM_UP = 5;
const SAMPLES = 30;

const run = promisify(execFile);
const site = await startSite({ page: '<button>Save</button>' });

await withBridle(async ({ call, dir }) => {
  await call('navigate', { url: site.url('page') });
  const env = { ...process.env, BRIDLE_DATA_DIR: dir };
  const ways = {
    'bridle snapshot': async () => expectText((await run(LAUNCHER, ['snapshot'], { env })).stdout, 'button "Save"'),
    'the same call over HTTP': async () => expectText((await call('snapshot')).text, 'button "Save"'),
    // With this option the JVM starts, loads the main class, and ends without running it.
    'the launcher and a JVM that does nothing': () =>
      run(LAUNCHER, ['snapshot'], { env: { ...env, BRIDLE_JAVA_OPTIONS: '--dry-run' } }),
  };
  for (const [name, way] of Object.entries(ways)) {
    const samples = [];
    for (let i = 0; i < WARM_UP + SAMPLES; i++) samples.push(await timed(way));
    console.log(`${name}: median ${percentile(samples.slice(WARM_UP), 0.5).toFixed(0)} ms`);
  }
});
site.close();
