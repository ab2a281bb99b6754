// Narrows the search for closed shadow roots, which only the driver can see.
import { pageScript } from './page.js';

/** Apart from custom elements, only these can have a shadow root. */
const HOSTS = /-|^(article|aside|blockquote|body|div|footer|h[1-6]|header|main|nav|p|section|span)$/;

/**
 * Adopts the roots that the driver has found, and gives the elements in them, or else in the
 * document, that may hold more.
 * @param {ShadowRoot[]} [roots]
 */
export function possibleHosts(roots) {
  roots?.forEach((root) => pageScript().adopt(root));
  /** @type {(Document | ShadowRoot)[]} */
  const trees = [...(roots ?? [document])];
  const hosts = [];
  for (const tree of trees) {
    for (const element of tree.querySelectorAll('*')) {
      if (element.shadowRoot) trees.push(element.shadowRoot);
      else if (HOSTS.test(element.localName)) hosts.push(element);
    }
  }
  return hosts;
}
