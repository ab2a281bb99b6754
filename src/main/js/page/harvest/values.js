// The plain value of an element, whether or not it is shown.
import { isSecret } from '../aria/states.js';
import { attributeOf, isClobbered, textContentOf } from '../dom.js';
import { isVisible } from '../geometry.js';
import { MASK } from '../snapshot/describe.js';
import { textOf } from '../text.js';
import { treesIn } from '../watch.js';

/** @param {Element} element @returns {element is HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} */
export function holdsValue(element) {
  return (
    element instanceof HTMLInputElement ||
    element instanceof HTMLTextAreaElement ||
    element instanceof HTMLSelectElement
  );
}

/** With the letter case that its style gives it, though not what is in shadow roots. @param {Element} element */
export function renderedText(element) {
  const text = element instanceof HTMLElement && Reflect.get(HTMLElement.prototype, 'innerText', element);
  return typeof text === 'string' ? text : textContentOf(element);
}

/** The ways in which an element's text can be read, the most usual first. @param {Element} element */
export function textsOf(element) {
  if (!isVisible(element) || isClobbered(element)) return [renderedText(element)];
  const [rendered, written] = [renderedText(element), textOf(element, undefined, false)];
  return treesIn(element).length > 1 || element.querySelector('slot') ? [written, rendered] : [rendered, written];
}

/**
 * Its attribute, or else its value if it is a field, or else its text. None for an attribute that it lacks.
 * @param {Element} element
 * @param {string} [attribute]
 */
export function valuesOf(element, attribute) {
  const own = !attribute || attribute.toLowerCase() === 'value';
  if (own && isSecret(element)) return [MASK];
  if (own && holdsValue(element)) return [attribute ? element.value : element.value.trim()];
  if (!attribute) return textsOf(element).map((text) => text.trim());
  const value = attribute === 'textContent' ? textContentOf(element).trim() : attributeOf(element, attribute);
  return value === null ? [] : [value];
}
