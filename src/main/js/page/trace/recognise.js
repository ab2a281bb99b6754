// Lists the elements that might be the one of a trace, with what is known of each. The server judges them.
import { nameOf } from '../aria/names.js';
import { isInside } from '../dom.js';
import { isVisible } from '../geometry.js';
import { query } from '../query.js';
import { elementNumbered, numberOf } from '../refs/registry.js';
import { currentLines, visibleFrames } from '../snapshot/look.js';
import { captionOf, claimedBy, headingsOver, headsAnotherPart, holdersIn } from './context.js';
import { ancestorsOf, isSameText, regionOf } from './context.js';
import { hasRole, identityIn, isControl, plainIdentityOf } from './identity.js';
import { marksOf, structureOf } from './locators.js';

/**
 * @typedef {object} Wanted
 * @property {string} role
 * @property {string} name
 * @property {boolean} plain
 * @property {string[]} within
 * @property {string} heading
 * @property {string} caption
 * @property {import('../query.js').Locator[]} locators
 * @typedef {{ element: Element, role: string, name: string }} Candidate
 */

const MOST_CANDIDATES = 300;
const MOST_HOLDERS = 50;

/** @param {Wanted} wanted */
export function recognise(wanted) {
  const first = wanted.plain ? exactly(wanted.locators[0]) : [];
  const pool = wanted.plain ? plainOnes(wanted, first) : controls(wanted.role);
  const inContext = wanted.within.reduce(within, pool);
  const isNamesake = (/** @type {Candidate} */ { name }) => isSameText(name, wanted.name);
  const listed = [...inContext.filter(isNamesake), ...inContext.filter((it) => !isNamesake(it))];
  const describe = (/** @type {Candidate} */ { element, role, name }, /** @type {number} */ i) => {
    const headings = headingsOver(element);
    const displaced = !!wanted.heading && !headings.some((text) => isSameText(text, wanted.heading));
    return {
      number: numberOf(element),
      role,
      name,
      nameless: !wanted.plain && !nameOf(element, role),
      marks: marksOf(element).map((mark) => mark.locator),
      structure: i < MOST_HOLDERS ? `css=${structureOf(element)}` : '',
      first: first.includes(element),
      headings,
      displaced: displaced && headsAnotherPart(wanted.heading, element),
      region: regionOf(element),
      caption: wanted.caption ? captionOf(element) : '',
    };
  };
  return {
    candidates: listed.slice(0, MOST_CANDIDATES).map(describe),

    frames: visibleFrames(),
  };
}

/** @param {string} role @returns {Candidate[]} */
function controls(role) {
  return currentLines().flatMap((line) => {
    const element = isControl(line) && hasRole(line, role) ? elementNumbered(line.number) : undefined;
    return element ? [{ element, ...identityIn(line) }] : [];
  });
}

/** A part of a text or of a test id is no match here. @param {import('../query.js').Locator | undefined} locator */
function exactly(locator) {
  const found = locator && query(locator);
  return found && !found.partial ? found.elements : [];
}

/** @param {Wanted} wanted @param {Element[]} first @returns {Candidate[]} */
function plainOnes({ role, name, caption, locators }, first) {
  const texts = name ? exactly({ form: 'text', role: '', value: name }).filter(isVisible) : [];
  const labels = caption
    ? holdersIn(document.documentElement, MOST_HOLDERS, (text) => isSameText(text.replace(/\s*:$/, ''), caption))
    : [];
  const values = labels
    .flatMap((label) => ancestorsOf(label).slice(0, 4))
    .flatMap((at) => (at.childElementCount < 50 ? [...at.querySelectorAll('*')].slice(0, 200) : []))
    .filter((each) => isSameText(captionOf(each), caption) && isVisible(each));
  const around = texts.flatMap((each) => ancestorsOf(each).slice(0, 4));
  const others = [...new Set([...locators.slice(1).flatMap(exactly), ...around, ...values])].filter((each) => {
    const identity = plainIdentityOf(each);
    return identity.role === role && (!name || isSameText(identity.name, name));
  });
  // A wrapper is not a second candidate.
  const inner = others.filter(
    (each) => ![...first, ...others.slice(0, MOST_HOLDERS)].some((it) => it !== each && isInside(it, each)),
  );
  return [...new Set([...first, ...inner])].map((element) => ({ element, ...plainIdentityOf(element) }));
}

/** @param {Candidate[]} pool @param {string} text */
function within(pool, text) {
  const holders = holdersIn(document.documentElement, MOST_HOLDERS, (own) => isSameText(own, text));
  const claimed = new Set(
    [...Map.groupBy(pool, ({ name }) => name).values()].flatMap((twins) =>
      claimedBy(
        holders,
        twins.map(({ element }) => element),
      ),
    ),
  );
  return pool.filter(({ element }) => claimed.has(element));
}
