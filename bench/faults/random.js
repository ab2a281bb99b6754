// Choices that a seed repeats.
import { createHash } from 'node:crypto';

export class Random {
  #draws = 0;

  constructor(seed) {
    this.seed = seed;
  }

  below(limit) {
    const hash = createHash('sha256').update(`${this.seed} ${this.#draws++}`).digest();
    return Math.floor((hash.readUInt32BE() / 2 ** 32) * limit);
  }

  pick(items) {
    return items[this.below(items.length)];
  }

  /** Deals the items in a new order each time round, so that even a short run meets them all. */
  cycle(items) {
    let left = [];
    return () => {
      if (left.length === 0) left = [...items];
      return left.splice(this.below(left.length), 1)[0];
    };
  }
}
