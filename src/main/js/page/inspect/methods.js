// What the server asks of a document for callers that want its elements and its tree as data.
import { squeeze } from '../dom.js';
import { numberOf, resolve } from '../refs/registry.js';
import { factsOf } from './facts.js';
import { fetchSource } from './source.js';
import { treeOf } from './tree.js';
import { elementsWhere } from './where.js';

const optional = (/** @type {number | undefined} */ number) => (number ? resolve(number) : undefined);

/** @type {Record<string, (args: any) => object | Promise<object>>} */
export const INSPECT_METHODS = {
  tree: ({ element, options }) => treeOf(optional(element), options),
  facts: ({ element }) => ({ facts: factsOf(resolve(element)) }),
  where({ where, most }) {
    const found = elementsWhere(where);
    return { numbers: found.slice(0, most).map(numberOf), count: found.length };
  },
  locate({ element, where, most }) {
    const found = elementsWhere(where, optional(element));
    return { found: found.slice(0, most).map(factsOf), count: found.length };
  },
  about: () => ({ url: location.href, title: squeeze(document.title), type: document.contentType }),
  fetchSource,
};
