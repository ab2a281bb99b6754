// Tables of data become pipe tables; tables that only lay a page out become plain blocks.
import { drawnChildrenOf, drawnStyleOf } from '../aria/rendering.js';
import { roleOf } from '../aria/roles.js';
import { attributeOf, isElement, isText, matches, tagOf, visitInside } from '../dom.js';
import { codeSpan } from './escape.js';

/**
 * @typedef {import('./flow.js').Block} Block
 * @typedef {(node: Node) => Block[]} Render
 *
 * @typedef {object} Cell
 * @property {Block[]} blocks
 * @property {boolean} isHeader
 * @property {number} columnSpan
 * @property {number} rowSpan
 *
 * @typedef {object} Row
 * @property {Cell[]} cells
 * @property {Node | null} group No cell spans beyond it.
 */

const CELL_ROLES = new Set(['cell', 'columnheader', 'gridcell', 'rowheader']);
const MAX_COLUMN_SPAN = 100;
/** Beyond this, a cell of a table with no headers is a column of the page. */
const MAX_DATUM_LENGTH = 1000;
/** Up to this length, a cell that spans rows is repeated, so that each row reads on its own. */
const MAX_REPEATED_LENGTH = 40;

/** @param {Element} element */
const isRow = (element) => tagOf(element) === 'tr' || roleOf(element) === 'row';
/** @param {Element} element */
const isCell = (element) => matches(element, 'td, th') || CELL_ROLES.has(roleOf(element));

/**
 * @param {Element} table
 * @param {Render} render Called once for each cell, and for whatever stands outside the rows.
 * @returns {Block[]}
 */
export function tableBlocks(table, render) {
  /** @type {Row[]} */
  const rows = [];
  /** @type {Block[][]} */
  const before = [];
  /** @type {Block[][]} */
  const after = [];
  for (const part of partsWithin(table, isRow)) {
    if (isElement(part) && isRow(part)) {
      rows.push({
        cells: partsWithin(part, isCell).map((cell) => readCell(cell, render)),
        group: tagOf(part) === 'tr' ? part.parentNode : null,
      });
    } else {
      (rows.length === 0 ? before : after).push(render(part));
    }
  }
  const body = holdsData(table, rows) ? [pipeTableOf(rows)] : rows.flatMap(layoutBlocksOf);
  return [...before.flat(), ...body, ...after.flat()];
}

/**
 * The drawn children, with each wrapper of wanted elements replaced by its own.
 *
 * @param {Element} container
 * @param {(element: Element) => boolean} isWanted
 * @returns {Node[]}
 */
function partsWithin(container, isWanted) {
  const style = drawnStyleOf(container);
  return (style ? drawnChildrenOf(container, style) : []).flatMap((child) => {
    if (isText(child)) return child.data.trim() && style?.visibility === 'visible' ? [child] : [];
    if (!isElement(child) || !drawnStyleOf(child)) return [];
    return !isWanted(child) && holds(child, isWanted) ? partsWithin(child, isWanted) : [child];
  });
}

/**
 * @param {Element} container
 * @param {(element: Element) => boolean} isWanted
 */
function holds(container, isWanted) {
  let found = false;
  visitInside(container, (node) => {
    found ||= isElement(node) && isWanted(node);
    return !found;
  });
  return found;
}

/**
 * @param {Node} node
 * @param {Render} render
 * @returns {Cell}
 */
function readCell(node, render) {
  const blocks = render(node);
  if (!isElement(node)) return { blocks, isHeader: false, columnSpan: 1, rowSpan: 1 };
  const span = (/** @type {string} */ name) =>
    Number.parseInt(attributeOf(node, name) ?? attributeOf(node, `aria-${name}`) ?? '', 10);
  const rowSpan = span('rowspan');
  return {
    blocks,
    isHeader: roleOf(node) === 'columnheader' || matches(node, 'thead > tr > *'),
    columnSpan: Math.min(Math.max(span('colspan') || 1, 1), MAX_COLUMN_SPAN),
    rowSpan: rowSpan === 0 ? Infinity : Math.max(rowSpan || 1, 1),
  };
}

/**
 * @param {Element} table
 * @param {Row[]} rows
 */
function holdsData(table, rows) {
  const cells = rows.flatMap((row) => row.cells);
  const blocks = cells.flatMap((cell) => cell.blocks);
  if (roleOf(table) === 'none' || blocks.length === 0) return false;
  if (blocks.some(({ kind }) => kind === 'frame' || kind === 'table')) return false;
  if (cells.some((cell) => cell.isHeader)) return true;
  return (
    rows.filter((row) => row.cells.filter((cell) => cell.blocks.length > 0).length > 1).length > 1 &&
    !blocks.some(({ kind }) => kind === 'heading' || kind === 'code') &&
    cells.every((cell) => cellTextOf(cell).length <= MAX_DATUM_LENGTH) &&
    !holds(table, (inner) => tagOf(inner) === 'table')
  );
}

/**
 * @param {Row} row
 * @returns {Block[]}
 */
function layoutBlocksOf({ cells }) {
  const blocks = cells.flatMap((cell) => cell.blocks);
  const isOneLine =
    cells.every((cell) => cell.blocks.length <= 1) &&
    blocks.every(({ kind, text }) => kind === 'paragraph' && !text.includes('\n'));
  return isOneLine ? [{ kind: 'paragraph', text: blocks.map((block) => block.text).join(' ') }] : blocks;
}

/** @param {Cell} cell */
function cellTextOf({ blocks }) {
  const lines = blocks.flatMap(({ kind, text }) => {
    if (kind === 'code') return text.split('\n').slice(1, -1).filter(Boolean).map(codeSpan);
    // Only inline markup counts in a cell, so what would open a block needs no escape.
    const inline = kind === 'heading' ? text.replace(/^#+ /, '') : text.replace(/^(\d*)\\([-+#>=.)|:])/gm, '$1$2');
    return inline.split('\n').filter(Boolean);
  });
  return lines.join('<br>').replaceAll('|', '\\|');
}

/**
 * Places each cell in its column, past those that spans from above occupy.
 *
 * @param {Row[]} rows
 * @returns {Map<number, string>[]} Each row's texts by column.
 */
function gridOf(rows) {
  /** @type {Map<number, { lastRow: number, text: string }>} */
  const spans = new Map();
  return rows.map(({ cells, group }, row) => {
    /** @type {Map<number, string>} */
    const texts = new Map();
    if (rows[row - 1]?.group !== group) spans.clear();
    for (const [column, { lastRow, text }] of spans) {
      if (lastRow < row) spans.delete(column);
      else texts.set(column, text);
    }
    let column = 0;
    for (const cell of cells) {
      while (texts.has(column)) column++;
      const text = cellTextOf(cell);
      texts.set(column, text);
      const repeats = !cell.isHeader && text.length <= MAX_REPEATED_LENGTH && !/\]\(|<http/.test(text);
      for (let offset = 0; cell.rowSpan > 1 && offset < cell.columnSpan; offset++) {
        spans.set(column + offset, { lastRow: row + cell.rowSpan - 1, text: repeats && offset === 0 ? text : '' });
      }
      column += cell.columnSpan;
    }
    return texts;
  });
}

/**
 * @param {Row[]} rows
 * @returns {Block}
 */
function pipeTableOf(rows) {
  const grid = gridOf(rows);
  const filled = grid.map((texts) => [...texts.keys()].filter((column) => texts.get(column)));
  const columns = [...new Set(filled.flat())].sort((a, b) => a - b);
  const lineOf = (/** @type {(column: number) => string | undefined} */ textAt) =>
    `|${columns.map((column) => ` ${textAt(column) ?? ''} `.replace(/^ {2}$/, ' ')).join('|')}|`;

  const lines = grid.filter((_, row) => filled[row]?.length).map((texts) => lineOf((column) => texts.get(column)));
  const first = rows[filled.findIndex((columnsFilled) => columnsFilled.length > 0)];
  // The format demands a header, and a row of data must not pass for one.
  const header = first?.cells.some((cell) => cell.isHeader) ? lines.shift() : lineOf(() => '');
  return { kind: 'table', text: [header, lineOf(() => '---'), ...lines].join('\n') };
}
