// The flat tree, read through the prototypes: a form's fields shadow the form's own properties,
// so `<input name="parentNode">` would otherwise send a walk round in circles.
import { cachedPerTree } from './tree-cache.js';

/**
 * @template {object} T
 * @template {keyof T} K
 * @param {T} prototype
 * @param {K} property
 * @returns {(this: T) => T[K]}
 */
function getterOf(prototype, property) {
  return /** @type {(this: T) => T[K]} */ (Object.getOwnPropertyDescriptor(prototype, property)?.get);
}

const getNodeType = getterOf(Node.prototype, 'nodeType');
const getParentNode = getterOf(Node.prototype, 'parentNode');
const getFirstChild = getterOf(Node.prototype, 'firstChild');
const getNextSibling = getterOf(Node.prototype, 'nextSibling');
const getTextContent = getterOf(Node.prototype, 'textContent');
const getLocalName = getterOf(Element.prototype, 'localName');
const getNamespace = getterOf(Element.prototype, 'namespaceURI');
const getShadowRoot = getterOf(Element.prototype, 'shadowRoot');

const USED_MEMBERS = (
  'getAttribute getAttributeNames hasAttribute hasAttributes matches closest querySelector querySelectorAll ' +
  'checkVisibility getAnimations getBoundingClientRect getClientRects scrollIntoView localName classList ' +
  'textContent parentElement firstChild nextSibling previousElementSibling nextElementSibling'
).split(' ');

/** @type {WeakMap<Element, ShadowRoot>} */
const adoptedRoots = new WeakMap();

const slotsByName = cachedPerTree(['name'], (root) => {
  /** @type {Map<string, HTMLSlotElement>} */
  const slots = new Map();
  for (const slot of root.querySelectorAll('slot')) {
    if (isHtml(slot) && !slots.has(slot.name)) slots.set(slot.name, slot);
  }
  return slots;
});

/**
 * @param {Node} node
 * @returns {node is Element}
 */
export function isElement(node) {
  return getNodeType.call(node) === Node.ELEMENT_NODE;
}

/**
 * @param {Node} node
 * @returns {node is Text}
 */
export function isText(node) {
  const type = getNodeType.call(node);
  return type === Node.TEXT_NODE || type === Node.CDATA_SECTION_NODE;
}

/**
 * Whether the element is a form with a field that shadows a member which the page script uses
 * directly. Such a form is read for its content alone.
 *
 * @param {Node} node
 */
export function isClobbered(node) {
  return node instanceof HTMLFormElement && USED_MEMBERS.some((name) => Object.hasOwn(node, name));
}

/** @param {Element} element */
export function isHtml(element) {
  return getNamespace.call(element) === 'http://www.w3.org/1999/xhtml';
}

/**
 * An HTML element's lower-case name. Others carry a prefix (`svg:a`, `math:mi`, `xml:input`), so
 * that they are never taken for the HTML element of the same name.
 *
 * @param {Element} element
 * @returns {string}
 */
export function tagOf(element) {
  const name = getLocalName.call(element);
  switch (getNamespace.call(element)) {
    case 'http://www.w3.org/1999/xhtml':
      return name;
    case 'http://www.w3.org/2000/svg':
      return `svg:${name}`;
    case 'http://www.w3.org/1998/Math/MathML':
      return `math:${name}`;
    default:
      return `xml:${name}`;
  }
}

/**
 * @param {Element} element
 * @param {string} name
 * @returns {string | null}
 */
export function attributeOf(element, name) {
  return Element.prototype.getAttribute.call(element, name);
}

/**
 * An enumerated attribute, which is case-insensitive; empty when absent.
 *
 * @param {Element} element
 * @param {string} name
 */
export function keywordOf(element, name) {
  return attributeOf(element, name)?.trim().toLowerCase() ?? '';
}

/**
 * @param {Element} element
 * @param {string} selector
 * @returns {boolean}
 */
export function matches(element, selector) {
  return Element.prototype.matches.call(element, selector);
}

/** @param {Node} node */
export function textContentOf(node) {
  return getTextContent.call(node) ?? '';
}

/**
 * The document or shadow root in which the node's ids resolve; null when it is in neither.
 *
 * @param {Node} node
 * @returns {Document | ShadowRoot | null}
 */
export function treeOf(node) {
  const root = Node.prototype.getRootNode.call(node);
  return isElement(root) ? null : /** @type {Document | ShadowRoot} */ (root);
}

/**
 * Makes a closed root, which only the driver can reach, part of the flat tree.
 *
 * @param {ShadowRoot} shadowRoot
 */
export function adoptRoot(shadowRoot) {
  adoptedRoots.set(shadowRoot.host, shadowRoot);
}

/**
 * @param {Element} element
 * @returns {ShadowRoot | null}
 */
export function shadowOf(element) {
  return getShadowRoot.call(element) ?? adoptedRoots.get(element) ?? null;
}

/**
 * The children in the flat tree: a host's are its shadow root's, a slot's are its assigned nodes
 * or else its fallback.
 *
 * @param {Node} node
 * @returns {Node[]}
 */
export function childrenOf(node) {
  let container = node;
  if (isElement(node)) {
    if (getLocalName.call(node) === 'slot' && isHtml(node)) {
      const assigned = /** @type {HTMLSlotElement} */ (node).assignedNodes();
      if (assigned.length > 0) return assigned;
    }
    container = shadowOf(node) ?? node;
  }
  const children = [];
  for (let child = getFirstChild.call(container); child; child = getNextSibling.call(child)) {
    children.push(child);
  }
  return children;
}

/**
 * The parent in the flat tree. A host's child that no slot takes is given the host.
 *
 * @param {Node} node
 * @returns {Element | null}
 */
export function parentOf(node) {
  const parent = getParentNode.call(node);
  if (!parent || !isElement(parent)) return hostOf(parent ?? node);
  const shadow = shadowOf(parent);
  return (shadow && slotOf(node, shadow)) ?? parent;
}

/** @param {Node} node */
function hostOf(node) {
  const isFragment = getNodeType.call(node) === Node.DOCUMENT_FRAGMENT_NODE;
  return (isFragment && /** @type {Partial<ShadowRoot>} */ (node).host) || null;
}

/**
 * Stands in for `assignedSlot`, which is null when the root is closed.
 *
 * @param {Node} node
 * @param {ShadowRoot} shadow
 */
function slotOf(node, shadow) {
  if (shadow.slotAssignment === 'manual') {
    return [...shadow.querySelectorAll('slot')].find((slot) => isHtml(slot) && slot.assignedNodes().includes(node));
  }
  return slotsByName(shadow).get((isElement(node) && attributeOf(node, 'slot')) || '');
}

/**
 * Whether `ancestor` is the node or is above it in the flat tree.
 *
 * @param {Node} node
 * @param {Node} ancestor
 */
export function isInside(node, ancestor) {
  for (let /** @type {Node | null} */ current = node; current; current = parentOf(current)) {
    if (current === ancestor) return true;
  }
  return false;
}

/**
 * The element or its nearest ancestor in the flat tree that satisfies the predicate.
 *
 * @param {Element | null} element
 * @param {(element: Element) => unknown} predicate
 * @returns {Element | null}
 */
export function closestOf(element, predicate) {
  let current = element;
  while (current && (isClobbered(current) || !predicate(current))) current = parentOf(current);
  return current;
}

/**
 * Visits the descendants in flat-tree order. It keeps its own stack, so any depth will do.
 *
 * @param {Node} root
 * @param {(node: Node) => boolean} visit Returns whether to visit the node's children too.
 */
export function visitInside(root, visit) {
  const pending = childrenOf(root).reverse();
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (visit(node)) for (const child of childrenOf(node).reverse()) pending.push(child);
  }
}

/**
 * Drops the characters that only mark where a line may or may not break. Joiners stay: they shape
 * emoji and Persian words.
 *
 * @param {string} text
 */
export function withoutBreakHints(text) {
  return text.replace(/[\u00ad\u200b\u2060\ufeff]/g, '');
}

/**
 * The text on one trimmed line, as a person would type it.
 *
 * @param {string} text
 */
export function squeeze(text) {
  return /[^ -~]| {2}/.test(text) ? withoutBreakHints(text).replace(/\s+/g, ' ').trim() : text.trim();
}
