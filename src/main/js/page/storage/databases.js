// IndexedDB databases, to and from the JSON of Playwright's storageState.
import { decode, encode, Uncopyable } from './values.js';

/** @typedef {import('./values.js').Tally} Tally */
/** @typedef {{ records: number, characters: number }} Limits */

/** Values are read in growing batches, so that neither many nor large ones hold the page up. */
const LARGEST_BATCH = 128;
const BLOCKED_MS = 2000;

class TooLarge extends Error {}

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.addEventListener('success', () => resolve(request.result));
    request.addEventListener('error', (event) => {
      // Firefox would report it as an error of the page.
      event.preventDefault();
      reject(request.error);
    });
  });
}

/** @param {{ keyPath: string | string[] | null }} owner */
const keyPathOf = ({ keyPath }) =>
  typeof keyPath === 'string' ? { keyPath } : keyPath ? { keyPathArray: Array.from(keyPath) } : {};

export async function databaseNames() {
  try {
    return Array.from(await indexedDB.databases(), ({ name }) => `${name}`);
  } catch (error) {
    if (/** @type {Error} */ (error).name === 'SecurityError') return [];
    throw error;
  }
}

/** @param {IDBObjectStore} store @param {IDBValidKey[]} keys @param {Tally & { lost: number }} tally @param {number} most */
async function readStore(store, keys, tally, most) {
  const records = [];
  for (let at = 0, count = 1; at < keys.length; at += count, count = Math.min(2 * count, LARGEST_BATCH)) {
    const values = await resultOf(store.getAll(IDBKeyRange.lowerBound(keys[at]), count));
    const wrapped = /** @type {any} */ (values).wrappedJSObject ?? values;
    for (let i = 0; i < values.length; i++) {
      try {
        const key = store.keyPath === null ? encode('key', keys[at + i], tally, most) : {};
        records.push({ ...key, ...encode('value', wrapped[i], tally, most) });
      } catch (error) {
        if (!(error instanceof Uncopyable || /^(Range|Internal)Error$/.test(Object(error).name))) throw error;
        tally.lost++;
      }
      if (tally.size > most) throw new TooLarge();
    }
  }
  const indexes = Array.from(store.indexNames, (name) => {
    const index = store.index(name);
    return { name, ...keyPathOf(index), multiEntry: index.multiEntry, unique: index.unique };
  });
  return { name: store.name, autoIncrement: store.autoIncrement, ...keyPathOf(store), indexes, records };
}

/** @param {IDBDatabase} database @param {Limits} limits */
async function readOpen(database, limits) {
  const names = Array.from(database.objectStoreNames);
  /** @type {Tally & { lost: number }} */
  const tally = { size: 0, later: [], lost: 0 };
  const stores = [];
  if (names.length) {
    // One transaction sees one moment, and comes after those that the page has begun.
    const transaction = database.transaction(names);
    const keys = [];
    let left = limits.records;
    for (const name of names) {
      keys.push(await resultOf(transaction.objectStore(name).getAllKeys(null, left + 1)));
      left -= keys[keys.length - 1].length;
      if (left < 0) throw new TooLarge();
    }
    for (const [i, name] of names.entries()) {
      stores.push(await readStore(transaction.objectStore(name), keys[i], tally, limits.characters));
    }
  }
  for (const fill of tally.later) await fill();
  const text = JSON.stringify({ name: database.name, version: database.version, stores });
  if (text.length > limits.characters) throw new TooLarge();
  return { text, lost: tally.lost };
}

/**
 * Gives its `text` and how many records were `lost`, or that it is `tooLarge`, or nothing if it is gone.
 * @param {string} name
 * @param {Limits} limits
 */
export async function readDatabase(name, limits) {
  const request = indexedDB.open(name);
  // Opening one that has just been deleted would make it anew.
  request.addEventListener('upgradeneeded', () => request.transaction?.abort());
  const database = await resultOf(request).catch((error) => {
    if (error?.name !== 'AbortError') throw error;
  });
  if (!database) return {};
  database.addEventListener('versionchange', () => database.close());
  try {
    return await readOpen(database, limits);
  } catch (error) {
    if (error instanceof TooLarge) return { tooLarge: true };
    throw error;
  } finally {
    database.close();
  }
}

/** @param {string} name */
export function deleteDatabase(name) {
  const request = indexedDB.deleteDatabase(name);
  const blocked = new Promise((_, reject) => {
    const giveUp = () => reject(new Error('an open page is using it'));
    request.addEventListener('blocked', () => setTimeout(giveUp, BLOCKED_MS));
  });
  return Promise.race([resultOf(request), blocked]);
}

/** Makes a database that does not exist: all of it, or none. @param {string} text */
export async function writeDatabase(text) {
  const { name, version, stores } = JSON.parse(text);
  for (const store of stores) {
    store.rows = [];
    for (const record of store.records ?? [])
      store.rows.push([await decode('value', record), await decode('key', record)]);
  }
  const request = indexedDB.open(name, version);
  /** @type {unknown} */
  let fault;
  request.addEventListener('upgradeneeded', () => {
    try {
      for (const store of stores) fill(request.result, store);
    } catch (error) {
      fault = error;
      request.transaction?.abort();
    }
  });
  const database = await resultOf(request).catch((error) => Promise.reject(fault ?? error));
  database.close();
}

/** @param {IDBDatabase} database @param {any} saved */
function fill(database, { name, autoIncrement, keyPath, keyPathArray, indexes, rows }) {
  const store = database.createObjectStore(name, { autoIncrement, keyPath: keyPathArray ?? keyPath });
  for (const index of indexes ?? []) {
    const { unique, multiEntry } = index;
    store.createIndex(index.name, index.keyPathArray ?? index.keyPath, { unique, multiEntry });
  }
  for (const [value, key] of rows) store.put(value, store.keyPath === null ? key : undefined);
}
