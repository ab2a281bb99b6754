// Writes the lines of things to act on.
import { nameOf } from '../aria/names.js';
import { squeeze } from '../dom.js';
import { numberOf } from '../refs/registry.js';
import { headOf, printedName, quote, shorten, stateOf } from './describe.js';
import { FIELDS } from './kinds.js';

/**
 * @typedef {import('./walk.js').Walk} Walk
 * @typedef {import('./context.js').Context} Context
 */

/** Their children are their value, which the state gives. */
const NATIVE_FIELDS = new Set(['input', 'select', 'textarea']);

/** @param {Walk} walk @param {Element} element @param {string} role @param {Context} context */
export function readControl(walk, element, role, context) {
  const { out } = walk;
  const name = printedName(element, role);
  const field = FIELDS.has(role);
  if (field) out.dropCaption(name);
  out.flush();
  const line = out.add('control', headOf(role, name), numberOf(element), stateOf(element, role, element === walk.root));
  if (NATIVE_FIELDS.has(element.localName)) return;
  const addState = (/** @type {string} */ state) => (line.state = `${line.state} ${state}`.trim());
  if (context.faded) addState('transparent');
  const { firstChild } = element;
  const saysAll = firstChild === element.lastChild && firstChild?.nodeValue === name;
  if (saysAll || (element instanceof HTMLElement && element.isContentEditable)) return;

  // A control may hold others. Its text is in its name, unless that had to be shortened.
  const muted = name.endsWith('…') && name.length > 60 && !field ? undefined : /** @type {string[]} */ ([]);
  out.depth++;
  walk.children(element, { ...context, muted, pointer: true });
  out.flush();
  out.depth--;
  const text = muted && !field ? squeeze(muted.join('')) : '';
  if (text && !includesWords(name, text)) addState(`text=${quote(text)}`);
}

/**
 * A frame, or what is drawn rather than written: a video, a canvas.
 * @param {Walk} walk
 * @param {Element} element
 * @param {string} role
 */
export function readEmbedded({ out }, element, role) {
  const { width, height } = element.getBoundingClientRect();
  if (width < 2 || height < 2) return;
  const isFrame = role === 'iframe';
  const head = headOf(isFrame ? role : element.localName, shorten(nameOf(element, role), 80));
  out.flush();
  out.add(isFrame ? 'frame' : 'control', head, numberOf(element));
}

/** @param {string} name @param {string} text */
function includesWords(name, text) {
  const letters = name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
  return (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).every((word) => letters.includes(word));
}
