// Escapes only what a Markdown parser would take for markup: each backslash costs a reader a token.

const INLINE_MARKUP = /\\(?=[!-/:-@[-`{-~]|$)|`|\*+|_+|~+|<(?=[a-z/!?])|&(?=#?\w+;)|\](?=\()/gi;
const BLOCK_MARKUP = /^(?:#{1,6}(?= |$)|[-+*](?= |$)|>|[-=_*|:][-=_*|: ]*$|~~~|\[(?=[ xX]\] |[^\]]+\]:))/;
const WORD_CHARACTER = /[\p{L}\p{N}]/u;

/** @param {string} text */
export function escapeText(text) {
  return text.replace(INLINE_MARKUP, (markup, /** @type {number} */ at) => {
    const before = text.charAt(at - 1);
    const after = text.charAt(at + markup.length);
    const inert =
      (/[*_~]/.test(markup) && before === ' ' && after === ' ') ||
      (markup.startsWith('_') && WORD_CHARACTER.test(before) && WORD_CHARACTER.test(after)) ||
      (markup === '~' && text.indexOf('~') === text.lastIndexOf('~'));
    return inert ? markup : markup.replace(/./g, '\\$&');
  });
}

/**
 * For text between brackets, where a lone bracket would end the link or start another.
 *
 * @param {string} text
 */
export function escapeLabel(text) {
  const escaped = escapeText(text);
  const balanced = !text.includes('](') && !/[[\]]/.test(text.replace(/\[[^[\]]*\]/g, ''));
  return balanced ? escaped : escaped.replace(/\\.|[[\]]/g, (match) => (match.length > 1 ? match : `\\${match}`));
}

/**
 * Keeps a line of page text from opening a heading, list, quotation or rule.
 *
 * @param {string} line
 */
export function escapeLineStart(line) {
  return BLOCK_MARKUP.test(line) ? `\\${line}` : line.replace(/^(\d{1,9})([.)])(?= |$)/, '$1\\$2');
}

/**
 * A run of backticks longer than any in the code.
 *
 * @param {string} code
 * @param {number} least
 */
export function fenceFor(code, least) {
  return '`'.repeat((code.match(/`+/g) ?? []).reduce((length, run) => Math.max(length, run.length + 1), least));
}

/** @param {string} code */
export function codeSpan(code) {
  const fence = fenceFor(code, 1);
  const padding = code.startsWith('`') || code.endsWith('`') ? ' ' : '';
  return fence + padding + code + padding + fence;
}

/**
 * A link's destination: a path on the page's own origin, else the whole URL. Empty for a URL that
 * leads nowhere or that is the content itself.
 *
 * @param {string} reference
 * @param {Element} element The one that holds it.
 */
export function destinationFor(reference, element) {
  if (!URL.canParse(reference, element.baseURI)) return '';
  const url = new URL(reference, element.baseURI);
  if (['javascript:', 'data:', 'blob:'].includes(url.protocol)) return '';
  const page = element.ownerDocument.location;
  const isLocal = url.origin !== 'null' && url.origin === page?.origin && !url.pathname.startsWith('//');
  const text = (isLocal ? url.pathname + url.search + url.hash : url.href).replaceAll(' ', '%20');
  return /[()]/.test(text.replace(/\([^()]*\)/g, '')) ? text.replace(/[()]/g, '\\$&') : text;
}
