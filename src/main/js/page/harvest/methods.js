// What the server asks of a document for scripts that work by selectors and plain values.
import { attributeOf, matches } from '../dom.js';
import { isVisible } from '../geometry.js';
import { outline } from '../outline/outline.js';
import { htmlOf } from '../read.js';
import { elementNumbered, numberOf, resolve } from '../refs/registry.js';
import { visibleFrames } from '../snapshot/look.js';
import { treesIn } from '../watch.js';
import { controls } from './controls.js';
import { isValid, matchesOf, selectIn } from './match.js';
import { checkOf } from './tests.js';
import { textsOf, valuesOf } from './values.js';

/** @typedef {{ name: string, css?: string, attribute?: string }} Column */

/** Whether an iframe element is the one meant. @param {number} number @param {string} frame */
function isNamed(number, frame) {
  const element = elementNumbered(number);
  if (!element) return false;
  const names = [attributeOf(element, 'id'), attributeOf(element, 'name')];
  return names.includes(frame) || (isValid(frame) && matches(element, frame));
}

/** @param {Element} element @param {Column[]} columns */
function rowOf(element, columns) {
  const cell = (/** @type {Column} */ { css, attribute }) => {
    const source = css ? selectIn(element, css)[0] : element;
    return (source && valuesOf(source, attribute)[0]) ?? '';
  };
  return Object.fromEntries(columns.map((column) => [column.name, cell(column)]));
}

/** @type {Record<string, (args: any) => object>} */
export const HARVEST_METHODS = {
  match({ match, most }) {
    const { elements, visible } = matchesOf(match);
    const further =
      (!!match.frame || !visible) && treesIn(document).some((tree) => tree.querySelector('iframe, frame'));
    const frames = further ? visibleFrames() : [];
    return {
      numbers: elements.slice(0, most).map(numberOf),
      count: elements.length,
      visible,
      url: location.href,
      name: window.name,
      frames,
      named: match.frame ? frames.filter((number) => isNamed(number, match.frame)) : [],
    };
  },
  collect({ elements, attribute, columns, filters, most }) {
    const checks = /** @type {import('./tests.js').Test[]} */ (filters).map(checkOf);
    const values = [];
    for (const number of elements) {
      if (values.length === most) break;
      const element = resolve(number);
      if (!checks.every((check) => valuesOf(element).some(check))) continue;
      values.push(columns.length ? rowOf(element, columns) : (valuesOf(element, attribute)[0] ?? null));
    }
    return { values };
  },
  compare({ element, attribute, test }) {
    const values = valuesOf(resolve(element), attribute);
    return { passes: values.some(checkOf(test)), value: values[0] };
  },
  controls: ({ most, longestText }) => controls(most, longestText),
  outline: ({ element, ...wanted }) => outline(element ? resolve(element) : document.documentElement, wanted),
  extract({ element: number }) {
    const element = resolve(number);
    return { text: isVisible(element) ? textsOf(element)[0].trim() : '', html: htmlOf(element, true) };
  },
};
