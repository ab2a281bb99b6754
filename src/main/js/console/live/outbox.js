// Sends a person's gestures in order, one request at a time.
import { troubleOf } from './frames.js';

/** @typedef {{type: string, right?: number, down?: number} & Record<string, unknown>} Gesture */

const MOST_AT_ONCE = 50;

export class Outbox {
  /** @type {Gesture[]} */
  #waiting = [];
  #sending = Promise.resolve();
  #link;
  #onTrouble;

  /** @param {string} link @param {(trouble?: import('./frames.js').Trouble) => void} onTrouble */
  constructor(link, onTrouble) {
    this.#link = link;
    this.#onTrouble = onTrouble;
  }

  /** While a request is under way, moves give way to later ones and scrolling adds up. @param {Gesture} gesture */
  add(gesture) {
    const last = this.#waiting.at(-1);
    if (last?.type === 'move' && gesture.type === 'move') {
      Object.assign(last, gesture);
    } else if (last?.type === 'wheel' && gesture.type === 'wheel') {
      last.right = (last.right ?? 0) + (gesture.right ?? 0);
      last.down = (last.down ?? 0) + (gesture.down ?? 0);
    } else if (this.#waiting.push(gesture) === 1) {
      this.#sending = this.#sending.then(() => this.#send());
    }
  }

  /** Resolves once all that was added has been sent. */
  drained() {
    return this.#sending;
  }

  async #send() {
    const all = this.#waiting.splice(0);
    while (all.length) {
      const body = JSON.stringify({ events: all.splice(0, MOST_AT_ONCE) });
      const response = await fetch(this.#link, { method: 'POST', body }).catch(() => undefined);
      if (!response?.ok) {
        // What follows a lost click could land in the wrong field.
        this.#waiting.length = 0;
        return this.#onTrouble(await troubleOf(response));
      }
      this.#onTrouble(undefined);
    }
  }
}
