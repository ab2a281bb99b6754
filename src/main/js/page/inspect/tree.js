// The accessibility tree, a row for each node. Unlike a snapshot it is neither folded nor ordered by what matters.
import { drawnChildrenOf, drawnStyleOf, masksText, MASK, runsOn } from '../aria/rendering.js';
import { isEditingHost, roleOf } from '../aria/roles.js';
import { isSecret, statesOf, valueOf } from '../aria/states.js';
import { attributeOf, isClobbered, isElement, isText, squeeze, tagOf } from '../dom.js';
import { isPutAway, isRendered } from '../geometry.js';
import { collectListeners, listensForClicks } from '../hooks.js';
import { findBlocker, isInert } from '../layers.js';
import { numberOf } from '../refs/registry.js';
import { printedName, shorten } from '../snapshot/describe.js';
import { CONTROLS, FIELDS } from '../snapshot/kinds.js';
import { standInFor } from '../snapshot/labels.js';
import { textOf } from '../text.js';

/**
 * @typedef {object} Row
 * @property {number} depth
 * @property {string} role
 * @property {string} name
 * @property {number} [number]
 * @property {string[]} [marks]
 * @property {string} [value]
 * @property {string} [url]
 * @typedef {{ interactive: boolean, compact: boolean, urls: boolean, most: number }} Options
 * @typedef {{ depth: number, muted: boolean, pointer: boolean, nesting: number }} Place
 */

const LONGEST_VALUE = 200;
const LONGEST_NAME = 80;
const DEEPEST = 600;
/** These add nothing to the text in them. */
const PLAIN = /^(generic|none|rowgroup|strong|emphasis|code|subscript|superscript|time|mark|insertion|deletion)$/;
const CHECKED = /^(checkbox|radio|switch)$/;
const DRAWN = /^(video|audio|canvas)$/;

/** @param {Element} element @param {string} role */
function marksOf(element, role) {
  const states = statesOf(element, role);
  const marks = ['disabled', 'checked', 'selected'].filter((state) => states.includes(state));
  if (states.includes('expanded') || states.includes('collapsed'))
    marks.push(`expanded=${states.includes('expanded')}`);
  const level = Number(attributeOf(element, 'aria-level')) || Number(/^h([1-6])$/.exec(tagOf(element))?.[1]) || 2;
  return role === 'heading' ? [...marks, `level=${level}`] : marks;
}

/** @param {Element} element @param {string} role */
function shownValue(element, role) {
  const holds = FIELDS.has(role) && !CHECKED.test(role) && !isSecret(element);
  return (holds && shorten(valueOf(element, role) ?? '', LONGEST_VALUE)) || undefined;
}

class Tree {
  /** @type {Row[]} */
  rows = [];
  /** Text that has yet to get its row. */
  run = '';

  /** @param {Options} options */
  constructor(options) {
    this.options = options;
  }

  /** @param {number} depth */
  flush(depth) {
    const name = squeeze(this.run);
    this.run = '';
    if (name) this.rows.push({ depth, role: 'text', name });
  }

  /** @param {Element} element @param {Place} place */
  visit(element, place) {
    const style = drawnStyleOf(element);
    if (!style || place.nesting > DEEPEST || this.rows.length > this.options.most) return;
    const plain = isClobbered(element);
    if (!plain && isPutAway(element, style) && !standInFor(element)) return;
    if (attributeOf(element, 'aria-hidden') === 'true') return;

    const pointer = style.cursor === 'pointer';
    const shown = style.visibility === 'visible';
    const row = plain || !(shown || standInFor(element)) ? undefined : this.rowFor(element, pointer, place);
    const apart = !!row || !runsOn(style.display) || tagOf(element) === 'br';
    if (apart) this.flush(place.depth);
    const start = this.rows.length;
    if (row) this.rows.push(row);

    const depth = place.depth + (row ? 1 : 0);
    // A name that is the content need not be said twice.
    const says = !!row?.name && (CONTROLS.has(row.role) || row.name === squeeze(textOf(element)));
    const inner = { depth, muted: place.muted || says, pointer, nesting: place.nesting + 1 };
    if (element instanceof HTMLSelectElement) this.optionsOf(element, depth);
    else if (!isEditingHost(element)) this.children(element, style, inner);
    if (apart) this.flush(depth);
    const empty = row && !row.name && !row.number && this.rows.length === start + 1;
    if (empty && row.role !== 'separator' && row.role !== 'cell') this.rows.pop();
  }

  /** @param {Element} element @param {CSSStyleDeclaration} style @param {Place} place */
  children(element, style, place) {
    const reads = !this.options.interactive && !place.muted && style.visibility === 'visible';
    for (const child of drawnChildrenOf(element, style)) {
      if (isElement(child)) this.visit(child, place);
      else if (reads && isText(child)) this.run += masksText(style) && child.data.trim() ? MASK : child.data;
    }
  }

  /** @param {HTMLSelectElement} select @param {number} depth */
  optionsOf(select, depth) {
    for (const option of select.options) {
      if (!option.hidden) this.rows.push(this.row(option, 'option', squeeze(option.label), depth, true));
    }
  }

  /** @param {Element} element @param {boolean} pointer @param {Place} place @returns {Row | undefined} */
  rowFor(element, pointer, { depth, ...outer }) {
    const role = DRAWN.test(tagOf(element)) ? tagOf(element) : roleOf(element);
    if (CONTROLS.has(role) || /^(heading|iframe|listbox)$/.test(role) || DRAWN.test(role)) {
      const there = (isRendered(element) || standInFor(element)) && !isInert(element);
      return there ? this.row(element, role, printedName(element, role), depth, true) : undefined;
    }
    const invites = (pointer && !outer.pointer) || (listensForClicks(element) && !element.childElementCount);
    if (invites && !outer.muted && !/^(html|body|label)$/.test(tagOf(element)) && isRendered(element)) {
      const name = printedName(element, role) || shorten(squeeze(textOf(element)), LONGEST_NAME);
      return this.row(element, PLAIN.test(role) ? 'generic' : role, name, depth, true);
    }
    if (this.options.interactive || PLAIN.test(role) || outer.muted) return undefined;
    // A row is named by all that its cells say.
    if (role === 'row') return this.row(element, role, '', depth, false);
    const name = printedName(element, role);
    return name || !this.options.compact ? this.row(element, role, name, depth, !!name) : undefined;
  }

  /**
   * @param {Element} element
   * @param {string} role
   * @param {string} name
   * @param {number} depth
   * @param {boolean} numbered
   * @returns {Row}
   */
  row(element, role, name, depth, numbered) {
    return {
      depth,
      role,
      name,
      number: numbered ? numberOf(element) : undefined,
      marks: numbered ? marksOf(element, role) : undefined,
      value: shownValue(element, role),
      url: this.options.urls && element instanceof HTMLAnchorElement ? element.href : undefined,
    };
  }
}

/** Behind a modal dialog nothing is in reach. @param {Element | undefined} element @param {Options} options */
export function treeOf(element, options) {
  collectListeners();
  const root = element ?? findBlocker(false)?.modal ?? document.documentElement;
  const tree = new Tree(options);
  if (root) tree.visit(root, { depth: 0, muted: false, pointer: false, nesting: 0 });
  tree.flush(0);
  return { rows: tree.rows.slice(0, options.most), truncated: tree.rows.length > options.most };
}
