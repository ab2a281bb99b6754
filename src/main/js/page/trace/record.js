// Notes what an element can be known by, just before an action uses it. The server calls this a trace.
import { labelsOf, nameOf } from '../aria/names.js';
import { roleOf } from '../aria/roles.js';
import { closestOf, isInside, squeeze } from '../dom.js';
import { query } from '../query.js';
import { elementNumbered, knownNumberOf, numberOf } from '../refs/registry.js';
import { FIELDS } from '../snapshot/kinds.js';
import { lastLines } from '../snapshot/look.js';
import { ancestorsOf, captionOf, claimedBy, headingsOver, holdersIn, isHeading } from './context.js';
import { isItem, isRow, ownText, regionOf } from './context.js';
import { hasRole, identityIn, isControl, plainIdentityOf } from './identity.js';
import { isUnique, marksOf, structureOf } from './locators.js';

/** @typedef {import('../snapshot/writer.js').Line} Line */

/** Of a long list of twins, those that are compared with the element. */
const NEAREST_TWINS = 10;
const MOST_KEYS = 6;
const MOST_NEIGHBOURS = 100;
/** Up to this many lines, a search by text takes a few milliseconds. */
const SMALL_PAGE = 2000;
const PRESSED = 'a[href], button, summary, input, select, textarea, [role=button], [role=link], [role=tab]';
const TICKING = /\bago$|^(just )?now$|^\d+(:\d\d)+$/i;
const STATE =
  /^(un|in|not )?(open|closed|new|paid|due|overdue|active|pending|draft|done|failed|read|sent|shipped|approved|rejected|cancell?ed|completed?|in progress)$/i;
const DATE_OR_AMOUNT = /^\d{1,4}([-/.])\d\d?\1\d{1,4}$|^\p{Sc} ?[\d.,]+$|^[\d.,]+ ?\p{Sc}$/u;

/**
 * @param {number} number
 * @param {boolean} toRead What the element says is what is wanted of it, and so is not its name.
 */
export function trace(number, toRead) {
  const given = elementNumbered(number);
  if (!given) return undefined;
  const content = toRead && !FIELDS.has(roleOf(given));
  // A click on a button's icon or words is a click on the button.
  const element = content || given.matches(PRESSED) ? given : (given.parentElement?.closest(PRESSED) ?? given);
  const marks = marksOf(element).filter(({ selector }) => isUnique(selector));
  const path = structureOf(element);
  const structure = path.startsWith('body') || isUnique(path) ? [`css=${path}`] : [];
  const lines = content ? [] : lastLines(numberOf(element));
  const own = knownNumberOf(element);
  const line = lines.find((each) => each.number === own && isControl(each));
  if (content) {
    const locators = [...marks.map((mark) => mark.locator), ...structure];
    return { role: plainIdentityOf(element).role, caption: captionOf(element), content, locators };
  }
  const { role, name } = line ? identityIn(line) : plainIdentityOf(element);
  const region = regionOf(element);
  const { twins, count } = line ? twinsOf(line, lines, region) : plainTwinsOf(element, name, lines);
  const nameless = !!line && role !== 'clickable' && !(name && FIELDS.has(role)) && !nameOf(element, role);
  const isMarkedField = FIELDS.has(role) && marks.some((mark) => !mark.locator.startsWith('css=#'));
  const keys = keysOf(element, twins, name, lines, nameless, isMarkedField);
  const [heading] = headingsOver(element);
  const tied = keys.length ? [] : twins;
  const headingTells = !!heading && tied.every((twin) => !headingsOver(twin).includes(heading));
  const regionTells = tied.every((twin) => regionOf(twin) !== region);
  const named = name && (headingTells || regionTells) ? namedLocators(element, line, lines, name) : [];
  const testId = marks.filter((mark) => mark.locator.startsWith('testid=')).map((mark) => mark.locator);
  const others = marks.slice(testId.length).map((mark) => mark.locator);
  return {
    role,
    name,
    plain: !line,
    item: isItem(element) && (!FIELDS.has(role) || role === 'checkbox' || role === 'radio'),
    keys,
    nameless: nameless && keys.length > 0 && isOnlyNameless(element, role, lines),
    heading: headingTells ? heading : '',
    region,
    among: regionTells ? 0 : count,
    unlike: line ? unlike(line, lines) : [],
    locators: [...testId, ...(tied.length ? [...others, ...named] : [...named, ...others]), ...structure],
  };
}

/** @param {Line} line @param {Line[]} lines @param {string} region */
function twinsOf(line, lines, region) {
  const same = lines.filter((each) => each.head === line.head && isControl(each));
  const at = same.indexOf(line);
  const near = same.slice(Math.max(0, at - NEAREST_TWINS), at + NEAREST_TWINS + 1);
  const elements = near.flatMap((each) => (each === line ? [] : (elementNumbered(each.number) ?? [])));
  // What is in a dialog is never taken for what is not.
  const twins = elements.filter((twin) => (regionOf(twin) === 'dialog') === (region === 'dialog'));
  return { twins, count: same.length - elements.length + twins.length };
}

/** @param {Element} element @param {string} name @param {Line[]} lines */
function plainTwinsOf(element, name, lines) {
  const found = name && lines.length <= SMALL_PAGE ? query({ form: 'text', role: '', value: name }).elements : [];
  const twins = found.filter((each) => !isInside(each, element) && !isInside(element, each));
  return { twins: twins.slice(0, 2 * NEAREST_TWINS), count: twins.length + 1 };
}

/** @param {Element} element @param {Line | undefined} line @param {Line[]} lines @param {string} name */
function namedLocators(element, line, lines, name) {
  if (!line) return lines.length <= SMALL_PAGE ? [`text=${name}`] : [];
  const { role } = identityIn(line);
  const quoted = line.head.slice(role.length);
  const isShared = lines.some((each) => each.head !== line.head && (each.head === name || each.head.endsWith(quoted)));
  if (isShared) return [line.head];
  if (FIELDS.has(role)) return labelsOf(element).length ? [line.head, `label=${name}`] : [line.head];
  return squeeze(element.textContent ?? '') === name ? [line.head, `text=${name}`] : [line.head];
}

/**
 * The texts that tell the element's row or card from the others, the most telling first. None if it is in no such
 * thing, or is itself what the row is known by.
 * @param {Element} element
 * @param {Element[]} twins
 * @param {string} name
 * @param {Line[]} lines
 * @param {boolean} nameless
 * @param {boolean} isMarkedField
 */
function keysOf(element, twins, name, lines, nameless, isMarkedField) {
  const around = ancestorsOf(element).slice(1, -1);
  const row = regionOf(element) === 'dialog' && !twins.length ? undefined : around.slice(0, 8).find(isRow);
  if (!row && (isMarkedField || (!twins.length && !nameless))) return [];
  const wanted = (/** @type {string} */ text, /** @type {Element} */ holder) =>
    /\p{L}|\d{3}/u.test(text) && !TICKING.test(text) && !closestOf(holder, (it) => it.localName === 'button');
  const shared = around.findIndex((at) => twins.some((twin) => isInside(twin, at)));
  const scopes = row ? [row] : around.slice(0, shared < 0 ? 4 : shared);
  const scope = twins.length ? scopes.at(-1) : scopes.find((at) => holdersIn(at, 1, wanted).length);
  const holders = scope ? holdersIn(scope, 12, wanted) : [];
  const isName = (/** @type {Element} */ holder) => isInside(holder, element) || name.includes(ownText(holder));
  if (!holders.length || (!twins.length && !nameless && isName(holders[0]))) return [];
  const telling = holders
    .filter((holder) => !isInside(holder, element) && ownText(holder) !== name)
    .sort((one, other) => rankOf(one) - rankOf(other))
    .filter((holder) => claimedBy([holder], [element, ...twins]).every((it, i) => it === element && i === 0))
    .filter((holder) => claimedBy([holder], [element]).length)
    .slice(0, MOST_KEYS);
  const unique = telling.find((holder) => !twins.length || isShownOnce(ownText(holder), lines));
  // With no one text of its own, it is known by all of them together.
  return telling.map((holder, i) => ({
    text: ownText(holder),
    needed: !unique || holder === unique || (i === 0 && isPassing(unique)),
  }));
}

const rankOf = (/** @type {Element} */ holder) => (isHeading(holder) ? 0 : isPassing(holder) ? 2 : 1);

/** Whether it is a state, a date or an amount, which another row may have tomorrow. @param {Element} holder */
function isPassing(holder) {
  const cell = holder.closest('td');
  const column = cell?.closest('table')?.rows[0]?.cells[cell.cellIndex];
  return (
    STATE.test(ownText(holder)) ||
    DATE_OR_AMOUNT.test(ownText(holder)) ||
    /badge|status|chip|pill/i.test(holder.getAttribute('class') ?? '') ||
    (column?.localName === 'th' && /\b(status|state|priority)\b/i.test(column.textContent ?? ''))
  );
}

/** @param {string} text @param {Line[]} lines */
function isShownOnce(text, lines) {
  let count = 0;
  for (const { head } of lines) {
    const at = head.indexOf(text);
    if (at >= 0 && !/[\p{L}\p{N}]/u.test(head[at + text.length] ?? '') && ++count > 1) return false;
  }
  return true;
}

/** Whether nothing else near it could be taken for it, were its hint to change. @param {Element} element @param {string} role @param {Line[]} lines */
function isOnlyNameless(element, role, lines) {
  const around = ancestorsOf(element).slice(1, 5);
  const scope = around.find(isRow) ?? around.find((at) => squeeze(at.textContent ?? '')) ?? element;
  const at = lines.findIndex((line) => line.number === knownNumberOf(element));
  return lines.slice(Math.max(0, at - 30), at + 30).every((line) => {
    const other = isControl(line) && hasRole(line, role) ? elementNumbered(line.number) : undefined;
    return !other || other === element || !isInside(other, scope) || !!nameOf(other, role);
  });
}

/** The names of the nearest other controls of its role, which are no rewordings of it. @param {Line} line @param {Line[]} lines */
function unlike(line, lines) {
  const { role } = identityIn(line);
  const at = lines.indexOf(line);
  const names = new Set();
  for (let step = 1; step < Math.min(lines.length, SMALL_PAGE) && names.size < MOST_NEIGHBOURS; step++) {
    for (const other of [lines[at - step], lines[at + step]]) {
      if (other && other.head !== line.head && isControl(other) && hasRole(other, role)) names.add(other.head);
    }
  }
  return [...names].map((head) => identityIn({ ...line, head }).name);
}
