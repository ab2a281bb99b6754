// What a walk knows of the place that it has come to.
import { masksText } from '../aria/rendering.js';
import { isTransparent } from '../geometry.js';

/**
 * The styles that every element is asked for. Reading them is most of a walk's time, so each is read once.
 * @typedef {Record<'display' | 'position' | 'overflowY' | 'opacity' | 'visibility' | 'cursor', string>} Looks
 */

/**
 * What an element inherits from those around it.
 * @typedef {object} Context
 * @property {string[] | undefined} muted Takes the text that a name already says.
 * @property {number} nesting
 * @property {boolean} shown The text here can be seen.
 * @property {boolean} masked It is drawn as dots.
 * @property {boolean} faded It is wholly transparent.
 * @property {boolean} pointer The cursor is a hand.
 * @property {boolean} delegated A list or table around it listens for clicks.
 * @property {boolean} inItem Blocks here belong to one row or list item.
 * @property {boolean} inCell Blocks here share a line.
 * @property {boolean} altered Lines from an earlier walk no longer hold.
 */

/** @type {Context} */
export const OUTERMOST = {
  muted: undefined,
  nesting: 0,
  shown: true,
  masked: false,
  faded: false,
  pointer: false,
  delegated: false,
  inItem: false,
  inCell: false,
  altered: false,
};

/** @param {CSSStyleDeclaration} style @returns {Looks} */
export function looksOf({ display, position, overflowY, opacity, visibility, cursor }) {
  return { display, position, overflowY, opacity, visibility, cursor };
}

/** @param {Element} element @param {Looks} looks @param {Context} outer @param {boolean} altered @returns {Context} */
export function contextIn(element, looks, outer, altered) {
  const faded = outer.faded || isTransparent(element, looks);
  return {
    muted: outer.muted,
    nesting: outer.nesting + 1,
    shown: !faded && looks.visibility === 'visible',
    masked: element.hasAttributes() ? masksText(getComputedStyle(element)) : outer.masked,
    faded,
    pointer: looks.cursor === 'pointer',
    delegated: outer.delegated,
    inItem: outer.inItem,
    inCell: outer.inCell,
    altered: outer.altered || altered,
  };
}
