// Gathers text and controls into the lines of a snapshot.
import { squeeze } from '../dom.js';
import { Zone } from './kinds.js';

/**
 * @typedef {object} Line
 * @property {'text' | 'heading' | 'control' | 'group' | 'frame'} kind
 * @property {string} lead Indentation, and a bullet or heading marks.
 * @property {string} head The text; or role and name.
 * @property {number} number The element's number, or 0.
 * @property {string} state
 * @property {number} zone
 * @property {boolean} joined It continues the row, item or paragraph of the line before.
 * @property {boolean} behind A modal dialog or a veil lies over it.
 */

const ONLY_SEPARATORS = /^[|·•\s]*$/;
const DEEPEST_INDENT = 8;
/** A row of more lines than this is a page's layout, not one item. */
const LONGEST_UNIT = 16;

export class Writer {
  /** @type {Line[]} */
  lines = [];
  /** Text that has no line yet. */
  run = '';
  /** What the next line starts with. */
  marker = '';
  depth = 0;
  zone = Zone.OTHER;
  behind = false;
  /** How many lines the present row, item or paragraph has. */
  #unit = 0;

  /** Ends the run of text. */
  flush() {
    if (!this.run) return;
    const text = squeeze(this.run);
    this.run = '';
    // The backslash keeps page text from reading as a line with a ref.
    if (!ONLY_SEPARATORS.test(text))
      this.add(this.marker.includes('#') ? 'heading' : 'text', text.replace(/ @(?=e?\d)/g, ' \\@'));
  }

  /** Ends a row, item or paragraph. */
  endUnit() {
    this.flush();
    this.#unit = 0;
  }

  /** @param {Line['kind']} kind @param {string} head @param {number} [number] @param {string} [state] */
  add(kind, head, number = 0, state = '') {
    const lead = ' '.repeat(Math.min(this.depth - (this.marker.startsWith('-') ? 1 : 0), DEEPEST_INDENT)) + this.marker;
    const joined = this.#unit++ % LONGEST_UNIT > 0;
    const line = { kind, lead, head, number, state, zone: this.zone, joined, behind: this.behind };
    this.marker = '';
    this.lines.push(line);
    return line;
  }

  /** Drops the text just before a field if it only repeats the field's name. @param {string} name */
  dropCaption(name) {
    const repeats = (/** @type {string} */ text) => text.replace(/\s*[:*]+$/, '') === name;
    if (this.run && repeats(squeeze(this.run))) this.run = '';
  }
}
