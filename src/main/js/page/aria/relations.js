// The elements that an element points at, or that point at it.
import { attributeOf, tagOf, treeOf } from '../dom.js';
import { cachedPerTree } from '../tree-cache.js';

const LABELABLE = new Set(['button', 'input', 'meter', 'output', 'progress', 'select', 'textarea']);

// A control's own `labels` searches the whole tree, which is quadratic over a large form.
const labelsByControl = cachedPerTree(['for', 'id', 'type'], (root) => {
  /** @type {Map<Element, Element[]>} */
  const index = new Map();
  for (const label of root.querySelectorAll('label')) {
    const control = label.control;
    if (!control) continue;
    const labels = index.get(control);
    if (labels) labels.push(label);
    else index.set(control, [label]);
  }
  return index;
});

/**
 * The control's `label` elements, in tree order.
 *
 * @param {Element} element
 * @returns {Element[]}
 */
export function nativeLabelsOf(element) {
  const tag = tagOf(element);
  // A custom element can be form-associated.
  const tree = LABELABLE.has(tag) || tag.includes('-') ? treeOf(element) : null;
  return (tree && labelsByControl(tree).get(element)?.slice()) ?? [];
}

/**
 * The elements that an attribute lists by id.
 *
 * @param {Element} element
 * @param {string} attribute
 * @returns {Element[]}
 */
export function referentsOf(element, attribute) {
  const ids = attributeOf(element, attribute);
  const tree = ids ? treeOf(element) : null;
  if (!ids || !tree) return [];
  return ids.split(/\s+/).flatMap((id) => tree.getElementById(id) ?? []);
}

/**
 * @param {Element} element
 * @returns {readonly Element[]}
 */
export function labelledByOf(element) {
  // Assigning elements by script leaves the attribute present and empty.
  if (attributeOf(element, 'aria-labelledby') !== '') return referentsOf(element, 'aria-labelledby');
  return Reflect.get(Element.prototype, 'ariaLabelledByElements', element) ?? [];
}
