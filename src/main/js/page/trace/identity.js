// An element's role and name, as the last look at the page has them. Reading them from its lines costs far
// less than working them out again for every element of a long page.
import { roleOf } from '../aria/roles.js';
import { squeeze, tagOf } from '../dom.js';
import { shorten } from '../snapshot/describe.js';

/** @typedef {import('../snapshot/writer.js').Line} Line */

/** @param {Line} line */
export function identityIn({ head }) {
  const space = head.indexOf(' ');
  return space < 0
    ? { role: head, name: '' }
    : { role: head.slice(0, space), name: /** @type {string} */ (JSON.parse(head.slice(space + 1))) };
}

/** Of an element that is no control, and so has no line. @param {Element} element */
export function plainIdentityOf(element) {
  const role = roleOf(element);
  const text = element.childElementCount > 20 ? '' : squeeze(element.textContent ?? '');
  return {
    role: role === 'generic' || role === 'none' ? tagOf(element) : role,
    name: shorten(element.getAttribute('aria-label') ?? (text.length > 200 ? '' : text), 200),
  };
}

export const isControl = (/** @type {Line} */ line) => line.kind === 'control' && line.number > 0;
export const hasRole = (/** @type {Line} */ { head }, /** @type {string} */ role) =>
  head.startsWith(role) && (head.length === role.length || head[role.length] === ' ');
