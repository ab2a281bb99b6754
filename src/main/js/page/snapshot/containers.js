// Writes what gives a page its shape: groups, headings, rows and list items.
import { hintOf, nameOf } from '../aria/names.js';
import { valueOf } from '../aria/states.js';
import { numberOf } from '../refs/registry.js';
import { headOf, printedName, stateOf } from './describe.js';
import { CELLS, DIALOGS, GROUPS, looksLikeNavigation, NAMED_GROUPS, SURROUNDINGS, Zone } from './kinds.js';

/**
 * @typedef {import('./walk.js').Walk} Walk
 * @typedef {import('./context.js').Context} Context
 * @typedef {import('./context.js').Looks} Looks
 */

/** @param {Walk} walk @param {Element} element @param {string} role @param {Looks} looks @param {Context} context */
export function readContainer(walk, element, role, looks, context) {
  const { out } = walk;
  const mayBeMenu = (role === 'generic' || role === 'list') && out.zone !== Zone.SURROUNDINGS;
  if (mayBeMenu && looksLikeNavigation(element)) role = 'navigation';
  const scrolls = isScroller(element, looks);
  const name = GROUPS.has(role) || NAMED_GROUPS.has(role) || scrolls ? printedName(element, role) : '';
  if (role === 'main' && out.zone === Zone.OTHER) out.zone = Zone.MAIN;
  if (GROUPS.has(role) || name || scrolls) {
    readGroup(walk, element, role, name || (scrolls ? hintOf(element) : ''), scrolls, context);
  } else if (context.muted) {
    walk.children(element, context);
  } else if (role === 'heading') {
    const level = Number(element.getAttribute('aria-level') ?? element.localName[1]) || 2;
    readMarked(walk, element, `${'#'.repeat(Math.max(1, Math.min(level, 6)))} `, context);
  } else if (role === 'alert') {
    readMarked(walk, element, '! ', context);
  } else if (role === 'row' || role === 'listitem') {
    out.flush();
    out.depth++;
    readMarked(walk, element, '- ', { ...context, inItem: true, inCell: role === 'row' });
    out.depth--;
  } else if (role === 'img' || role === 'progressbar' || role === 'meter') {
    const words = [nameOf(element, role), role === 'img' ? '' : valueOf(element, role)].filter(Boolean).join(': ');
    if (words && context.shown) out.run += ` [${role} ${words}] `;
    if (element instanceof SVGElement) walk.children(element, context);
  } else {
    if ((CELLS.has(role) || looks.display === 'table-cell') && element.previousElementSibling) out.run += ' | ';
    walk.children(element, context);
  }
}

/**
 * Starts the element's first line, if it has any, with a marker.
 * @param {Walk} walk
 * @param {Element} element
 * @param {string} marker
 * @param {Context} context
 */
function readMarked(walk, element, marker, context) {
  const { out } = walk;
  out.flush();
  const before = out.marker;
  out.marker = before.endsWith(marker) ? before : before + marker;
  walk.children(element, context);
  out.flush();
  if (out.marker) out.marker = before;
}

/**
 * A line of its own, with the content indented below. An empty group gets none.
 * @param {Walk} walk
 * @param {Element} element
 * @param {string} role
 * @param {string} name
 * @param {boolean} scrolls
 * @param {Context} context
 */
export function readGroup(walk, element, role, name, scrolls, context) {
  const { out } = walk;
  out.endUnit();
  const { marker } = out;
  if (SURROUNDINGS.has(role) && out.zone !== Zone.FRONT) out.zone = Zone.SURROUNDINGS;
  else if (DIALOGS.has(role)) out.zone = Zone.FRONT;
  const state = `${stateOf(element, role)} ${scrolls ? scrollState(element) : ''}`.trim();
  const line = out.add('group', headOf(role === 'generic' || role === 'none' ? 'group' : role, name), 0, state);
  out.endUnit();
  out.depth++;
  walk.children(element, { ...context, muted: undefined, inItem: false, inCell: false });
  out.endUnit();
  out.depth--;
  if (out.lines.at(-1) !== line || (scrolls && context.shown)) {
    line.number = numberOf(element);
  } else {
    out.lines.pop();
    out.marker = marker;
  }
}

/** @param {Element} element @param {Looks} looks */
function isScroller(element, { overflowY }) {
  if (overflowY !== 'auto' && overflowY !== 'scroll') return false;
  if (element === document.documentElement || element === document.scrollingElement) return false;
  if (element === document.body && getComputedStyle(document.documentElement).overflow === 'visible') return false;
  return element.scrollHeight > element.clientHeight + 4;
}

/** @param {Element} element */
function scrollState({ scrollTop, scrollHeight, clientHeight }) {
  return `scrollable ${Math.round((100 * Math.abs(scrollTop)) / (scrollHeight - clientHeight))}%`;
}
