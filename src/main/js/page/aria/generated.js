// The text that CSS puts before and after an element's content.
import { attributeOf } from '../dom.js';
import { runsOn } from './rendering.js';

/** A string, the start of a function, its end, or the slash before the alternative text. */
const CONTENT_TOKEN = /"((?:[^"\\]|\\.)*)"|attr\(([\w-]+)\)|[()/]/gs;

/**
 * @param {Element} element
 * @param {'::before' | '::after'} pseudo
 */
export function generatedTextOf(element, pseudo) {
  const style = getComputedStyle(element, pseudo);
  const content = style.content;
  if (content === 'none' || content === 'normal' || content === '') return '';
  if (style.display === 'none' || style.visibility !== 'visible') return '';

  let text = '';
  let depth = 0;
  let isAlternative = false;
  for (const [token, string, attribute] of content.matchAll(CONTENT_TOKEN)) {
    if (token === '(') depth++;
    else if (token === ')') depth--;
    else if (depth > 0)
      continue; // The strings in url() and counters() are not text.
    else if (token === '/') [text, isAlternative] = ['', true];
    else text += attribute ? (attributeOf(element, attribute) ?? '') : unescapeCss(string ?? '');
  }
  return text && (isAlternative || !runsOn(style.display)) ? ` ${text} ` : text;
}

/**
 * A computed string escapes only quotes, backslashes and control characters.
 *
 * @param {string} string
 */
function unescapeCss(string) {
  return string.replace(/\\(?:[\da-f]{1,6} ?|(.))/gis, (_, literal) => literal ?? ' ');
}
