// Reads the page, in the order in which a person would, into lines.
import { hintOf, labelsOf, nameOf } from '../aria/names.js';
import { masksText } from '../aria/rendering.js';
import { roleOf } from '../aria/roles.js';
import { valueOf } from '../aria/states.js';
import { childrenOf, isClobbered, parentOf, shadowOf, squeeze } from '../dom.js';
import { imageOf, isInViewport, isPutAway, isVisible } from '../geometry.js';
import { listensForClicks } from '../hooks.js';
import { isInFront } from '../layers.js';
import { numberOf } from '../refs/registry.js';
import { noteRoot } from '../watch.js';
import { offerClickable } from './clickable.js';
import { headOf, printedName, quote, shorten, stateOf } from './describe.js';
import { CELLS, CONTROLS, DIALOGS, FIELDS, GROUPS, looksLikeNavigation, NAMED_GROUPS, SURROUNDINGS, Zone } from './kinds.js';
import { Writer } from './writer.js';

/**
 * What an element inherits from those around it.
 * @typedef {object} Context
 * @property {string[] | undefined} muted Takes the text that a name already says.
 * @property {number} nesting
 * @property {boolean} shown The text here is not `visibility: hidden`.
 * @property {boolean} masked The text is drawn as dots.
 * @property {boolean} faded It is wholly transparent.
 * @property {boolean} pointer The cursor is a hand.
 * @property {boolean} delegated A list or table around it listens for clicks.
 * @property {boolean} inItem Blocks here belong to one row or list item.
 * @property {boolean} inCell Blocks here share a line.
 * @property {boolean} keepsLines Line breaks in the text are shown.
 * @property {boolean} altered Lines from an earlier walk no longer hold.
 *
 * @typedef {import('./writer.js').Line} Line
 * @typedef {import('./memory.js').Memory} Memory
 */

const UNSEEN = new Set(['script', 'style', 'template', 'head', 'noscript', 'datalist', 'title', 'desc', 'defs', 'metadata']);
const OPAQUE = new Set(['input', 'select', 'textarea']);
const MEDIA = new Set(['video', 'audio', 'canvas', 'embed']);
const LISTS = new Set(['list', 'table', 'rowgroup', 'grid']);
const LONGEST_SHARED_LINE = 120;
/** Deeper than any parser nests, and short of where the stack would overflow. */
const DEEPEST = 600;

/** @type {Context} */
const OUTERMOST = {
  muted: undefined, nesting: 0, shown: true, faded: false, masked: false, pointer: false, delegated: false, inItem: false, inCell: false, keepsLines: false, altered: false,
};

/** A checkbox or file input that is hidden behind a styled label. @param {Element} element */
export function standInFor(element) {
  const styled = element instanceof HTMLInputElement && ['checkbox', 'radio', 'file'].includes(element.type);
  return styled ? labelsOf(element).find(isVisible) : undefined;
}

/** Whether a label's text is printed anyway, as the name of what it labels. @param {Element} element */
function isSaidElsewhere(element) {
  const id = element.getAttribute('id');
  const parent = parentOf(element);
  const naming = id && parent && !isClobbered(parent) && parent.querySelector(`[aria-labelledby~="${CSS.escape(id)}"]`);
  if (naming && FIELDS.has(roleOf(naming))) return isVisible(naming);
  const named = element instanceof HTMLLabelElement ? element.control : parent;
  if (!named || isClobbered(named) || named.hasAttribute('aria-label') || named.hasAttribute('aria-labelledby')) return false;
  if (element.localName !== 'label') return NAMED_GROUPS.has(roleOf(named));
  return FIELDS.has(roleOf(named)) ? isVisible(named) || !!standInFor(named) : !!standInFor(named);
}

export class Walk {
  out = new Writer();
  elements = 0;

  /** @param {import('../layers.js').Blocker | undefined} blocker @param {Memory} [memory] */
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
  #children(element, context) {
    const root = shadowOf(element);
    if (root) noteRoot(root);
    const closed = element instanceof HTMLDetailsElement && !element.open;
    for (const child of childrenOf(element)) {
      if (child instanceof Element) this.#element(child, context);
      else if (child instanceof Text && context.shown && !closed) this.#text(child.data, context);
    }
  }

  /** @param {string} text @param {Context} context */
  #text(text, context) {
    if (context.masked) text = text.replace(/\S/g, '•');
    if (context.muted) {
      context.muted.push(text);
    } else if (context.keepsLines) {
      text.split('\n').forEach((part, i) => {
        if (i > 0) this.out.flush();
        this.out.run += part;
      });
    } else {
      this.out.run += text;
    }
  }

  /** @param {Element} element @param {Context} outer */
  #element(element, outer) {
    const { out, memory } = this;
    if (isClobbered(element)) return this.#clobberedForm(element, outer);
    const tag = element.localName;
    if (UNSEEN.has(tag)) return;
    if (tag === 'br') return outer.inCell || outer.muted ? this.#text(' ', outer) : out.flush();
    const remembered = !outer.altered && !out.marker && memory?.recall(element);
    if (remembered) {
      out.endUnit();
      out.lines.push(...remembered);
      return;
    }
    if (outer.nesting > DEEPEST) return this.#text(element.textContent ?? '', outer);
    this.elements++;
    const style = getComputedStyle(element);
    const { display } = style;
    const hidden = tag === 'area' ? false : display === 'none' || (display !== 'contents' && !element.checkVisibility());
    const concealed = hidden || isPutAway(element, style) || element.getAttribute('hidden') === 'until-found';
    if (concealed ? !standInFor(element) : element.hasAttribute('inert') && !this.blocker?.strict) return;
    if (tag === 'map' && !imageOf(element)?.checkVisibility()) return;

    const role = roleOf(element);
    const inline = display.startsWith('inline') || display === 'contents' || display.startsWith('ruby') || display === 'math';
    const apart = !inline && !CELLS.has(role) && display !== 'table-cell';
    const unit = apart && !outer.muted && (!outer.inItem || role === 'row' || role === 'listitem');
    if (unit) out.endUnit();
    else if (apart) this.#gap(outer);

    const { behind, zone, marker } = out;
    const start = out.lines.length;
    if (behind && this.blocker && isInFront(element, this.blocker)) {
      out.flush();
      out.behind = false;
    }
    this.#content(element, role, style, this.#contextIn(element, style, outer, apart), outer);
    if (unit) out.endUnit();
    else if (apart) this.#gap(outer);
    else if (display === 'inline-block' || display === 'inline-flex') this.#text(' ', outer);
    if (out.behind !== behind) out.flush();
    [out.behind, out.zone] = [behind, zone];
    if (unit && !marker) memory?.keep(element, out.lines, start);
  }

  /** @param {Element} form @param {Context} context */
  #clobberedForm(form, context) {
    if (!Element.prototype.checkVisibility.call(form)) return;
    const name = printedName(form, 'form');
    if (name) this.#group(form, 'form', name, false, context);
    else this.#children(form, context);
  }

  /** Between two blocks of one row or item. @param {Context} context */
  #gap(context) {
    if (context.muted || (context.inCell && this.out.run.length < LONGEST_SHARED_LINE)) this.#text(' ', context);
    else this.out.flush();
  }

  /** @param {Element} element @param {CSSStyleDeclaration} style @param {Context} outer @param {boolean} apart @returns {Context} */
  #contextIn(element, style, outer, apart) {
    const fadesHere = style.opacity === '0' && !element.getAnimations().length;
    // Further down, transparent text is waiting to be scrolled to, and then fades in.
    const faded = outer.faded || (fadesHere && isInViewport(element.getBoundingClientRect()));
    return {
      ...outer,
      nesting: outer.nesting + 1,
      faded,
      masked: masksText(style),
      shown: !faded && style.visibility === 'visible',
      pointer: style.cursor === 'pointer',
      keepsLines: apart ? style.whiteSpace.startsWith('pre') : outer.keepsLines,
      altered: outer.altered || !!this.memory?.isAltered(element),
    };
  }

  /** @param {Element} element @param {string} role @param {CSSStyleDeclaration} style @param {Context} context @param {Context} outer */
  #content(element, role, style, context, outer) {
    const { out } = this;
    const tag = element.localName;
    if (CONTROLS.has(role) || tag === 'select') {
      if (style.visibility === 'visible' || standInFor(element)) this.#control(element, role, context);
    } else if (role === 'iframe' || MEDIA.has(tag)) {
      const { width, height } = element.getBoundingClientRect();
      if (!context.shown || width < 2 || height < 2) return;
      out.flush();
      const name = shorten(nameOf(element, role), 80);
      out.add(role === 'iframe' ? 'frame' : 'control', headOf(role === 'iframe' ? role : tag, name), numberOf(element));
    } else if ((tag === 'label' || tag === 'legend' || tag === 'caption') && isSaidElsewhere(element)) {
      this.#children(element, { ...context, muted: [] });
    } else {
      const listens = !context.muted && listensForClicks(element);
      const pointer = context.pointer && !outer.pointer;
      const delegate = outer.delegated && (role === 'listitem' || role === 'row');
      context.delegated = LISTS.has(role) && (listens || outer.delegated);
      const page = element === document.body || element === document.documentElement;
      const invites = (listens && !context.delegated) || pointer || delegate || element.getAttribute('draggable') === 'true';
      const read = () => this.#structure(element, role, style, context);
      if (invites && context.shown && !context.muted && !page) offerClickable(out, element, pointer, read);
      else read();
    }
  }

  /** @param {Element} element @param {string} role @param {CSSStyleDeclaration} style @param {Context} context */
  #structure(element, role, style, context) {
    const { out } = this;
    const scrolls = isScroller(element, style);
    if (role === 'generic' && out.zone !== Zone.SURROUNDINGS && element.childElementCount && looksLikeNavigation(element)) role = 'navigation';
    if (role === 'list' && out.zone !== Zone.SURROUNDINGS && looksLikeNavigation(element)) role = 'navigation';
    const name = GROUPS.has(role) || NAMED_GROUPS.has(role) || scrolls ? printedName(element, role) : '';
    if (GROUPS.has(role) || (name && NAMED_GROUPS.has(role)) || scrolls) {
      this.#group(element, role, name || (scrolls ? hintOf(element) : ''), scrolls, context);
    } else if (context.muted) {
      this.#children(element, context);
    } else if (role === 'main') {
      if (out.zone === Zone.OTHER) out.zone = Zone.MAIN;
      this.#children(element, context);
    } else if (role === 'heading') {
      const level = Number(element.getAttribute('aria-level') ?? element.localName[1]) || 2;
      this.#marked(`${'#'.repeat(Math.min(level, 6))} `, () => this.#children(element, context));
    } else if (role === 'row' || role === 'listitem') {
      this.#item(element, { ...context, inItem: true, inCell: role === 'row' });
    } else if (CELLS.has(role) || style.display === 'table-cell') {
      if (element.previousElementSibling) out.run += ' | ';
      this.#children(element, context);
    } else if (role === 'img' || role === 'progressbar' || role === 'meter') {
      const words = [nameOf(element, role), role === 'img' ? '' : valueOf(element, role)].filter(Boolean).join(': ');
      if (words && context.shown) out.run += ` [${role} ${words}] `;
      if (element instanceof SVGElement) this.#children(element, context);
    } else if (role === 'alert') {
      this.#marked('! ', () => this.#children(element, context));
    } else {
      this.#children(element, context);
    }
  }

  /** Starts the first line that `read` writes, if it writes any, with a marker. @param {string} marker @param {() => void} read */
  #marked(marker, read) {
    const { out } = this;
    out.flush();
    const before = out.marker;
    out.marker = before.endsWith(marker) ? before : before + marker;
    read();
    out.flush();
    if (out.marker) out.marker = before;
  }

  /** @param {Element} element @param {Context} context */
  #item(element, context) {
    const { out } = this;
    out.flush();
    out.depth++;
    this.#marked('- ', () => this.#children(element, context));
    out.depth--;
  }

  /** @param {Element} element @param {string} role @param {string} name @param {boolean} scrolls @param {Context} context */
  #group(element, role, name, scrolls, context) {
    const { out } = this;
    out.endUnit();
    const { marker } = out;
    if (SURROUNDINGS.has(role) && out.zone !== Zone.FRONT) out.zone = Zone.SURROUNDINGS;
    else if (DIALOGS.has(role)) out.zone = Zone.FRONT;
    else if (role === 'main' && out.zone === Zone.OTHER) out.zone = Zone.MAIN;
    const state = [stateOf(element, role), scrolls ? scrollState(element) : ''].filter(Boolean).join(' ');
    const line = out.add('group', headOf(role === 'generic' || role === 'none' ? 'group' : role, name), 0, state);
    out.endUnit();
    out.depth++;
    this.#children(element, { ...context, muted: undefined, inItem: false, inCell: false });
    out.endUnit();
    out.depth--;
    if (out.lines.at(-1) !== line || (scrolls && context.shown)) {
      line.number = numberOf(element);
    } else {
      out.lines.pop();
      out.marker = marker;
    }
  }

  /** @param {Element} element @param {string} role @param {Context} context */
  #control(element, role, context) {
    const { out } = this;
    const name = printedName(element, role);
    const field = FIELDS.has(role);
    if (field) out.dropCaption(name);
    out.flush();
    const line = out.add('control', headOf(role, name), numberOf(element), stateOf(element, role, element === this.root));
    const extra = context.faded && !(element instanceof HTMLInputElement) && !(element instanceof HTMLSelectElement) ? ['transparent'] : [];
    const editable = element instanceof HTMLElement && element.isContentEditable;
    const saysAll = element.childNodes.length === 1 && element.firstChild?.nodeValue === name;
    if (!OPAQUE.has(element.localName) && !editable && !saysAll) {
      const muted = name.endsWith('…') && !field ? undefined : /** @type {string[]} */ ([]);
      out.depth++;
      this.#children(element, { ...context, muted, pointer: true });
      out.flush();
      out.depth--;
      const text = muted && !field ? squeeze(muted.join('')) : '';
      if (text && !includesWords(name, text)) extra.push(`text=${quote(text)}`);
    }
    if (extra.length) line.state = [line.state, ...extra].join(' ').trim();
  }
}

/** @param {string} name @param {string} text */
function includesWords(name, text) {
  const lower = name.toLowerCase().replaceAll(' ', '');
  return (text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).every((word) => lower.replace(/[^\p{L}\p{N}]/gu, '').includes(word));
}

/** @param {Element} element @param {CSSStyleDeclaration} style */
function isScroller(element, { overflow, overflowY }) {
  if (overflow === 'visible' || element === document.documentElement || element === document.scrollingElement) return false;
  if (element === document.body && getComputedStyle(document.documentElement).overflow === 'visible') return false;
  return (overflowY === 'auto' || overflowY === 'scroll') && element.scrollHeight > element.clientHeight + 4;
}

/** @param {Element} element */
function scrollState({ scrollTop, scrollHeight, clientHeight }) {
  return `scrollable ${Math.round((100 * scrollTop) / (scrollHeight - clientHeight))}%`;
}
