// Goes through the page in the order in which a person would read it, and passes over what they could not see.
import { roleOf } from '../aria/roles.js';
import { childrenOf, isClobbered, shadowOf } from '../dom.js';
import { imageOf, isPutAway } from '../geometry.js';
import { listensForClicks } from '../hooks.js';
import { fillsViewport, isInFront } from '../layers.js';
import { noteRoot } from '../watch.js';
import { offerClickable } from './clickable.js';
import { readContainer, readGroup } from './containers.js';
import { contextIn, looksOf, OUTERMOST } from './context.js';
import { readControl, readEmbedded } from './controls.js';
import { printedName } from './describe.js';
import { CELLS, CONTROLS } from './kinds.js';
import { isSaidElsewhere, standInFor } from './labels.js';
import { Writer } from './writer.js';

/**
 * @typedef {import('./context.js').Context} Context
 * @typedef {import('./context.js').Looks} Looks
 */

const UNSEEN = new Set([
  'script',
  'style',
  'template',
  'head',
  'noscript',
  'datalist',
  'title',
  'desc',
  'defs',
  'metadata',
]);
const MEDIA = new Set(['video', 'audio', 'canvas', 'embed']);
const CAPTIONS = new Set(['label', 'legend', 'caption']);
const LISTS = new Set(['list', 'table', 'rowgroup', 'grid']);
const RUNS_ON = /^(inline|contents|ruby|math|table-cell)/;
const LONGEST_SHARED_LINE = 120;
/** Deeper than any parser nests, and short of where the stack would overflow. */
const DEEPEST = 600;

export class Walk {
  out = new Writer();
  elements = 0;
  /** It came upon something that may be a veil. */
  metVeil = false;

  /** @param {import('../layers.js').Blocker | undefined} blocker @param {import('./memory.js').Memory} [memory] */
  constructor(blocker, memory) {
    this.blocker = blocker;
    this.memory = memory;
  }

  /** @param {Element} root @param {boolean} behind */
  read(root, behind) {
    this.root = root;
    this.out.behind = behind;
    this.#element(root, OUTERMOST);
    this.out.flush();
    return this.out.lines;
  }

  /** @param {Element} element @param {Context} context */
  children(element, context) {
    const root = shadowOf(element);
    if (root) noteRoot(root);
    const showsText = context.shown && !(element instanceof HTMLDetailsElement && !element.open);
    /** @type {boolean | undefined} */
    let keepsLines;
    for (const child of childrenOf(element)) {
      if (child instanceof Element) {
        this.#element(child, context);
      } else if (showsText && child instanceof Text) {
        const text = context.masked ? child.data.replace(/\S/g, '•') : child.data;
        const breaks = text.includes('\n') && (keepsLines ??= getComputedStyle(element).whiteSpace.startsWith('pre'));
        if (breaks) this.#lines(text, context);
        else this.#text(text, context);
      }
    }
  }

  /** @param {string} text @param {Context} context */
  #text(text, context) {
    if (context.muted) context.muted.push(text);
    else this.out.run += text;
  }

  /** @param {string} text @param {Context} context */
  #lines(text, context) {
    text.split('\n').forEach((line, i) => {
      if (i > 0) this.#gap(context);
      this.#text(line, context);
    });
  }

  /** Between two lines or blocks of one row, item or paragraph. @param {Context} context */
  #gap(context) {
    if (context.muted || (context.inCell && this.out.run.length < LONGEST_SHARED_LINE)) this.#text(' ', context);
    else this.out.flush();
  }

  /** @param {Element} element @param {Context} outer */
  #element(element, outer) {
    const { out } = this;
    if (isClobbered(element)) return this.#clobberedForm(element, outer);
    const remembered = !outer.altered && !out.marker && this.memory?.recall(element);
    if (remembered) {
      out.endUnit();
      out.lines.push(...remembered);
      return;
    }
    const tag = element.localName;
    if (UNSEEN.has(tag)) return;
    if (tag === 'br') return this.#gap(outer);
    if (outer.nesting > DEEPEST) return this.#text(element.textContent ?? '', outer);
    this.elements++;
    const looks = looksOf(getComputedStyle(element));
    if (looks.position === 'fixed') this.metVeil ||= fillsViewport(element);
    if (this.#isThere(element, tag, looks)) this.#box(element, tag, looks, outer);
  }

  /** @param {Element} element @param {string} tag @param {Looks} looks */
  #isThere(element, tag, looks) {
    if (tag === 'area') return true;
    if (tag === 'map') return !!imageOf(element)?.checkVisibility();
    const drawn = looks.display !== 'none' && (looks.display === 'contents' || element.checkVisibility());
    if (!drawn || isPutAway(element, looks)) return !!standInFor(element);
    if (!element.hasAttributes()) return true;
    // A modal dialog escapes the inertness of what holds it.
    return (
      element.getAttribute('hidden') !== 'until-found' && (!element.hasAttribute('inert') || !!this.blocker?.strict)
    );
  }

  /**
   * Sets the element apart from its neighbours, as the page does.
   * @param {Element} element
   * @param {string} tag
   * @param {Looks} looks
   * @param {Context} outer
   */
  #box(element, tag, looks, outer) {
    const { out, memory } = this;
    const role = roleOf(element);
    const apart = !RUNS_ON.test(looks.display) && !CELLS.has(role);
    const unit = apart && !outer.muted && (!outer.inItem || role === 'row' || role === 'listitem');
    const separate = () => {
      if (unit) out.endUnit();
      else if (apart) this.#gap(outer);
      else if (looks.display.startsWith('inline-')) this.#text(' ', outer);
    };
    separate();
    const { behind, zone, marker } = out;
    const start = out.lines.length;
    if (behind && this.blocker && isInFront(element, this.blocker)) {
      out.flush();
      out.behind = false;
    }
    this.#content(element, tag, role, looks, outer);
    separate();
    if (out.behind !== behind) out.flush();
    out.behind = behind;
    out.zone = zone;
    if (unit && !marker) memory?.keep(element, out.lines, start);
  }

  /** @param {Element} element @param {string} tag @param {string} role @param {Looks} looks @param {Context} outer */
  #content(element, tag, role, looks, outer) {
    const context = contextIn(element, looks, outer, !outer.altered && !!this.memory?.isAltered(element));
    if (CONTROLS.has(role) || tag === 'select') {
      if (looks.visibility === 'visible' || standInFor(element)) readControl(this, element, role, context);
    } else if (role === 'iframe' || MEDIA.has(tag)) {
      if (context.shown) readEmbedded(this, element, role);
    } else if (CAPTIONS.has(tag) && isSaidElsewhere(element)) {
      this.children(element, { ...context, muted: [] });
    } else {
      const listens = !context.muted && listensForClicks(element);
      const pointer = context.pointer && !outer.pointer;
      const delegate = outer.delegated && (role === 'listitem' || role === 'row');
      context.delegated = LISTS.has(role) && (listens || outer.delegated);
      const invites =
        (listens && !context.delegated) || pointer || delegate || element.getAttribute('draggable') === 'true';
      if (invites && context.shown && !context.muted && tag !== 'body' && tag !== 'html') {
        offerClickable(this.out, element, pointer, () => readContainer(this, element, role, looks, context));
      } else {
        readContainer(this, element, role, looks, context);
      }
    }
  }

  /** @param {Element} form @param {Context} context */
  #clobberedForm(form, context) {
    if (!Element.prototype.checkVisibility.call(form)) return;
    const name = printedName(form, 'form');
    if (name) readGroup(this, form, 'form', name, false, context);
    else this.children(form, context);
  }
}
