// How labels and what they label stand in for each other.
import { labelsOf } from '../aria/names.js';
import { roleOf } from '../aria/roles.js';
import { isClobbered, parentOf } from '../dom.js';
import { isVisible } from '../geometry.js';
import { FIELDS, NAMED_GROUPS } from './kinds.js';

/** The styled label behind which a checkbox or file input is hidden. @param {Element} element */
export function standInFor(element) {
  const styled = element instanceof HTMLInputElement && ['checkbox', 'radio', 'file'].includes(element.type);
  return styled ? labelsOf(element).find(isVisible) : undefined;
}

/** Whether a label's, legend's or caption's text is printed anyway, as a name. @param {Element} element */
export function isSaidElsewhere(element) {
  const id = element.getAttribute('id');
  const parent = parentOf(element);
  const near = id && parent && !isClobbered(parent) && parent.querySelector(`[aria-labelledby~="${CSS.escape(id)}"]`);
  if (near && FIELDS.has(roleOf(near))) return isVisible(near);
  const named = element instanceof HTMLLabelElement ? element.control : parent;
  if (!named || isClobbered(named) || named.matches('[aria-label], [aria-labelledby]')) return false;
  if (element.localName !== 'label') return NAMED_GROUPS.has(roleOf(named));
  return (FIELDS.has(roleOf(named)) && named.checkVisibility({ visibilityProperty: true })) || !!standInFor(named);
}
