// What there is to know of one element, as plain data.
import { fieldKindOf } from '../act/fields.js';
import { isChosen } from '../act/options.js';
import { roleOf } from '../aria/roles.js';
import { checkedOf, isDisabled } from '../aria/states.js';
import { attributeOf, closestOf, squeeze, tagOf } from '../dom.js';
import { numberOf } from '../refs/registry.js';
import { printedName, shorten } from '../snapshot/describe.js';
import { textOf } from '../text.js';
import { isSeen } from './where.js';

const LONGEST_TEXT = 200;
const LONGEST_ATTRIBUTE = 500;
/** Those that help to tell elements apart. What a field holds is not among them. */
const ATTRIBUTES = (
  'id class name type role href src title alt placeholder min max step data-testid ' +
  'aria-label aria-valuemin aria-valuemax aria-valuenow aria-expanded aria-pressed'
).split(' ');

/** Its role, or for what has none worth telling, its tag. @param {Element} element */
export function identityOf(element) {
  const role = roleOf(element);
  const shown = element instanceof HTMLMediaElement ? tagOf(element) : role;
  return { number: numberOf(element), role: shown, name: printedName(element, role) };
}

/** @param {Element} element */
export function factsOf(element) {
  const visible = isSeen(element);
  const present = ATTRIBUTES.map((name) => [name, attributeOf(element, name)]).filter(([, value]) => value !== null);
  const control = element instanceof HTMLLabelElement ? (element.control ?? element) : element;
  const link = closestOf(element, (each) => each instanceof HTMLAnchorElement || each instanceof HTMLAreaElement);
  const text = visible ? textOf(element, undefined, false) : tagOf(element) === 'textarea' ? '' : element.textContent;
  return {
    ...identityOf(element),
    tag: tagOf(element),
    text: shorten(squeeze(text ?? ''), LONGEST_TEXT),
    attributes: Object.fromEntries(present.map(([name, value]) => [name, shorten(value ?? '', LONGEST_ATTRIBUTE)])),
    visible,
    enabled: !isDisabled(control),
    checked: (checkedOf(control, roleOf(control)) ?? isChosen(control)) === true,
    field: fieldKindOf(element) || undefined,
    selected: control instanceof HTMLSelectElement ? [...control.selectedOptions].map(({ value }) => value) : undefined,
    link: /** @type {HTMLAnchorElement | null} */ (link)?.href || undefined,
  };
}
