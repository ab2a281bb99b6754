// Preact and its hooks, which the server puts before every page's script, with the types of what is used.

/** @typedef {object | string | number | boolean | null | undefined} Child */

const { preact, preactHooks } = /** @type {any} */ (globalThis);

/** @type {<P>(component: (props: P) => Child, props: NoInfer<P> & {key?: string | number}) => Child} */
export const h = preact.h;

/** @type {<T>(initial: T | (() => T)) => [T, (next: T | ((now: T) => T)) => void]} */
export const useState = preactHooks.useState;

/** @type {(effect: () => void | (() => void), inputs?: unknown[]) => void} */
export const useEffect = preactHooks.useEffect;

/** @type {typeof useEffect} */
export const useLayoutEffect = preactHooks.useLayoutEffect;

/** @type {<T>(initial: T) => {current: T}} */
export const useRef = preactHooks.useRef;

/** @type {() => string} */
export const useId = preactHooks.useId;

/**
 * An element. A string among its children is always text, never markup.
 *
 * @param {string} selector its tag and classes, as in `div.card.padded`
 * @param {Record<string, unknown> | null} [attributes]
 * @param {...Child} children
 * @returns {Child}
 */
export function el(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split('.');
  const names = [...classes, attributes?.class].filter(Boolean).join(' ');
  return preact.h(tag, { ...attributes, class: names || undefined }, ...children);
}

/**
 * An element that has no attributes.
 *
 * @param {string} selector
 * @param {...Child} children
 */
export function tag(selector, ...children) {
  return el(selector, null, ...children);
}

/** @param {(props: {}) => Child} page */
export function mount(page) {
  preact.render(h(page, {}), document.getElementById('root'));
}
