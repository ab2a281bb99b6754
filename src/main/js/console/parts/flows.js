import { count, duration, plain } from '../lib/format.js';
import { el, tag } from '../lib/preact.js';
import { badge, card, line } from './basics.js';
import { icon } from './icons.js';

/**
 * @typedef {object} FlowSummary
 * @property {string} name
 * @property {string} workspace
 * @property {boolean} shared
 * @property {number} step_count
 * @property {string} [description]
 * @property {string} [error]
 * @property {{required?: string[], properties?: Record<string, Parameter>}} [parameters]
 */
/** @typedef {{type?: string, description?: string, default?: unknown, format?: string}} Parameter */
/** @typedef {{n: number, tool: string, ok: boolean, summary: string, error?: string, ms?: number, result?: unknown, healed?: {from: string, to: string}}} StepReport */
/** @typedef {{status: string, steps_run: number, steps_total: number, ms?: number, steps: StepReport[]}} Report */

/**
 * A flow in a list.
 *
 * @param {FlowSummary} flow
 */
export function flowSummary({ name, description, step_count, shared, error }) {
  const about = [count(step_count, 'step'), description].filter(Boolean).join(' · ');
  return [
    tag('div.fill', line(name, 'strong'), line(about, 'quiet small')),
    error && badge('Broken', 'bad'),
    shared && badge('Shared'),
  ];
}

/**
 * A step's arguments, on a line.
 *
 * @param {Record<string, unknown> | undefined} given
 */
export function stepArguments(given) {
  const pairs = Object.entries(given ?? {}).map(([name, value]) => [
    tag('span.quiet', `${name} `),
    tag('bdi', plain(value)),
    '  ',
  ]);
  return pairs.length > 0 && tag('pre', pairs);
}

/** @param {Report} report */
export function runReport({ status, steps, steps_run, steps_total, ms }) {
  const passed = status === 'ok';
  const extent = `${steps_run} of ${count(steps_total, 'step')}${ms === undefined ? '' : ` in ${duration(ms)}`}`;
  return card(
    ['Last run', el('span', { role: 'status' }, badge(passed ? 'Passed' : 'Failed', passed ? 'good' : 'bad'))],
    tag('span.quiet.small', extent),
    tag('ol.list', steps.map(stepReport)),
  );
}

/** @param {StepReport} step */
function stepReport({ n, tool, ok, summary, error, ms, result, healed }) {
  return tag(
    'li.step',
    tag('span.number', n),
    el(
      'span',
      { class: ok ? 'good' : 'bad', role: 'img', 'aria-label': ok ? 'passed' : 'failed' },
      icon(ok ? 'check' : 'close'),
    ),
    tag(
      'div.fill.stack.tight',
      tag('p.wrap', tag('span.strong', tool), ' ', !error && tag('bdi.quiet', summary)),
      error && tag('pre.bad', error),
      healed && tag('p.warn.small', `Healed: ${healed.from} is now ${healed.to}.`),
      result !== undefined && tag('pre.code', typeof result === 'string' ? result : JSON.stringify(result, null, 2)),
    ),
    ms !== undefined && tag('span.when', duration(ms)),
  );
}
