// Selectors that outlast a change of layout, for an element that has no mark: its text, or where it leads.
import { attributeOf, isHtml, tagOf, textContentOf, treeOf } from '../dom.js';
import { quoted } from '../selector.js';
import { treesIn } from '../watch.js';

const LONGEST = 80;

/** As XPath's `normalize-space()` gives it. @param {Element} element */
const normalText = (element) =>
  textContentOf(element)
    .replace(/[ \t\r\n]+/g, ' ')
    .replace(/^ | $/g, '');

/** @param {Element} element */
const addressOf = (element) => attributeOf(element, 'href') ?? '';

/**
 * Gives a function from an element to a selector that matches it alone, good until the page changes.
 * @returns {(element: Element) => { css: string } | { xpath: string } | undefined}
 */
export function handleWriter() {
  const trees = treesIn(document);
  /** Each tag's elements are read once: a search for each selector would take seconds on a large page. */
  const counter = (/** @type {(element: Element) => string} */ read) => {
    /** @type {Map<string, Map<string, number>>} */
    const byTag = new Map();
    return (/** @type {string} */ tag, /** @type {string} */ value) => {
      const counts = byTag.get(tag) ?? new Map();
      if (!byTag.has(tag)) {
        const values = trees.flatMap((tree) => [...tree.querySelectorAll(tag)].map(read));
        for (const each of values) if (each.length <= LONGEST) counts.set(each, (counts.get(each) ?? 0) + 1);
        byTag.set(tag, counts);
      }
      return counts.get(value);
    };
  };
  const [withText, withAddress] = [counter(normalText), counter(addressOf)];
  return (element) => {
    const tag = tagOf(element);
    if (!isHtml(element) || !/^[a-z][a-z\d-]*$/.test(tag)) return undefined;
    const [text, href] = [normalText(element), addressOf(element)];
    const quote = ["'", '"'].find((each) => !text.includes(each));
    // XPath sees into no shadow root, and in an XML document would need a namespace.
    const reachable = treeOf(element) === document && document.contentType === 'text/html';
    if (text && quote && reachable && withText(tag, text) === 1) {
      return { xpath: `//${tag}[normalize-space()=${quote}${text}${quote}]` };
    }
    return href && withAddress(tag, href) === 1 ? { css: `${tag}[href=${quoted(href)}]` } : undefined;
  };
}
