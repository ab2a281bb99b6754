// Words the locators that an element's attributes and place give it, as a caller would write them.
import { attributeOf, tagOf } from '../dom.js';
import { TEST_IDS } from '../query.js';
import { knownTrees } from '../watch.js';

/** @typedef {{ locator: string, selector: string }} Mark */

const LONGEST = 200;
/** Made by a framework or a bundler, and so another after the next build. */
const GENERATED = /^[:«_]|:$|\d{3}|\d[a-z]+\d|^[\da-f-]{8,}$|^(?:radix|headlessui|mui|react-aria|ember)/i;

const equals = (/** @type {string} */ name, /** @type {string} */ value) =>
  `[${name}="${value.replace(/["\\]/g, '\\$&')}"]`;

/** The test id first, if there is one; then what a form, a link or a script knows it by. @param {Element} element */
export function marksOf(element) {
  /** @type {Mark[]} */
  const marks = [];
  const add = (/** @type {string} */ name, /** @type {(value: string, test: string) => string} */ word) => {
    const value = attributeOf(element, name);
    if (!value?.trim() || value.length > LONGEST || /[\n\r]/.test(value)) return;
    const selector = equals(name, value);
    const locator = word(value, selector);
    if (locator) marks.push({ locator, selector });
  };
  for (const name of TEST_IDS) if (!marks.length) add(name, (value) => `testid=${value}`);
  add('placeholder', (value) => `placeholder=${value}`);
  add('name', (value, test) => (GENERATED.test(value) ? '' : `css=${test}`));
  add('href', (value, test) => (/^(#?$|javascript:)/.test(value) ? '' : `css=${test}`));
  add('id', (value) => (GENERATED.test(value) ? '' : `css=#${CSS.escape(value)}`));
  return marks;
}

/** @param {string} selector */
export function isUnique(selector) {
  return knownTrees().reduce((count, tree) => count + tree.querySelectorAll(selector).length, 0) === 1;
}

/** The way down to the element from the top of its tree. @param {Element} element */
export function structureOf(element) {
  const steps = [];
  for (let at = /** @type {Element | null} */ (element); at; at = at.parentElement) {
    const tag = CSS.escape(at.localName);
    let place = 1;
    for (let before = at.previousElementSibling; before; before = before.previousElementSibling) {
      if (before.localName === at.localName) place++;
    }
    steps.unshift(tagOf(at) === 'body' ? tag : `${tag}:nth-of-type(${place})`);
    if (tagOf(at) === 'body' || steps.length > 100) break;
  }
  return steps.join(' > ');
}
