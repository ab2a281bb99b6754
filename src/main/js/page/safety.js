// What the server asks of a document when it has secrets to keep, or actions to confirm.
import { ofClick, ofKey } from './act/consequence.js';
import { enterSecret } from './act/secrets.js';
import { drawCurtain, exposed, openCurtain } from './curtain.js';
import { elementAt } from './geometry.js';
import { numberOf, resolve } from './refs/registry.js';
import { describe } from './snapshot/describe.js';

/** @type {Record<string, (args: any) => object | void>} */
export const SAFETY_METHODS = {
  enterSecret: ({ element, text, allowed }) => enterSecret(resolve(element), text, allowed),
  exposed: ({ printing }) => exposed(printing),
  drawCurtain: ({ spans, frames }) => drawCurtain(spans, frames),
  openCurtain,
  consequence({ element: number, key, modifiers, x, y }) {
    const subject = x === undefined ? (number ? resolve(number) : document.body) : elementAt({ x, y });
    if (!subject) return {};
    const { element, effect, words } = key ? ofKey(subject, key, modifiers) : ofClick(subject);
    return { number: numberOf(element), head: describe(element), effect, words };
  },
};
