/** @typedef {number | string} Time epoch milliseconds, or ISO 8601 */

/**
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  return `${number.toLocaleString('en')} ${noun}${number === 1 ? '' : 's'}`;
}

/** @param {number} bytes */
export function size(bytes) {
  const step = Math.min(3, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  const scaled = bytes / 1000 ** step;
  return `${scaled.toFixed(step > 0 && scaled < 10 ? 1 : 0)} ${['B', 'kB', 'MB', 'GB'][step]}`;
}

/** @param {number} ms */
export function duration(ms) {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < 60_000) return `${Number((ms / 1000).toFixed(1))} s`;
  return ms < 3_600_000 ? `${Math.round(ms / 60_000)} min` : `${Number((ms / 3_600_000).toFixed(1))} h`;
}

/**
 * The time of day, after the date unless that is today's.
 *
 * @param {Time} time
 */
export function moment(time) {
  const date = new Date(time);
  const clock = date.toLocaleTimeString(undefined, { hourCycle: 'h23' });
  const today = date.toDateString() === new Date().toDateString();
  return today ? clock : `${date.toLocaleDateString(undefined, { month: 'short', day: 'numeric' })}, ${clock}`;
}

/** @param {unknown} value */
export function plain(value) {
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** @param {string} word */
export function capital(word) {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

/**
 * Whether each word of a search is in one of the texts.
 *
 * @param {string} search
 * @param {...unknown} texts
 */
export function matches(search, ...texts) {
  const all = texts.join(' ').toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => all.includes(word));
}
