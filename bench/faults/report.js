// What happened in a run, and which promises were broken.
import { percentile } from '../setup.js';

export const PROMISES = {
  deadline: 'Every call answers by its deadline',
  internal: 'No call meets a fault in Bridle itself',
  lost: 'Nothing acknowledged is lost',
  twice: 'No action runs twice',
  isolation: "No workspace sees another's data",
  recovery: 'Every workspace works again afterwards',
  drain: 'SIGTERM drains calls',
  leak: 'No process, folder, thread or descriptor leaks',
  memory: 'Memory is flat',
  coverage: 'Every kind of fault and of work was tried',
};

export class Report {
  #start = performance.now();
  #tallies = new Map();
  #violations = [];
  #times = [];
  #latest = 0;

  /** The client shares the machine, so its own clock may be late by `slackMs`. */
  constructor(verbose, slackMs) {
    Object.assign(this, { verbose, slackMs });
  }

  log(text) {
    if (this.verbose) console.error(`${((performance.now() - this.#start) / 1000).toFixed(1)} ${text}`);
  }

  count(topic, name) {
    if (!this.#tallies.has(topic)) this.#tallies.set(topic, {});
    const tally = this.#tallies.get(topic);
    tally[name] = (tally[name] ?? 0) + 1;
  }

  counted(topic, name) {
    return this.#tallies.get(topic)?.[name] ?? 0;
  }

  answered(ms, deadlineMs) {
    this.#times.push(ms);
    this.#latest = Math.max(this.#latest, ms - deadlineMs);
  }

  violation(promise, text) {
    this.log(`BROKEN ${promise}: ${text}`);
    this.#violations.push({ promise, text });
  }

  /** Prints the whole, and tells whether every promise held. */
  print(lines) {
    const at = (fraction) => percentile(this.#times, fraction).toFixed(0);
    console.log(
      `${this.#times.length} answers: p50 ${at(0.5)} ms, p99 ${at(0.99)} ms, at most ${this.#latest.toFixed(0)} ms past the deadline`,
    );
    for (const [topic, tally] of this.#tallies) {
      const entries = Object.entries(tally).toSorted();
      console.log(`${topic}: ${entries.map(([name, times]) => `${name} ${times}`).join(', ')}`);
    }
    lines.forEach((line) => console.log(line));
    for (const [promise, words] of Object.entries(PROMISES)) {
      const broken = this.#violations.filter((each) => each.promise === promise);
      console.log(`${broken.length ? `BROKEN (${broken.length})` : 'held'}: ${words}`);
      broken.slice(0, 8).forEach(({ text }) => console.log(`  ${text.slice(0, 400)}`));
    }
    return this.#violations.length === 0;
  }
}
