// The live view: frames a second, the delay from a person's click to its picture, and what a viewer costs the agent.
import { setTimeout as sleep } from 'node:timers/promises';
import { percentile, startSite, timed, withBridle } from './setup.js';

const SAMPLES = Number(process.env.BENCH_SAMPLES ?? 30);
const SECONDS = Number(process.env.BENCH_SECONDS ?? 5);
const TEXT = '<p>Some lines of text, so that a frame is not all one colour.</p>'.repeat(30);
const site = await startSite({
  moving: `<h1 id="n"></h1>${TEXT}<script>(function draw(time) { n.textContent = time; requestAnimationFrame(draw); })()</script>`,
  still: `<button style="position: fixed; inset: 0; width: 100%; opacity: .8" onmousedown="this.textContent++">0</button>${TEXT}`,
});

/** Gives a function that waits for the next picture, and gives its size in bytes. */
function viewer(link) {
  let seen = {};
  return async () => {
    for (;;) {
      const response = await fetch(`${link}&picture=${seen.picture}&scene=${seen.scene}`);
      const body = Buffer.from(await response.arrayBuffer());
      if (!response.ok) throw new Error(`no frame: ${body}`);
      const end = body.indexOf('\n');
      seen = { ...seen, ...JSON.parse(body.subarray(0, end)) };
      if (body.length > end + 1) return body.length - end - 1;
    }
  };
}

const spread = (times) =>
  `${percentile(times, 0.5).toFixed(0)} ms, 95% within ${percentile(times, 0.95).toFixed(0)} ms`;

await withBridle(async ({ call, url }) => {
  const clicks = async () => {
    const times = [];
    for (let i = 0; i < SAMPLES; i++) times.push(await timed(() => call('click', { target: 'css=button' })));
    return spread(times);
  };
  await call('navigate', { url: site.url('still') });
  await clicks();
  console.log(`| Measure | Result |\n|---|---|\n| The agent's click, unwatched | ${await clicks()} |`);

  const { path } = await (await fetch(`${url}/admin/workspaces/default/live`)).json();
  const next = viewer(`${url}/${path}`);
  let watching = true;
  const watched = (async () => {
    while (watching) await next();
  })();
  console.log(`| The agent's click, watched | ${await clicks()} |`);
  watching = false;
  await call('navigate', { url: site.url('moving') });
  await watched;

  const sizes = [];
  for (const end = Date.now() + SECONDS * 1000; Date.now() < end; ) sizes.push(await next());
  const kilobytes = (percentile(sizes, 0.5) / 1000).toFixed(0);
  console.log(
    `| A page that never rests | ${(sizes.length / SECONDS).toFixed(1)} frames a second, of ${kilobytes} kB |`,
  );

  await call('navigate', { url: site.url('still') });
  const link = (await call('handoff', { reason: 'Benchmark' })).url;
  const handed = viewer(link.replace('?', '/frame?'));
  const send = (type) =>
    fetch(link.replace('?', '/input?'), {
      method: 'POST',
      body: JSON.stringify({ events: [{ type, x: 0.5, y: 0.5 }] }),
    });
  const delays = [];
  for (let i = 0; i < SAMPLES; i++) {
    // The release changes the button's look. That picture must not be taken for the next press's.
    await send(i ? 'up' : 'move');
    await sleep(500);
    await handed();
    delays.push(await timed(() => Promise.all([send('down'), handed()])));
  }
  console.log(`| From a person's press to its picture | ${spread(delays)} |`);
});
site.close();
