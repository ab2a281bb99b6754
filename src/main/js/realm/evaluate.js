// Runs a caller's script in the page's own realm and turns its result into plain data.
// The page may have replaced built-ins, so this leans on syntax wherever it can.

const DEEPEST = 50;
const MOST_VALUES = 1_000_000;
const MOST_CHARACTERS = 16_000_000;

/** Unlike `instanceof`, this holds for objects of other frames, and names no global. @param {unknown} value */
function kindOf(value) {
  return {}.toString.call(value);
}

/** @param {unknown} value @returns {value is Error} */
function isError(value) {
  return kindOf(value) === '[object Error]' || kindOf(value) === '[object DOMException]';
}

/**
 * @param {any} value
 * @param {object[]} path
 * @param {{ values: number, characters: number }} spent
 * @returns {unknown}
 */
function plain(value, path, spent) {
  if (typeof value === 'string') spent.characters += value.length;
  if (++spent.values > MOST_VALUES || spent.characters > MOST_CHARACTERS) throw spent;
  if (value === undefined || value === null) return null;
  if (typeof value === 'number') return value - value === 0 ? value : `${value}`;
  if (typeof value === 'string' || typeof value === 'boolean') return value;
  if (typeof value === 'function') return `[function ${value.name}]`;
  if (typeof value !== 'object') return value.toString();
  for (let i = 0; i < path.length; i++) if (path[i] === value) return '[circular]';
  if (path.length >= DEEPEST) return '[too deep]';
  if (value.window === value) return '[window]';
  const isNode = typeof value.nodeType === 'number' && typeof value.cloneNode === 'function';
  if (isNode && value.nodeType === 1) {
    const id = value.getAttribute('id');
    return `<${value.localName}${id ? `#${id}` : ''}>`;
  }
  if (isNode) return value.nodeValue ?? value.nodeName;
  if (isError(value) || kindOf(value) === '[object RegExp]') return `${value}`;
  path[path.length] = value;
  const result = members(value, (member) => plain(member, path, spent));
  path.length--;
  return result;
}

/** @param {any} value @param {(member: unknown) => unknown} convert */
function members(value, convert) {
  /** @type {any} */
  let result = { __proto__: null };
  if (kindOf(value) === '[object Map]') {
    for (const [key, member] of value) result[key] = convert(member);
  } else if (value[Symbol.iterator]) {
    result = [];
    for (const member of value) result[result.length] = convert(member);
  } else if (typeof value.toJSON === 'function') {
    result = convert(value.toJSON());
  } else {
    for (const key in value) if (value[key] !== undefined) result[key] = convert(value[key]);
  }
  return result;
}

/**
 * Never rejects, so that a rejection can only mean that the script did not compile.
 * @param {() => Promise<unknown>} script
 */
export async function run(script) {
  const spent = { values: 0, characters: 0 };
  try {
    const first = await script();
    const value = typeof first === 'function' ? await first() : first;
    return { value: plain(value, [], spent), nothing: value === undefined };
  } catch (error) {
    if (error === spent) return { tooLarge: true };
    try {
      return { error: isError(error) ? `${error.name}: ${error.message}` : plain(error, [], spent) };
    } catch {
      return { error: 'something that cannot be shown' };
    }
  }
}
