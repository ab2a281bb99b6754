import { api, path } from '../lib/api.js';
import { plain } from '../lib/format.js';
import { useTask } from '../lib/hooks.js';
import { el, tag, useEffect, useState } from '../lib/preact.js';
import { go, useUnsaved } from '../lib/router.js';
import { badge, button, card, iconButton, problem, waiting, warning } from '../parts/basics.js';
import { ask, toast } from '../parts/dialogs.js';
import { runReport } from '../parts/flows.js';
import { field, valueOf } from '../parts/forms.js';

/** @import { FlowSummary, Report } from '../parts/flows.js' */
/** @import { Workspace } from './workspaces.js' */

const FEWEST_LINES = 12;

/**
 * @typedef {object} Props
 * @property {Workspace} workspace
 * @property {string} at
 * @property {string} screen the list's
 * @property {string} name
 * @property {FlowSummary | undefined} stored absent for a new flow
 * @property {() => void} changed
 */

/** @param {Props} props */
export function FlowEditor({ workspace, at, screen, name, stored, changed }) {
  const [text, setText] = useState(/** @type {string | null} */ (null));
  const [saved, setSaved] = useState(/** @type {string | null} */ (null));
  const [warnings, setWarnings] = useState(/** @type {string[]} */ ([]));
  const [report, setReport] = useState(/** @type {Report | null} */ (null));
  const task = useTask();
  const running = useTask();
  const own = at + path`/flows/${name}`;
  const home = stored?.shared ? path`admin/workspaces/global/flows/${name}` : own;
  const unsaved = text !== saved;
  useUnsaved(unsaved);

  useEffect(() => {
    task.run(async () => {
      // A text area has no carriage returns.
      const yaml = stored && (await api('GET', own)).yaml.replaceAll('\r\n', '\n');
      setSaved(yaml ?? null);
      setText(
        yaml ??
          `name: "${name}"\ndescription: What it is for.\nsteps:\n  - tool: navigate\n    args: {url: "https://example.com"}\n`,
      );
    });
  }, []);

  const store = async () => {
    setWarnings([]);
    const flow = await api('PUT', home, { yaml: text });
    setSaved(text);
    setWarnings(flow.warnings);
    toast(`Saved ${name}.`);
    changed();
    return /** @type {FlowSummary} */ (flow);
  };
  const start = (/** @type {object} */ params) => {
    setReport(null);
    running.run(async () => setReport(await api('POST', `${own}/runs`, { params })));
  };
  const run = () =>
    running.busy || task.run(async () => askParameters(stored && !unsaved ? stored : await store(), start));
  const leave = (/** @type {string} */ news) => {
    toast(news);
    changed();
    go(screen, true);
  };
  const move = () =>
    ask({
      title: `Move ${name}`,
      body: field('To workspace', 'to', {
        required: true,
        defaultValue: stored?.shared ? workspace.name : 'global',
        hint: 'Every workspace can run the flows of global.',
      }),
      verb: 'Move',
      act: ({ to }) => api('POST', `${own}/move`, { to }).then((moved) => leave(`Moved ${name} to ${moved.to}.`)),
    });
  const remove = () =>
    ask({
      title: `Delete ${name}?`,
      body: stored?.shared ? 'It is shared, so every workspace loses it.' : 'This cannot be undone.',
      verb: 'Delete',
      danger: true,
      act: () => api('DELETE', home).then(() => leave(`Deleted ${name}.`)),
    });

  const tools = [
    stored && iconButton('trash', 'Delete flow', remove),
    stored && button('Move', move, { disabled: unsaved }),
    button('Save', () => task.run(store), { busy: task.busy, disabled: !unsaved }),
    button('Run', run, { look: 'primary', icon: 'play', busy: running.busy, disabled: text === null }),
  ];
  return tag(
    'div.stack',
    problem(task.error || running.error),
    warning(warnings.join('\n')),
    running.busy && tag('div.card', waiting('Running…')),
    report && runReport(report),
    card(
      [name, unsaved && badge('Unsaved', 'warn')],
      tools,
      text === null ? task.busy && waiting() : editor(text, setText, task.error, () => task.run(store)),
    ),
  );
}

/**
 * A text area whose line numbers show where the problems are.
 *
 * @param {string} value
 * @param {(text: string) => void} change
 * @param {string} problems
 * @param {() => void} save
 */
function editor(value, change, problems, save) {
  const faulty = new Set([...problems.matchAll(/\bline (\d+)/gi)].map(([, number]) => Number(number)));
  const rows = Math.max(FEWEST_LINES, value.split('\n').length + 1);
  const numbers = Array.from({ length: rows }, (_, i) => el('span', { class: faulty.has(i + 1) && 'faulty' }, i + 1));
  const onInput = (/** @type {Event} */ event) => change(valueOf(event));
  const onKeyDown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== 's' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    save();
  };
  return tag(
    'div.editor',
    el('div', { 'aria-hidden': 'true' }, numbers),
    el('textarea', {
      'aria-label': 'Flow as YAML',
      'aria-invalid': faulty.size > 0,
      spellcheck: false,
      autocapitalize: 'off',
      wrap: 'off',
      rows,
      value,
      onInput,
      onKeyDown,
    }),
  );
}

/**
 * @param {FlowSummary} flow
 * @param {(params: object) => void} start
 */
function askParameters({ name, parameters }, start) {
  const declared = Object.entries(parameters?.properties ?? {});
  if (!declared.length) return start({});
  const fields = declared.map(([key, { description, format, default: usual }]) =>
    field(key, key, {
      hint: description,
      type: format === 'password' ? 'password' : 'text',
      required: usual === undefined && parameters?.required?.includes(key),
      defaultValue: usual === undefined ? '' : plain(usual),
    }),
  );
  const act = (/** @type {Record<string, string>} */ values) =>
    start(
      Object.fromEntries(
        declared.filter(([key]) => values[key] !== '').map(([key, { type }]) => [key, typed(values[key], type)]),
      ),
    );
  ask({ title: `Run ${name}`, body: fields, verb: 'Start', act });
}

/**
 * What is not JSON goes as text, and the server says whether that will do.
 *
 * @param {string} text
 * @param {string} [type]
 */
function typed(text, type = 'string') {
  try {
    return type === 'string' ? text : JSON.parse(text);
  } catch {
    return text;
  }
}
