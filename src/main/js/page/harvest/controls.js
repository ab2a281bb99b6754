// Lists what a snapshot offers to act on, with CSS selectors in place of refs.
import { roleOf } from '../aria/roles.js';
import { isDisabled } from '../aria/states.js';
import { attributeOf, squeeze, tagOf } from '../dom.js';
import { elementNumbered } from '../refs/registry.js';
import { selectorWriter } from '../selector.js';
import { clickableNames, printedName, shorten } from '../snapshot/describe.js';
import { FIELDS } from '../snapshot/kinds.js';
import { snapshot } from '../snapshot/look.js';
import { textOf } from '../text.js';

const LONGEST_NAME = 160;
const LONGEST_TEXT = 240;
const LONGEST_ADDRESS = 2000;

/** @param {string | null} text @param {number} longest */
const brief = (text, longest) => shorten(squeeze(text ?? ''), longest, longest - 1) || undefined;

/** What a field holds is left out. @param {Element} element @param {string} selector */
function factsOf(element, selector) {
  const role = roleOf(element);
  const isButton = element instanceof HTMLInputElement && role === 'button';
  return {
    tag: tagOf(element).replace(/^\w+:/, ''),
    selector,
    role: role === 'generic' || role === 'none' ? undefined : role,
    name: brief(printedName(element, role) || (clickableNames.get(element) ?? ''), LONGEST_NAME),
    text: FIELDS.has(role) ? undefined : brief(textOf(element, undefined, isButton), LONGEST_TEXT),
    type: element instanceof HTMLInputElement ? element.type : brief(attributeOf(element, 'type'), LONGEST_NAME),
    placeholder: brief(attributeOf(element, 'placeholder'), LONGEST_NAME),
    href: element instanceof HTMLAnchorElement ? brief(element.href, LONGEST_ADDRESS) : undefined,
    disabled: isDisabled(element) || undefined,
  };
}

/** @param {number} most @param {number} longestText */
export function controls(most, longestText) {
  const { lines, frames } = snapshot();
  const selectorOf = selectorWriter();
  const found = [];
  // A page with too many has its main content listed, rather than its menus.
  const offered = lines.filter(([kind]) => kind === 'control');
  if (offered.length > most) offered.sort((one, other) => Number(one[5]) - Number(other[5]));
  for (const [, , , number] of offered) {
    if (found.length === most) break;
    const element = elementNumbered(Number(number));
    const selector = element && selectorOf(element);
    if (element && selector) found.push(factsOf(element, selector));
  }
  const root = document.documentElement;
  return {
    url: location.href,
    name: brief(window.name, LONGEST_NAME),
    title: squeeze(document.title),
    text: (root && brief(textOf(root, undefined, false), longestText)) ?? '',
    controls: found,
    frames,
  };
}
