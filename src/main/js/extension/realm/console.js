// A value as a console would show it, in a line. It calls no getter of the page's.

const MOST_MEMBERS = 20;
const LONGEST = 1_000_000;

/** @param {any} value @param {number} depth @returns {string} */
function describe(value, depth) {
  if (typeof value === 'string') return depth ? `"${value}"` : value;
  if (typeof value === 'function') return `function ${value.name}`;
  if (typeof value !== 'object' || value === null || value instanceof Error) return String(value);
  if (value instanceof Element) return `<${value.localName}>`;
  const isList = Array.isArray(value);
  if (depth > 1) return isList ? '[…]' : '{…}';
  const keys = Object.keys(value);
  const members = keys.slice(0, MOST_MEMBERS).map((key) => {
    const shown = describe(Object.getOwnPropertyDescriptor(value, key)?.value, depth + 1);
    return isList ? shown : `${key}: ${shown}`;
  });
  const text = members.join(', ') + (keys.length > MOST_MEMBERS ? ', …' : '');
  return isList ? `[${text}]` : `{${text}}`;
}

/** @param {unknown} value */
export function show(value) {
  try {
    const text = describe(value, 0);
    // A cut could leave a part of a secret, which the server would no longer know for one.
    return text.length > LONGEST ? `[${text.length} characters]` : text;
  } catch {
    return '[object]';
  }
}
