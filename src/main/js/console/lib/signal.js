import { useLayoutEffect, useState } from './preact.js';

/**
 * A value outside any component, which components can follow.
 *
 * @template T
 */
export class Signal {
  /** @type {Set<(value: T) => void>} */
  #followers = new Set();

  /** @param {T} value */
  constructor(value) {
    this.value = value;
  }

  /** @param {T} value */
  set(value) {
    this.value = value;
    this.#followers.forEach((follow) => follow(value));
  }

  /** A hook: the component is drawn again whenever the value is set. */
  use() {
    const [, follow] = useState(this.value);
    useLayoutEffect(() => {
      this.#followers.add(follow);
      follow(this.value);
      return () => void this.#followers.delete(follow);
    }, []);
    return this.value;
  }
}
