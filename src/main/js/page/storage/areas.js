// localStorage and sessionStorage, as lists of names and values.

/** @typedef {'local' | 'session'} Area */
/** @typedef {[string, string | null][]} Items A null value stands for an item that was removed. */

/** Compressed text holds halves of surrogate pairs, which no transport keeps. So they go quoted. */
const QUOTED = '\0';

const pack = (/** @type {string} */ text) =>
  text.isWellFormed() && !text.startsWith(QUOTED) ? text : QUOTED + JSON.stringify(text);
const unpack = (/** @type {string} */ text) => (text.startsWith(QUOTED) ? JSON.parse(text.slice(1)) : text);
const storageOf = (/** @type {Area} */ area) => (area === 'local' ? localStorage : sessionStorage);

/** Empty where the document may have no storage. @param {Area} area @returns {Map<string, string>} */
export function readArea(area) {
  const items = new Map();
  try {
    const storage = storageOf(area);
    for (let i = 0, count = storage.length; i < count; i++) {
      const name = storage.key(i);
      const value = name === null ? null : storage.getItem(name);
      if (value !== null) items.set(name, value);
    }
  } catch {
    // The browser denies it.
  }
  return items;
}

/** @param {Map<string, string>} before @param {Map<string, string>} now @returns {Items} */
export function differences(before, now) {
  /** @type {Items} */
  const items = [];
  for (const [name, value] of now) if (before.get(name) !== value) items.push([pack(name), pack(value)]);
  for (const name of before.keys()) if (!now.has(name)) items.push([pack(name), null]);
  return items;
}

/** Replaces all that the area holds. @param {Area} area @param {[string, string][]} items */
export function writeArea(area, items) {
  const storage = storageOf(area);
  storage.clear();
  for (const [name, value] of items) storage.setItem(unpack(name), unpack(value));
}
