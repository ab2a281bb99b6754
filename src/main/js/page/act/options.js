// Finds the options of a list that the page draws itself: an ARIA combobox, listbox or radio group.
import { nameOf } from '../aria/names.js';
import { roleOf } from '../aria/roles.js';
import { checkedOf, isDisabled } from '../aria/states.js';
import { isInside, squeeze } from '../dom.js';
import { isVisible } from '../geometry.js';
import { numberOf, Obstacle } from '../refs/registry.js';
import { quote } from '../snapshot/describe.js';
import { standInFor } from '../snapshot/labels.js';
import { textOf } from '../text.js';
import { treesIn } from '../watch.js';
import { matchOption, noSuchOption } from './fields.js';

const OPTIONS =
  '[role=option], [role=radio], input[type=radio], [role=menuitem], [role=menuitemradio], [role=treeitem]';

/** @param {Document | Element} scope @param {string} selector */
function shownIn(scope, selector) {
  return treesIn(scope)
    .flatMap((tree) => [...tree.querySelectorAll(selector)])
    .filter((each) => isVisible(each) || standInFor(each));
}

/** Options that were showing while the field was closed, and so are another list's. @type {WeakSet<Element>} */
let foreign = new WeakSet();

/** To be called before a field is opened or typed into. @param {Element} field */
export function noteForeignOptions(field) {
  foreign = new WeakSet(field.getAttribute('aria-expanded') === 'true' ? [] : shownIn(document, '[role=option]'));
}

/**
 * Those in the field or in what it says it controls; failing that, those of a pop-up that is open.
 * @param {Element} field
 */
export function optionsOf(field) {
  const ids = `${field.getAttribute('aria-controls') ?? ''} ${field.getAttribute('aria-owns') ?? ''}`
    .split(/\s+/)
    .filter(Boolean);
  const tree = /** @type {Document} */ (field.getRootNode());
  const lists = ids.map((id) => tree.getElementById(id) ?? document.getElementById(id)).filter((list) => !!list);
  const own = [field, ...lists].flatMap((list) => shownIn(list, OPTIONS));
  const searches = !own.length && !lists.length && field.getAttribute('aria-expanded') !== 'false';
  if (!searches || ['listbox', 'radiogroup', 'group'].includes(roleOf(field))) return own;
  return shownIn(document, '[role=option]').filter((option) => !foreign.has(option));
}

/** @param {Element} option */
export function isChosen(option) {
  return option.getAttribute('aria-selected') === 'true' || checkedOf(option, roleOf(option)) === true;
}

/**
 * Whether the text stands next to the field, other than as an option of its list.
 * @param {Element} field
 * @param {string} text
 */
export function showsBeside(field, text) {
  const around = field.parentElement?.parentElement ?? field;
  const timesIn = (/** @type {Element} */ element) => squeeze(textOf(element)).split(text).length - 1;
  const listed = optionsOf(field).filter((option) => isInside(option, around));
  return timesIn(around) > listed.reduce((sum, option) => sum + timesIn(option), 0);
}

const codeOf = (/** @type {Element} */ option) => option.getAttribute('data-value') ?? option.getAttribute('value');

/** @param {Element[]} options @param {string} wanted */
function matchAmong(options, wanted) {
  return matchOption(options, wanted, (each) => nameOf(each), codeOf);
}

/** @param {Element} field @param {string} wanted */
export function findOption(field, wanted) {
  const options = optionsOf(field);
  const option = matchAmong(options, wanted);
  if (!option)
    throw noSuchOption(
      wanted,
      options.map((each) => nameOf(each)),
    );
  if (isDisabled(option)) throw new Obstacle('disabled-option', quote(nameOf(option)));
  const others = options.filter((each) => each !== option).map((each) => nameOf(each));
  return {
    option: numberOf(option),
    label: nameOf(option),
    code: codeOf(option) ?? undefined,
    chosen: isChosen(option),
    others,
  };
}

/**
 * What a list of several must gain and lose to hold just these. As text, they are "a, b".
 * @param {Element} field
 * @param {string[]} values
 */
export function planChoices(field, values) {
  const options = optionsOf(field);
  const listed = values.length === 1 && !matchAmong(options, values[0]);
  const wanted = listed ? values[0].split(',').map(squeeze).filter(Boolean) : values;
  const kept = wanted.map((value) => findOption(field, value).option);
  const surplus = options.filter((option) => isChosen(option) && !kept.includes(numberOf(option)));
  return { wanted, surplus: surplus.map((option) => nameOf(option)) };
}
