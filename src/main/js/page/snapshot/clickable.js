// Gives a line to an element that has no role of its own, but invites a click.
import { hintOf, nameOf } from '../aria/names.js';
import { squeeze } from '../dom.js';
import { boxesOf } from '../geometry.js';
import { numberOf } from '../refs/registry.js';
import { clickableNames, headOf, shorten, stateOf } from './describe.js';

const LONGEST_NAME = 200;
const SHORTENED_NAME = 60;
/** More than this is a part of the page that handles the clicks on what it holds. */
const MOST_LINES = 12;

/**
 * Reads the element's content, and then decides whether it is a thing to click, and by what name.
 * @param {import('./writer.js').Writer} out
 * @param {Element} element
 * @param {boolean} pointer The cursor turns into a hand here.
 * @param {() => void} read
 */
export function offerClickable(out, element, pointer, read) {
  out.flush();
  const start = out.lines.length;
  read();
  out.flush();
  const count = out.lines.length - start;
  if (count > MOST_LINES * (pointer ? 3 : 1) || (count === 0 && !boxesOf(element).length)) return;
  const content = out.lines.slice(start);
  const texts = content.filter((line) => !line.number);
  const holdsControls = texts.length < count;
  // A wrapper adds nothing to the control that it wraps, and an application's root is no button.
  if (
    holdsControls &&
    (!texts.length || content[0].kind === 'group' || (!pointer && element.parentElement === document.body))
  )
    return;

  const [first] = content;
  const leads = first && !first.number && first.head.length <= LONGEST_NAME;
  const text = leads ? first.head : shorten(texts[0]?.head ?? '', SHORTENED_NAME);
  const label = nameOf(element, 'generic');
  const name = squeeze(text.replace(/^\[img ([^\]]*)\]$/, '$1').replaceAll(' \\@', ' @')) || label || hintOf(element);
  clickableNames.set(element, name);
  const line = {
    kind: /** @type {const} */ ('control'),
    head: headOf('clickable', name),
    number: numberOf(element),
    state: stateOf(element, 'button'),
  };
  if (!first) out.add(line.kind, line.head, line.number, line.state);
  else out.lines.splice(start, leads ? 1 : 0, { ...first, ...line });
}
