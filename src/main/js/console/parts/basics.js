import { el, tag } from '../lib/preact.js';
import { icon } from './icons.js';

/** @import { Loading } from '../lib/hooks.js' */
/** @import { Child } from '../lib/preact.js' */
/** @import { IconName } from './icons.js' */

/**
 * A column of a table. Its classes go on each cell: `grow` takes the spare width, `end` aligns
 * right, and `roomy` is left out on a phone.
 *
 * @template T
 * @typedef {[title: string, cell: (row: T) => Child, classes?: string]} Column
 */

/**
 * Without `onClick` it submits its form. While it is busy it keeps the focus, as a disabled one would not.
 *
 * @param {string} label
 * @param {(() => unknown) | null} onClick
 * @param {{look?: string, icon?: IconName, busy?: boolean, disabled?: boolean}} [options]
 */
export function button(label, onClick, { look, icon: name, busy, disabled } = {}) {
  const attributes = {
    class: look,
    type: onClick ? 'button' : 'submit',
    onClick,
    disabled,
    'aria-disabled': busy || null,
  };
  return el('button.button', attributes, name && icon(name), label);
}

/**
 * @param {IconName} name
 * @param {string} label
 * @param {() => unknown} onClick
 */
export function iconButton(name, label, onClick) {
  return el('button.button.plain', { type: 'button', 'aria-label': label, title: label, onClick }, icon(name));
}

/**
 * @param {string | number} text
 * @param {string} [look] good, warn or bad, and dot
 */
export function badge(text, look) {
  return el('span.badge', { class: look }, text);
}

/**
 * @param {Child} title
 * @param {Child} tools
 * @param {...Child} body
 */
export function card(title, tools, ...body) {
  return tag('section.card', tag('header', tag('h2.row', title), tools), ...body);
}

/**
 * @param {IconName} name
 * @param {string} title
 * @param {Child} advice
 * @param {...Child} more
 */
export function empty(name, title, advice, ...more) {
  return tag('div.empty', icon(name), tag('h2', title), tag('p', advice), ...more);
}

/**
 * Nothing, if there is no text.
 *
 * @param {string | undefined} text
 * @param {Child} [more]
 */
export function problem(text, more) {
  return text ? el('div.notice', { role: 'alert' }, icon('alert'), tag('p', text), more) : null;
}

/** @param {string | undefined} text */
export function warning(text) {
  return text ? el('div.notice.warn', { role: 'status' }, icon('alert'), tag('p', text)) : null;
}

/** @param {string} [text] */
export function waiting(text = 'Loading…') {
  return el('p.loading', { role: 'status' }, text);
}

/**
 * What was loaded, or else that it is on its way, or why it failed.
 *
 * @template T
 * @param {Loading<T>} loading
 * @param {(data: T) => Child} view
 */
export function loaded({ data, error, reload }, view) {
  return [problem(error, button('Retry', reload)), data === undefined ? !error && waiting() : view(data)];
}

/**
 * @template T
 * @param {string} label
 * @param {T[]} rows
 * @param {Column<T>[]} columns
 */
export function table(label, rows, columns) {
  const head = columns.map(([title, , classes]) =>
    el('th', { class: classes, scope: 'col' }, title || tag('span.unseen', 'Actions')),
  );
  const body = rows.map((row) =>
    tag(
      'tr',
      columns.map(([, cell, classes]) => el('td', { class: classes }, cell(row))),
    ),
  );
  return el(
    'div.scroller',
    { role: 'group', 'aria-label': label, tabIndex: 0 },
    tag('table', tag('thead', tag('tr', head)), tag('tbody', body)),
  );
}

/**
 * Names and their values. Those without a value are left out.
 *
 * @param {[string, Child][]} pairs
 */
export function facts(pairs) {
  const known = pairs.filter(([, value]) => value != null && value !== false && value !== '');
  return tag(
    'dl.facts',
    known.map(([name, value]) => [tag('dt', name), tag('dd', value)]),
  );
}

/**
 * Text from a page, on one line. Its direction marks cannot reorder what stands around it.
 *
 * @param {string} text
 * @param {string} [classes]
 */
export function line(text, classes) {
  return el('bdi.clip', { class: classes, title: text }, text);
}
