import { api, path } from '../lib/api.js';
import { count, duration, moment } from '../lib/format.js';
import { useJson, useTask, useTicks } from '../lib/hooks.js';
import { el, h, tag, useEffect, useState } from '../lib/preact.js';
import { go } from '../lib/router.js';
import { badge, button, empty, loaded, problem } from '../parts/basics.js';
import { ask, toast } from '../parts/dialogs.js';
import { Tiles } from '../parts/files.js';
import { stepArguments } from '../parts/flows.js';
import { field } from '../parts/forms.js';
import { FLOW_NAME } from './flows.js';

/** @import { FileEntry } from '../parts/files.js' */
/** @import { TabProps } from './workspace.js' */

/**
 * @typedef {object} Step
 * @property {number} number
 * @property {string} time
 * @property {string} tool
 * @property {Record<string, unknown>} arguments
 * @property {number} ms
 * @property {string} outcome
 * @property {string} text its change list, or its error
 * @property {string} [element]
 * @property {string} [within]
 * @property {FileEntry} [file]
 */

/** @type {Record<string, string>} */
const SIGNS = { '+ ': 'new', '~ ': 'changed', '- ': 'gone' };

/** A flow is one call, whose steps should show as they are taken. */
const WHILE_BUSY_MS = 1500;

/** @param {TabProps} props */
export function Timeline({ workspace, at, version }) {
  const ticks = useTicks(WHILE_BUSY_MS);
  const newest = useJson(`${at}/timeline`, version + (workspace.busy ? ticks : ''));
  const files = useJson(`${at}/files`, workspace.counts.recordings);
  const [{ steps, more }, setKnown] = useState({ steps: /** @type {Step[]} */ ([]), more: false });
  const [range, setRange] = useState(/** @type {number[]} */ ([]));
  const task = useTask();

  useEffect(() => {
    if (!newest.data) return;
    const page = newest.data;
    const last = page.steps.at(-1)?.number ?? 0;
    // Older steps stay only if no gap would lie between them and the page.
    setKnown((old) => {
      const older = old.steps.filter((step) => step.number < last);
      return page.more && older[0]?.number === last - 1 ? { steps: [...page.steps, ...older], more: old.more } : page;
    });
  }, [newest.data]);

  const earlier = async () => {
    const page = await api('GET', `${at}/timeline?before=${steps.at(-1)?.number}`);
    setKnown((old) => ({ steps: [...old.steps, ...page.steps], more: page.more }));
  };
  const [from, to] = [Math.min(...range), Math.max(...range)];
  /** A step outside the range widens it. One inside ends the range before itself. */
  const pick = (/** @type {number} */ n) =>
    setRange(n < from || n > to ? [...range, n] : from === to ? [] : n === from ? [n + 1, to] : [from, n - 1]);

  const tools = range.length
    ? [
        button('Clear', () => setRange([]), { look: 'plain' }),
        button('Save as flow', () => askToSave(workspace.key, at, from, to), { look: 'primary', icon: 'flow' }),
      ]
    : tag('p.quiet.small', 'Tick the first and the last step of a task to save it as a flow.');
  const recordings = files.data?.recordings ?? [];
  return loaded(newest, (page) => {
    if (!page.steps.length) {
      const advice = page.on
        ? 'Each action shows here as it is taken, with what it changed.'
        : 'No steps are kept while journal.entries is 0.';
      return tag('div.card', empty('clock', 'No steps yet', advice));
    }
    return tag(
      'section.card',
      el(
        'header',
        { class: range.length > 0 && 'sticky' },
        tag('h2.row', range.length ? `${count(to - from + 1, 'step')} selected` : 'Newest first'),
        tools,
      ),
      recordings.length > 0 && tag('div.padded', h(Tiles, { files: recordings })),
      tag(
        'ol.list',
        steps.map((step) => row(step, step.number >= from && step.number <= to, () => pick(step.number))),
      ),
      more &&
        tag(
          'div.padded.stack',
          problem(task.error),
          button('Show earlier steps', () => task.run(earlier), { busy: task.busy }),
        ),
    );
  });
}

/**
 * @param {Step} step
 * @param {boolean} checked
 * @param {() => void} onChange
 */
function row({ number, time, tool, arguments: given, ms, outcome, text, element, within, file }, checked, onChange) {
  const failed = outcome !== 'ok';
  const lines = text.split('\n').map((each) => el('span', { class: failed ? 'bad' : SIGNS[each.slice(0, 2)] }, each));
  return el(
    'li.step',
    { key: number, class: checked && 'chosen' },
    el('input', { type: 'checkbox', 'aria-label': `Step ${number}: ${tool}`, checked, onChange }),
    tag('span.number', number),
    tag(
      'div.fill.stack.tight',
      tag(
        'div.row.flow',
        tag('span.strong', tool),
        element && tag('bdi.wrap', element),
        within && badge(`in a ${within}`),
        failed && badge(outcome, 'bad'),
      ),
      stepArguments(given),
      text && tag('pre.said', lines),
      file && h(Tiles, { files: [file] }),
    ),
    tag('div.when', el('time', { dateTime: time }, moment(time)), tag('span', duration(ms))),
  );
}

/**
 * @param {string} key
 * @param {string} at
 * @param {number} from
 * @param {number} to
 */
function askToSave(key, at, from, to) {
  ask({
    title: from === to ? `Save step ${from} as a flow` : `Save steps ${from} to ${to} as a flow`,
    body: [
      tag('p.quiet', 'Steps that failed, or only looked at the page, are left out.'),
      field('Name', 'name', FLOW_NAME),
      field('Description', 'description'),
      field('Parameters', 'params', {
        lines: 2,
        placeholder: 'order=A17',
        hint: 'One a line: a name, and the value that these steps used.',
      }),
    ],
    verb: 'Save flow',
    act: async ({ name, description, params }) => {
      const flow = await api('POST', `${at}/timeline/flow`, {
        name,
        description,
        from,
        to,
        params: parameters(params),
      });
      toast([`Saved ${flow.name}.`, ...flow.warnings].join(' '));
      go(path`workspaces/${key}/flows/${flow.name}`);
    },
  });
}

/** @param {string} text */
function parameters(text) {
  const lines = text.split('\n').filter((each) => each.trim());
  return Object.fromEntries(
    lines.map((each) => {
      const [, name, value] = /^\s*([\w-]+)\s*[=:]\s*(.*\S)\s*$/.exec(each) ?? [];
      if (!name) throw new Error(`"${each.trim()}" is not a parameter. Write name=value.`);
      return [name, value];
    }),
  );
}
