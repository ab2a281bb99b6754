// The page script does not know the server's secrets, yet it shortens and searches text that may hold one.
// A server that has any asks to hear what was cut and what was compared, and can then mask the half of a
// secret that a cut left, or have a search made again with the secrets in this page's text set aside.

const MASK = '•••';
const MOST_CUTS = 2000;
/** How much is kept of what a cut left out. */
const REACH = 8192;

let discreet = false;
/** Parts of this page's own text that the server has recognised. @type {string[]} */
let veiled = [];
/** @type {Set<string>} */
const compared = new Set();
/** By the shortened text. `ending` reads the same however that is quoted. @type {Map<string, { ending: string, wholes: Set<string> }>} */
const cuts = new Map();

/** @param {{ discreet?: boolean, veiled?: string[] }} args */
export function beginDiscretion(args) {
  discreet = !!args.discreet;
  veiled = args.veiled ?? [];
  compared.clear();
}

/** The start of a text, with an ellipsis. @param {string} whole @param {string} start */
export function cutTo(whole, start) {
  const short = `${start}…`;
  if (!discreet) return short;
  const entry = cuts.get(short) ?? { ending: /[ !#-?A-[\]-\ud7ff]{0,24}$/.exec(short)?.[0] ?? '', wholes: new Set() };
  for (const each of [...(cuts.get(whole)?.wholes ?? [whole])]) entry.wholes.add(each.slice(0, start.length + REACH));
  if (entry.wholes.size > 8) entry.wholes = new Set([...entry.wholes].slice(-8));
  cuts.delete(short);
  cuts.set(short, entry);
  if (cuts.size > MOST_CUTS) cuts.delete(cuts.keys().next().value ?? '');
  return short;
}

/** Whether the text holds the part, in any letter case. @param {string} text @param {string} part */
export function holds(text, part) {
  const found = veil(text).toLowerCase().includes(veil(part).toLowerCase());
  if (found && discreet) compared.add(text);
  return found;
}

/**
 * Whether a text passes a test against another. A pattern can tell as much by failing as by passing, so the server
 * hears of every text that a `revealing` test was put to.
 * @param {string} text
 * @param {string} wanted
 * @param {(text: string, wanted: string) => boolean} test
 * @param {boolean} revealing
 */
export function passesDiscreetly(text, wanted, test, revealing) {
  const passes = test(veil(text), veil(wanted));
  if (discreet && (passes || revealing)) compared.add(text);
  return passes;
}

/** @param {string} text */
function veil(text) {
  return veiled.reduce((result, each) => result.replaceAll(each, MASK), text);
}

/**
 * Whether a selector could spell out a secret, as `[value^=a]` can. What it would find is no part of the answer.
 * @param {'css' | 'xpath'} form
 * @param {string} selector
 * @param {() => Element[]} elements
 */
export function probesSecret(form, selector, elements) {
  const partial =
    form === 'css'
      ? /[\^$*~|/]\s*=/
      : /contains|starts-with|substring|translate|-length|floor|ceiling|round|[<>]|\bmod\b/;
  if (!discreet || !partial.test(selector)) return false;
  const named = (/** @type {string} */ name) =>
    /\\|@\s*\*|attribute|\.\./.test(selector) || selector.toLowerCase().includes(name);
  const readsText =
    form === 'xpath' &&
    partial.test(selector.replace(/(contains|starts-with)\(\s*@[\w-]+\s*,\s*('[^']*'|"[^"]*")\s*\)/g, ''));
  for (const element of elements()) {
    for (const name of Element.prototype.getAttributeNames.call(element)) {
      if (named(name.toLowerCase())) compared.add(Element.prototype.getAttribute.call(element, name) ?? '');
    }
  }
  if (readsText) compared.add(document.documentElement?.textContent ?? '');
  return veiled.length > 0;
}

/** An answer as JSON, with what a discreet server needs to know of it. @param {object} answer */
export function withDisclosure(answer) {
  const json = JSON.stringify(answer);
  if (!discreet) return json;
  const shown = json.includes('…') ? [...cuts].filter(([, { ending }]) => json.includes(ending)) : [];
  if (!shown.length && !compared.size) return json;
  return JSON.stringify({
    ...answer,
    compared: [...compared],
    cuts: shown.flatMap(([short, { wholes }]) => [...wholes].map((whole) => [short.length - 1, whole])),
  });
}
