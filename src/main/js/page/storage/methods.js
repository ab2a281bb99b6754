// What the server can ask about a document's storage.
import { differences, readArea, writeArea } from './areas.js';
import { databaseNames, deleteDatabase, readDatabase, writeDatabase } from './databases.js';
import { reportStorage, storagePlace } from './reports.js';

const reasonOf = (/** @type {any} */ error) => `${error?.message || error}`.slice(0, 200);

/** @type {Record<string, (args: any) => object | void | Promise<object | void>>} */
export const STORAGE_METHODS = {
  reportStorage,

  /** Reads the databases that are `wanted`, or all but those to `skip`, if this is still a document of that origin. */
  async readStorage({ origin: meant, wanted, skip, local, limits }) {
    if (origin !== meant) return {};
    const names = await databaseNames();
    const databases = [];
    let room = limits.together;
    // One that is being made is not listed yet.
    for (const name of new Set([...(skip ? names.filter((each) => !skip.includes(each)) : []), ...wanted])) {
      const characters = Math.min(room, limits.characters);
      const read = await readDatabase(name, { ...limits, characters }).catch((error) => ({ fault: reasonOf(error) }));
      room -= 'text' in read ? read.text.length : 0;
      databases.push({ name, ...read });
    }
    const items = local ? differences(new Map(), readArea('local')) : undefined;
    return { ...storagePlace(), names, databases, local: items };
  },

  /** Replaces each kind of storage that is given, and tells what the browser refused. */
  async writeStorage({ origin: meant, local, session, databases }) {
    if (origin !== meant) return { faults: [`the browser went to ${origin} instead`] };
    /** @type {string[]} */
    const faults = [];
    /** @param {string} what @param {() => unknown} write */
    const attempt = async (what, write) => {
      try {
        await write();
        return true;
      } catch (error) {
        faults.push(`${what}: ${reasonOf(error)}`);
        return false;
      }
    };
    if (local) await attempt('localStorage', () => writeArea('local', local));
    if (session) await attempt('sessionStorage', () => writeArea('session', session));
    if (databases) {
      const label = (/** @type {string} */ name) => `the database ${JSON.stringify(name)}`;
      const stuck = new Set();
      for (const name of await databaseNames()) {
        if (!(await attempt(label(name), () => deleteDatabase(name)))) stuck.add(name);
      }
      for (const [name, text] of databases) if (!stuck.has(name)) await attempt(label(name), () => writeDatabase(text));
    }
    return { faults };
  },

  /** Unlike a navigation by the driver, this adds nothing to the tab's history. */
  replacePage: ({ url }) => location.replace(url),
  loaded: () =>
    new Promise((resolve) => {
      const done = () => void setTimeout(resolve);
      if (document.readyState === 'complete') done();
      else addEventListener('load', done);
    }),
};
