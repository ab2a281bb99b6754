// Tests of text, as the server's `TextTest` writes them.
import { passesDiscreetly } from '../discretion.js';
import { squeeze } from '../dom.js';
import { Obstacle } from '../refs/registry.js';

/**
 * @typedef {'equals' | 'contains' | 'starts_with' | 'ends_with' | 'regex'} Kind
 * @typedef {{ is: Kind, text: string, flags?: string, ignore_case?: boolean, keep_whitespace?: boolean }} Test
 * @typedef {(text: string) => boolean} Check
 */

/** @type {Record<string, (text: string, wanted: string) => boolean>} */
const COMPARISONS = {
  equals: (text, wanted) => text === wanted,
  contains: (text, wanted) => text.includes(wanted),
  starts_with: (text, wanted) => text.startsWith(wanted),
  ends_with: (text, wanted) => text.endsWith(wanted),
};

/** @param {string} source @param {string} flags */
function compile(source, flags) {
  try {
    return new RegExp(source, [...new Set(flags.replace(/[gy]/g, ''))].join(''));
  } catch {
    throw new Obstacle('syntax', 'as a regular expression of JavaScript');
  }
}

/** @param {Test} test @returns {Check} */
export function checkOf({ is, text: wanted, flags = '', ignore_case: anyCase, keep_whitespace: exact }) {
  const spaced = (/** @type {string} */ text) => (exact ? text : squeeze(text));
  if (is === 'regex') {
    const all = flags + (anyCase ? 'i' : '');
    const pattern = compile(wanted, all);
    const test = (/** @type {string} */ text, /** @type {string} */ source) =>
      (source === wanted ? pattern : compile(source, all)).test(text);
    return (text) => passesDiscreetly(spaced(text), wanted, test, true);
  }
  const cased = (/** @type {string} */ text) => (anyCase ? text.toLowerCase() : text);
  const test = (/** @type {string} */ text, /** @type {string} */ other) => COMPARISONS[is](cased(text), cased(other));
  const sought = spaced(wanted);
  return (text) => passesDiscreetly(spaced(text), sought, test, false);
}
