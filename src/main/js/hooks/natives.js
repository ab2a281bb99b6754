// The hooks share a realm with the page, which may replace any built-in. These are taken first.
export const apply = Reflect.apply;
export const stringify = JSON.stringify;
export const now = performance.now.bind(performance);
export const later = setTimeout.bind(window);
export const nextFrame = requestAnimationFrame.bind(window);
export const soon = queueMicrotask.bind(window);

const NativeEvent = Event;
const { addEventListener: add, dispatchEvent: dispatch } = EventTarget.prototype;
const { then } = Promise.prototype;

/**
 * @param {EventTarget} target
 * @param {string} type
 * @param {(event: any) => void} listener
 * @param {AddEventListenerOptions} [options]
 */
export function listen(target, type, listener, options) {
  apply(add, target, [type, listener, options]);
}

/** @param {EventTarget} target @param {string} type */
export function signal(target, type) {
  apply(dispatch, target, [new NativeEvent(type, { composed: true })]);
}

/**
 * A promise that ends as `promise` does, just after `ended` has run.
 * @param {Promise<unknown>} promise
 * @param {() => void} ended
 */
export function afterwards(promise, ended) {
  const kept = (/** @type {unknown} */ value) => {
    ended();
    return value;
  };
  const broken = (/** @type {unknown} */ error) => {
    ended();
    throw error;
  };
  return apply(then, promise, [kept, broken]);
}

/**
 * Puts `around` in the way of a method or setter, if the browser has it. Through a proxy it keeps
 * its name, its length and its native look.
 * @param {object | undefined} owner
 * @param {string} name
 * @param {(original: Function, self: any, args: any[]) => unknown} around
 */
export function wrap(owner, name, around) {
  const property = owner && Object.getOwnPropertyDescriptor(owner, name);
  if (!property) return;
  const part = property.set ? 'set' : 'value';
  Object.defineProperty(owner, name, { ...property, [part]: new Proxy(property[part], { apply: around }) });
}
