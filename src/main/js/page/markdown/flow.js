import { withoutBreakHints } from '../dom.js';
import { codeSpan, escapeLabel, escapeLineStart, escapeText } from './escape.js';

/**
 * @typedef {object} Block
 * @property {'paragraph' | 'heading' | 'list' | 'quote' | 'code' | 'table' | 'rule' | 'frame'} kind
 * @property {string} text Its Markdown.
 *
 * @typedef {object} Link
 * @property {string} destination
 * @property {boolean} written A link around several blocks is written on the first only.
 *
 * @typedef {object} Marks
 * @property {Link} [link]
 * @property {boolean} [strong]
 * @property {boolean} [emphasis]
 * @property {boolean} [deleted]
 * @property {boolean} [code]
 *
 * @typedef {object} Run
 * @property {string} text
 * @property {Marks} marks
 * @property {boolean} isMarkup Whether it is Markdown already, rather than page text.
 */

/** Outermost first. */
const MARK_ORDER = /** @type {const} */ (['link', 'strong', 'emphasis', 'deleted', 'code']);
const OPENS_WORD = /^[^ .,;:!?)\]]/;
const DELIMITERS = { strong: '**', emphasis: '*', deleted: '~~' };

/**
 * Collects a container's blocks. Text arrives as runs that carry their marks, and markup is written
 * only when a paragraph ends, so it stays balanced however the page nests inline and block elements.
 */
export class Flow {
  /** @type {Block[]} */
  #blocks = [];
  /** @type {Run[][]} */
  #lines = [];
  /** @type {Run[]} */
  #line = [];
  #gapPending = false;

  /** Grows with everything visible that is added. */
  size = 0;

  /**
   * @param {string} data Page text.
   * @param {Marks} marks
   */
  addText(data, marks) {
    this.#add(
      withoutBreakHints(data)
        .replace(/\p{Co}/gu, '')
        .replace(/\s+/g, ' '),
      marks,
      false,
    );
  }

  /**
   * @param {string} markup
   * @param {Marks} marks
   */
  addMarkup(markup, marks) {
    this.addGap();
    this.#add(markup, marks.link ? { link: marks.link } : {}, true);
    this.addGap();
  }

  /** Notes that layout, not a space, sets apart what comes next. */
  addGap() {
    this.#gapPending = true;
  }

  /** Two in a row end the paragraph. */
  breakLine() {
    if (this.#line.length === 0) this.endParagraph();
    else this.#endLine();
  }

  endParagraph() {
    this.#endLine();
    if (this.#lines.length === 0) return;
    this.#blocks.push({ kind: 'paragraph', text: this.#lines.map(writeLine).join('\n') });
    this.#lines = [];
  }

  /** @param {Block[]} blocks */
  addBlocks(blocks) {
    this.endParagraph();
    for (const block of blocks) if (block.text) this.#blocks.push(block);
    this.size += blocks.length;
  }

  finish() {
    this.endParagraph();
    return this.#blocks;
  }

  #endLine() {
    if (this.#line.length > 0) this.#lines.push(this.#line);
    this.#line = [];
  }

  /**
   * @param {string} text
   * @param {Marks} marks
   * @param {boolean} isMarkup
   */
  #add(text, marks, isMarkup) {
    const last = this.#line.at(-1);
    let added = text;
    if (!last || last.text.endsWith(' ')) added = text.trimStart();
    else if (this.#gapPending && (isMarkup ? text : OPENS_WORD.test(text)) && !/[([]$/.test(last.text))
      added = ` ${text}`;
    if (!added) return;
    this.#gapPending = false;
    this.#line.push({ text: added, marks, isMarkup });
    if (added !== ' ') this.size++;
  }
}

/** @param {Block[]} blocks */
export function joinBlocks(blocks) {
  return blocks.map((block) => block.text).join('\n\n');
}

/** @param {Run[]} runs */
function writeLine(runs) {
  const line = writeRuns(runs, 0, false).trim();
  return runs[0]?.isMarkup ? line : escapeLineStart(line);
}

/**
 * @param {Run[]} runs
 * @param {number} level How many of the marks are dealt with.
 * @param {boolean} inLink
 * @returns {string}
 */
function writeRuns(runs, level, inLink) {
  const mark = MARK_ORDER[level];
  if (!mark) {
    const escape = inLink ? escapeLabel : escapeText;
    return groupRuns(runs, (run) => run.isMarkup)
      .map(({ key: isMarkup, members }) => (isMarkup ? textOfRuns(members) : escape(textOfRuns(members))))
      .join('');
  }
  const groups = groupRuns(runs, (run) => run.marks[mark]);
  const pieces = groups.map(({ key, members }, index) => {
    if (typeof key === 'object') return writeLink(key, members);
    if (mark === 'code' && key) return wrapTrimmed(textOfRuns(members), codeSpan);
    const text = writeRuns(members, level + 1, inLink);
    if (mark === 'link' || mark === 'code') {
      // An exclamation mark would turn the link after it into an image.
      return mark === 'link' && index + 1 < groups.length ? text.replace(/!$/, '\\!') : text;
    }
    const before = groups[index - 1]?.members.at(-1)?.text ?? '';
    const after = groups[index + 1]?.members[0]?.text ?? '';
    if (!key || !takesDelimiters(before, text, after)) return text;
    return wrapTrimmed(text, (core) => DELIMITERS[mark] + core + DELIMITERS[mark]);
  });
  return pieces.join('');
}

/**
 * A delimiter between a letter outside and punctuation inside is not parsed as one, and around bare
 * punctuation it is ambiguous. Such emphasis is dropped rather than left as stray stars.
 *
 * @param {string} before
 * @param {string} text
 * @param {string} after
 */
function takesDelimiters(before, text, after) {
  const clashes = (/** @type {string} */ outer, /** @type {string} */ inner) =>
    /[\p{L}\p{N}]/u.test(outer) && /[\p{P}\p{S}]/u.test(inner);
  return (
    /[\p{L}\p{N}]/u.test(text) &&
    !clashes(before.slice(-1), text.charAt(0)) &&
    !clashes(after.charAt(0), text.slice(-1))
  );
}

/**
 * @param {Link} link
 * @param {Run[]} runs
 */
function writeLink(link, runs) {
  if (link.written) return writeRuns(runs, 1, false);
  return wrapTrimmed(writeRuns(runs, 1, true), (label) => {
    link.written = true;
    return label === link.destination && /^https?:/.test(label) ? `<${label}>` : `[${label}](${link.destination})`;
  });
}

/**
 * Delimiters count only next to text, so spaces at the edges go outside them.
 *
 * @param {string} text
 * @param {(core: string) => string} wrap
 */
function wrapTrimmed(text, wrap) {
  const core = text.trim();
  return core ? (text.startsWith(' ') ? ' ' : '') + wrap(core) + (text.endsWith(' ') ? ' ' : '') : text;
}

/** @param {Run[]} runs */
function textOfRuns(runs) {
  return runs.map((run) => run.text).join('');
}

/**
 * Splits the runs wherever the key changes.
 *
 * @template K
 * @param {Run[]} runs
 * @param {(run: Run) => K} keyOf
 */
function groupRuns(runs, keyOf) {
  /** @type {{ key: K, members: Run[] }[]} */
  const groups = [];
  for (const run of runs) {
    const last = groups.at(-1);
    const key = keyOf(run);
    if (last && last.key === key) last.members.push(run);
    else groups.push({ key, members: [run] });
  }
  return groups;
}
