// Finds the options of a list that the page draws itself: an ARIA combobox, listbox or radio group.
import { nameOf } from '../aria/names.js';
import { roleOf } from '../aria/roles.js';
import { checkedOf } from '../aria/states.js';
import { squeeze } from '../dom.js';
import { isVisible } from '../geometry.js';
import { numberOf } from '../refs/registry.js';
import { standInFor } from '../snapshot/walk.js';
import { textOf } from '../text.js';
import { treesIn } from '../watch.js';
import { matchOption, noSuchOption } from './fields.js';

const OPTIONS = '[role=option], [role=radio], input[type=radio], [role=menuitem], [role=menuitemradio], [role=treeitem]';

/** @param {Document | Element} scope @param {string} selector */
function shownIn(scope, selector) {
  return treesIn(scope).flatMap((tree) => [...tree.querySelectorAll(selector)]).filter((each) => isVisible(each) || standInFor(each));
}

/** Those in the field or in what it says it controls; failing that, those of a pop-up that is open. @param {Element} field */
export function optionsOf(field) {
  const ids = `${field.getAttribute('aria-controls') ?? ''} ${field.getAttribute('aria-owns') ?? ''}`.split(/\s+/).filter(Boolean);
  const tree = /** @type {Document} */ (field.getRootNode());
  const lists = ids.map((id) => tree.getElementById(id) ?? document.getElementById(id)).filter((list) => !!list);
  const own = [field, ...lists].flatMap((list) => shownIn(list, OPTIONS));
  const searches = !own.length && !lists.length && field.getAttribute('aria-expanded') !== 'false';
  return searches && !['listbox', 'radiogroup'].includes(roleOf(field)) ? shownIn(document, '[role=option]') : own;
}

/** @param {Element} option */
export function isChosen(option) {
  return option.getAttribute('aria-selected') === 'true' || checkedOf(option, roleOf(option)) === true;
}

/** Whether the list has closed and the text now stands next to the field. @param {Element} field @param {string} text */
export function showsBeside(field, text) {
  const around = field.parentElement?.parentElement ?? field;
  return !optionsOf(field).length && squeeze(textOf(around)).includes(text);
}

/** @param {Element} field @param {string} wanted */
export function findOption(field, wanted) {
  const options = optionsOf(field);
  const option = matchOption(options, wanted, (each) => nameOf(each), (each) => each.getAttribute('data-value') ?? each.getAttribute('value'));
  if (!option) throw noSuchOption(wanted, options.map((each) => nameOf(each)));
  return { option: numberOf(option), label: nameOf(option), chosen: isChosen(option) };
}
