// Finds what a person would click or hover to make a hidden element appear.
import { attributeOf, childrenOf, closestOf, isElement, matches, parentOf, tagOf, treeOf } from '../dom.js';
import { isVisible } from '../geometry.js';
import { hiddenChain } from './standing.js';

/**
 * @typedef {{ element: Element, how: 'click' | 'hover' }} Opener
 * @typedef {{ hovered: string, shown: string }} HoverRule Selectors, without their `:hover`.
 */

const HOVER = /(?<!\\):hover\b/g;
const SHOWING = /^(display|visibility|opacity|(max-)?(height|width)|transform|translate|scale|left|right|top|clip)/;
const BY_ID = ['aria-controls', 'aria-owns', 'popovertarget', 'commandfor'];
const BY_FRAGMENT = ['data-target', 'data-bs-target', 'href'];
const TOGGLE = '[aria-expanded=false], [aria-haspopup]:not([aria-haspopup=false]), [data-toggle], [data-bs-toggle]';

/** @param {CSSRuleList} rules @returns {Generator<HoverRule>} */
function* hoverRules(rules) {
  for (const rule of rules) {
    if (rule instanceof CSSImportRule) {
      if (rule.styleSheet) yield* hoverRulesOf(rule.styleSheet);
    } else if (rule instanceof CSSStyleRule) {
      if (!rule.selectorText.includes(':hover') || ![...rule.style].some((name) => SHOWING.test(name))) continue;
      for (const selector of rule.selectorText.split(/,(?![^(]*\))/)) {
        const hovered = /^(.*?(?<!\\):hover\b[^\s>+~]*)[\s>+~]/.exec(selector.trim())?.[1];
        const always = (/** @type {string} */ part) => part.replace(HOVER, ':is(*)');
        if (hovered) yield { hovered: always(hovered), shown: always(selector) };
      }
    } else if (rule instanceof CSSGroupingRule) {
      if (!(rule instanceof CSSMediaRule) || matchMedia(rule.conditionText).matches) yield* hoverRules(rule.cssRules);
    }
  }
}

/** @param {CSSStyleSheet} sheet @returns {HoverRule[]} */
function hoverRulesOf(sheet) {
  try {
    return [...hoverRules(sheet.cssRules)];
  } catch {
    // Another origin's sheet cannot be read.
    return [];
  }
}

/** @param {Element} element @param {string} selector Cut from a longer one, and so perhaps not valid. */
function fits(element, selector) {
  try {
    return matches(element, selector);
  } catch {
    return false;
  }
}

/** The elements before it in its parent, the nearest first. @param {Element} element */
function before(element) {
  const parent = parentOf(element);
  const siblings = parent ? childrenOf(parent).filter(isElement) : [];
  return siblings.slice(0, siblings.indexOf(element)).reverse();
}

/** @param {Element} box */
function summaryOf(box) {
  const parent = parentOf(box);
  const closed = parent instanceof HTMLDetailsElement && !parent.open;
  return closed
    ? childrenOf(parent)
        .filter(isElement)
        .find((child) => tagOf(child) === 'summary')
    : undefined;
}

/** @param {Element} box */
function controllerOf(box) {
  const id = CSS.escape(attributeOf(box, 'id') ?? '');
  const selectors = [
    ...BY_ID.map((name) => `[${name}~="${id}"]`),
    ...BY_FRAGMENT.map((name) => `[${name}="#${id}"]`),
  ].join();
  return id ? [...(treeOf(box)?.querySelectorAll(selectors) ?? [])].find(isVisible) : undefined;
}

/** @param {Element} box */
function toggleBefore(box) {
  const [sibling] = before(box).filter(isVisible);
  const inner = sibling && Element.prototype.querySelectorAll.call(sibling, TOGGLE);
  // The last item of an accordion may be a whole section, whose button opens only that.
  const header = inner?.length === 1 && inner[0].textContent.trim() === sibling.textContent.trim() && inner[0];
  return [sibling, header, parentOf(box)].find((each) => each && matches(each, TOGGLE)) || undefined;
}

/**
 * Gives a function from a hidden element to its opener, good until the page changes. Of nested menus it gives
 * the outermost one's, which comes first.
 * @returns {(element: Element) => Opener | undefined}
 */
export function openerFinder() {
  /** @type {Map<Document | ShadowRoot, HoverRule[]>} */
  const known = new Map();
  const hovererOf = (/** @type {Element} */ box) => {
    const tree = treeOf(box) ?? document;
    if (!known.has(tree)) known.set(tree, [...tree.styleSheets].flatMap(hoverRulesOf));
    for (const { hovered, shown } of known.get(tree) ?? []) {
      if (!fits(box, shown)) continue;
      const near = /[+~]/.test(shown.slice(hovered.length)) && before(box).find((each) => fits(each, hovered));
      const found = near || closestOf(parentOf(box), (each) => fits(each, hovered));
      if (found) return found;
    }
    return undefined;
  };
  /** From the surest sign down. @type {[(box: Element) => Element | undefined, Opener['how']][]} */
  const ways = [
    [summaryOf, 'click'],
    [hovererOf, 'hover'],
    [controllerOf, 'click'],
    [toggleBefore, 'click'],
  ];
  return (hidden) => {
    for (const box of hiddenChain(hidden)) {
      for (const [find, how] of ways) {
        const element = find(box);
        if (element && isVisible(element)) return { element, how };
      }
    }
    return undefined;
  };
}
