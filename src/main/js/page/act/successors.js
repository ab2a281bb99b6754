// Follows a field that the page draws anew as it is filled, so that it can still be read back.

/** @type {Map<number, { tree: Document | ShadowRoot, selector: string }>} */
const likenesses = new Map();

export function forgetFields() {
  likenesses.clear();
}

/** @param {number} number @param {Element} field */
export function rememberField(number, field) {
  const key = ['id', 'name', 'aria-label'].find((name) => field.getAttribute(name));
  if (!key) return;
  const tree = /** @type {Document | ShadowRoot} */ (field.getRootNode());
  const selector = `${CSS.escape(field.localName)}[${key}="${CSS.escape(field.getAttribute(key) ?? '')}"]`;
  if (tree.querySelectorAll(selector).length === 1) likenesses.set(number, { tree, selector });
}

/** The one field that is now known as this one was. @param {number} number */
export function successorOf(number) {
  const likeness = likenesses.get(number);
  const found = likeness?.tree.querySelectorAll(likeness.selector);
  return found?.length === 1 && found[0].isConnected ? found[0] : undefined;
}
