// What IndexedDB can hold, to and from JSON. The notation is that of Playwright's storageState, with
// further forms (blob, key, box, and the views dv and f16) for what that has none for.

/** A value that no script can copy out of the browser. */
export class Uncopyable extends Error {}

/**
 * @typedef {object} Tally
 * @property {number} size About how many characters the values so far take.
 * @property {(() => Promise<void>)[]} later What fills in the parts that cannot be read at once.
 */

/** @type {Record<string, string>} */
const VIEWS = {
  i8: 'Int8Array',
  ui8: 'Uint8Array',
  ui8c: 'Uint8ClampedArray',
  i16: 'Int16Array',
  ui16: 'Uint16Array',
  i32: 'Int32Array',
  ui32: 'Uint32Array',
  f16: 'Float16Array',
  f32: 'Float32Array',
  f64: 'Float64Array',
  bi64: 'BigInt64Array',
  bui64: 'BigUint64Array',
  dv: 'DataView',
};
/** @type {Record<string, unknown>} */
const CONSTANTS = { undefined, null: null, NaN, Infinity, '-Infinity': -Infinity, '-0': -0 };
const BOXES = ['Boolean', 'Number', 'String', 'BigInt'];
const ERRORS = ['EvalError', 'RangeError', 'ReferenceError', 'SyntaxError', 'TypeError', 'URIError'];
/** @type {Record<string, string>} */
const CONTAINERS = { a: 'Array', s: 'Set', m: 'Map', o: 'Object' };
const AS_ASSIGNED = { enumerable: true, writable: true, configurable: true };
const UNKNOWN = 'a value is in an unknown notation';
const CHUNK = 8192;

const kindOf = (/** @type {unknown} */ value) => Object.prototype.toString.call(value).slice(8, -1);
const global = (/** @type {string} */ name) => /** @type {any} */ (globalThis)[name];
/** Firefox shows a page's objects to this world through wrappers, which hide the content of arrays. */
const bare = (/** @type {any} */ value) => value?.wrappedJSObject ?? value;

/** @param {ArrayBufferLike} buffer @param {number} [offset] @param {number} [length] */
function toBase64(buffer, offset = 0, length = buffer.byteLength) {
  const bytes = bare(new Uint8Array(bare(buffer), offset, length));
  let text = '';
  for (let at = 0; at < length; at += CHUNK) text += String.fromCharCode(...bytes.subarray(at, at + CHUNK));
  return btoa(text);
}

const fromBase64 = (/** @type {string} */ text) => Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0));

/**
 * The fields of a record that hold a key or a value: `name` if JSON can say it, else `nameEncoded`.
 * Stops early, with a result of no use, once the tally passes `most`.
 * @param {string} name
 * @param {unknown} whole
 * @param {Tally} tally
 * @param {number} most
 */
export function encode(name, whole, tally, most) {
  const ids = new Map();
  let plain = true;
  /** @param {number} bytes @param {() => unknown} read */
  const binary = (bytes, read) => ((tally.size += (bytes * 4) / 3) > most ? '' : read());

  /** @param {any} given @returns {unknown} */
  const walk = (given) => {
    const value = bare(given);
    tally.size += typeof value === 'string' ? value.length + 3 : 8;
    if (tally.size > most) return null;
    if (typeof value === 'string' || typeof value === 'boolean') return value;
    if (Number.isFinite(value) && !Object.is(value, -0)) return value;
    if (value === null) return { v: 'null' };
    const kind = kindOf(value);
    if ((kind !== 'Object' && kind !== 'Array') || ids.has(value)) plain = false;
    if (typeof value === 'bigint') return { bi: `${value}` };
    if (typeof value !== 'object') return { v: Object.is(value, -0) ? '-0' : `${value}` };
    if (ids.has(value)) return { ref: ids.get(value) };
    if (!['Object', 'Array', 'Map', 'Set'].includes(kind)) return leaf(kind, value);
    ids.set(value, ids.size + 1);
    if (kind === 'Array') return ['a', ...Array.from(value, (item) => walk(item))];
    if (kind === 'Set') return ['s', ...Array.from(value, (item) => walk(item))];
    if (kind === 'Map') return ['m', ...Array.from(value, ([k, v]) => [walk(k), walk(v)]).flat()];
    return ['o', ...Object.keys(value).flatMap((k) => [walk(k), walk(value[k])])];
  };

  /** @param {string} kind @param {any} value */
  const leaf = (kind, value) => {
    if (kind === 'Date') return { d: value.toJSON() };
    if (kind === 'RegExp') return { r: { p: value.source, f: value.flags } };
    if (kind === 'Error') return { e: { n: value.name, m: walk(value.message), s: walk(`${value.stack}`) } };
    if (kind === 'ArrayBuffer') return { ab: { b: binary(value.byteLength, () => toBase64(value)) } };
    if (BOXES.includes(kind)) return { box: walk(value.valueOf()) };
    const view = Object.keys(VIEWS).find((short) => VIEWS[short] === kind);
    if (view) {
      const { buffer, byteOffset, byteLength } = value;
      return { ta: { b: binary(byteLength, () => toBase64(buffer, byteOffset, byteLength)), k: view } };
    }
    if (kind === 'Blob' || kind === 'File') {
      const blob = { b: '', type: value.type, name: value.name, lastModified: value.lastModified };
      binary(value.size, () => tally.later.push(async () => void (blob.b = toBase64(await value.arrayBuffer()))));
      return { blob };
    }
    if (kind === 'CryptoKey' && value.extractable) {
      const { name: cipher, hash, namedCurve } = value.algorithm;
      const key = { jwk: {}, algorithm: { name: cipher, hash: hash?.name, namedCurve }, usages: [...value.usages] };
      tally.later.push(async () => void (key.jwk = await crypto.subtle.exportKey('jwk', value)));
      return { key };
    }
    throw new Uncopyable(kind);
  };

  const encoded = walk(whole);
  return plain ? { [name]: bare(whole) } : { [`${name}Encoded`]: encoded };
}

/**
 * A container as a tag and its parts, or nothing for any other value. Older versions of Playwright
 * write an object instead, which names its own id.
 * @param {any} node
 * @returns {any[] | undefined}
 */
function asList(node) {
  if (Array.isArray(node)) return node;
  const tag = ['a', 's', 'm', 'o'].find((each) => each in node);
  if (!tag) return undefined;
  const paired = tag === 'm' || tag === 'o';
  return [tag, ...(paired ? node[tag].flatMap((/** @type {any} */ { k, v }) => [k, v]) : node[tag])];
}

/** The reverse of `encode`. @param {string} name @param {any} record */
export async function decode(name, record) {
  const known = new Map();

  /** Never itself a promise or a thenable, as no stored value holds a function. @param {any} node @returns {Promise<any>} */
  const walk = async (node) => {
    if (typeof node !== 'object' || node === null) return node;
    const list = asList(node);
    if (list) return container(list, node.id ?? known.size + 1);
    if ('ref' in node) return known.get(node.ref);
    if ('v' in node) return CONSTANTS[node.v];
    if ('box' in node) return Object(await walk(node.box));
    return leaf(node);
  };

  /** @param {any[]} list @param {number} id */
  const container = async ([tag, ...parts], id) => {
    if (!Object.hasOwn(CONTAINERS, tag)) throw new Error(UNKNOWN);
    const made = new (global(CONTAINERS[tag]))();
    known.set(id, made);
    for (let at = 0; at < parts.length; at++) {
      const part = await walk(parts[at]);
      if (tag === 'a') made.push(part);
      else if (tag === 's') made.add(part);
      else if (tag === 'm') made.set(part, await walk(parts[++at]));
      else Object.defineProperty(made, part, { value: await walk(parts[++at]), ...AS_ASSIGNED });
    }
    return made;
  };

  /** @param {any} node */
  const leaf = (node) => {
    if ('d' in node) return new Date(node.d ?? NaN);
    if ('bi' in node) return BigInt(node.bi);
    if ('r' in node) return new RegExp(node.r.p, node.r.f);
    if ('ab' in node) return fromBase64(node.ab.b).buffer;
    if ('ta' in node) return new (global(VIEWS[node.ta.k]))(fromBase64(node.ta.b).buffer);
    if ('key' in node) return crypto.subtle.importKey('jwk', node.key.jwk, node.key.algorithm, true, node.key.usages);
    if ('e' in node) {
      const { n, m, s } = node.e;
      return Object.assign(new (global(ERRORS.includes(n) ? n : 'Error'))(m), { stack: s });
    }
    if ('blob' in node) {
      const { b, name: file, ...facts } = node.blob;
      return file === undefined ? new Blob([fromBase64(b)], facts) : new File([fromBase64(b)], file, facts);
    }
    throw new Error(UNKNOWN);
  };

  return name in record ? record[name] : walk(record[`${name}Encoded`]);
}
