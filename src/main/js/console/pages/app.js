// The page that a chat frames for the tool show.
import { COMPONENTS } from '../app/components.js';
import { askHost, connect } from '../app/host.js';
import { useTask, wordsOf } from '../lib/hooks.js';
import { el, mount, tag } from '../lib/preact.js';
import { Signal } from '../lib/signal.js';
import { iconButton, line, problem, waiting } from '../parts/basics.js';
import { viewing } from '../parts/files.js';

/** @typedef {{isError?: boolean, content?: {text?: string}[], structuredContent?: {component: string, uri: string, data: any}}} Result */

/** The result that the page was made for, and then those that the person has opened from it. */
const trail = new Signal(/** @type {Result[]} */ ([]));

function App() {
  const results = trail.use();
  const task = useTask();
  const result = results.at(-1);
  if (!result) return tag('main', waiting());
  const shown = result.structuredContent;
  const open = (/** @type {string} */ uri) =>
    task.run(async () => trail.set([...results, await askHost('tools/call', { name: 'show', arguments: { uri } })]));
  const [title, body] = shown
    ? (COMPONENTS[shown.component] ?? COMPONENTS.document)(shown.data, open)
    : ['Nothing to show', problem(result.content?.[0]?.text)];
  return el(
    'main.stack',
    { 'aria-busy': task.busy },
    tag(
      'div.row',
      results.length > 1 && iconButton('back', 'Back', () => trail.set(results.slice(0, -1))),
      tag('div.fill', tag('h1', title), shown && line(shown.uri, 'quiet small')),
    ),
    problem(task.error),
    body,
  );
}

/** @param {unknown} error */
function fail(error) {
  trail.set([...trail.value, { content: [{ text: wordsOf(error) }] }]);
}

viewing.frames = false;
viewing.open = (url) => void askHost('ui/open-link', { url }).catch(fail);
mount(App);
connect((result) => trail.set([result])).catch(fail);
