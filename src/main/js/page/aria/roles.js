// Roles per WAI-ARIA 1.2 and HTML-AAM. Controls that those leave without a role get the nearest
// one, since a caller has to be able to name them.
import { attributeOf, closestOf, isHtml, keywordOf, matches, parentOf, tagOf, textContentOf } from '../dom.js';
import { labelledByOf } from './relations.js';

/** @param {string} words */
const setOf = (words) => new Set(words.split(' '));

const ARIA_ROLES = setOf(
  'alert alertdialog application article banner blockquote button caption cell checkbox code ' +
    'columnheader combobox comment complementary contentinfo definition deletion dialog document ' +
    'emphasis feed figure form generic grid gridcell group heading img insertion link list listbox ' +
    'listitem log main mark marquee math menu menubar menuitem menuitemcheckbox menuitemradio meter ' +
    'navigation none note option paragraph progressbar radio radiogroup region row rowgroup rowheader ' +
    'scrollbar search searchbox sectionfooter sectionheader separator slider spinbutton status strong ' +
    'subscript suggestion superscript switch tab table tablist tabpanel term textbox time timer ' +
    'toolbar tooltip tree treegrid treeitem',
);

/** Synonyms, and the publishing and graphics roles as the core role that each extends. */
const ALIASES = byKey({
  none: 'presentation',
  img: 'image doc-cover graphics-symbol',
  list: 'directory',
  link: 'doc-backlink doc-biblioref doc-glossref doc-noteref',
  listitem: 'doc-biblioentry doc-endnote',
  navigation: 'doc-index doc-pagelist doc-toc',
  note: 'doc-footnote doc-notice doc-tip',
  separator: 'doc-pagebreak',
  document: 'graphics-document',
  group: 'graphics-object',
});

const ROLE_BY_TAG = byKey({
  article: 'article',
  blockquote: 'blockquote',
  button: 'button',
  caption: 'caption figcaption',
  code: 'code',
  definition: 'dd',
  deletion: 'del s',
  dialog: 'dialog',
  emphasis: 'em',
  figure: 'figure',
  group: 'address details fieldset hgroup optgroup',
  heading: 'h1 h2 h3 h4 h5 h6',
  iframe: 'frame iframe',
  img: 'svg:image svg:svg',
  insertion: 'ins',
  list: 'dir dl menu ol ul',
  listbox: 'datalist',
  main: 'main',
  mark: 'mark',
  math: 'math:math',
  meter: 'meter',
  navigation: 'nav',
  option: 'option',
  paragraph: 'p',
  progressbar: 'progress',
  search: 'search',
  separator: 'hr',
  status: 'output',
  strong: 'strong',
  subscript: 'sub',
  superscript: 'sup',
  table: 'table',
  term: 'dfn dt',
  textbox: 'textarea',
  time: 'time',
});

const ROLE_BY_INPUT_TYPE = byKey({
  button: 'button file image reset submit',
  checkbox: 'checkbox',
  none: 'hidden',
  radio: 'radio',
  searchbox: 'search',
  slider: 'range',
  spinbutton: 'number',
});

const SUGGESTING_TYPES = setOf('email search tel text url');
const NATIVE_CONTROLS = setOf('button input select textarea');
const SECTIONING_TAGS = setOf('article aside nav section');
const SECTIONING_ROLES = setOf('article complementary navigation region');

const FOCUSABLE =
  ':any-link, :is(button, input, select, textarea):enabled, details > summary:first-of-type, iframe, frame, [tabindex]';
const HAS_GLOBAL_ARIA = (
  'atomic braillelabel brailleroledescription busy controls current describedby description details ' +
  'flowto keyshortcuts label labelledby live owns relevant roledescription'
)
  .split(' ')
  .map((name) => `[aria-${name}]:not([aria-${name}=""])`)
  .join();

/**
 * Inverts a table whose values are lists of words.
 *
 * @param {Record<string, string>} table
 * @returns {Map<string, string>}
 */
function byKey(table) {
  return new Map(Object.entries(table).flatMap(([role, keys]) => keys.split(' ').map((key) => [key, role])));
}

/**
 * The element's role: `generic` when it has none, `none` when it is presentational.
 *
 * @param {Element} element
 * @returns {string}
 */
export function roleOf(element) {
  const explicit = explicitRoleOf(element);
  if (explicit && (explicit !== 'none' || !refusesPresentation(element))) return explicit;
  const tag = tagOf(element);
  if (isEditingHost(element) && !NATIVE_CONTROLS.has(tag)) return 'textbox';
  return ROLE_BY_TAG.get(tag) ?? contextualRoleOf(element, tag);
}

/**
 * Whether the element is the outermost one of a `contenteditable` area or of a document in design mode.
 *
 * @param {Element} element
 */
export function isEditingHost(element) {
  if (attributeOf(element, 'contenteditable') === null) return tagOf(element) === 'body' && isEditable(element);
  const parent = parentOf(element);
  return isEditable(element) && !(parent && tagOf(element) !== 'body' && isEditable(parent));
}

/**
 * @param {Element} element
 * @returns {boolean}
 */
function isEditable(element) {
  return isHtml(element) && Reflect.get(HTMLElement.prototype, 'isContentEditable', element);
}

/** @param {Element} element */
function explicitRoleOf(element) {
  const tokens = keywordOf(element, 'role');
  if (!tokens) return undefined;
  for (const token of tokens.split(/\s+/)) {
    // These two are landmarks only when named; otherwise the next token applies.
    if ((token === 'region' || token === 'form') && !hasAuthorName(element)) continue;
    const role = ARIA_ROLES.has(token) ? token : ALIASES.get(token);
    if (role) return role;
  }
  return undefined;
}

/** @param {Element} element */
function refusesPresentation(element) {
  return matches(element, FOCUSABLE) || matches(element, HAS_GLOBAL_ARIA) || isEditingHost(element);
}

/**
 * Approximates "has a name" without computing one, since names depend on roles.
 *
 * @param {Element} element
 */
function hasAuthorName(element) {
  return (
    keywordOf(element, 'aria-label') !== '' ||
    keywordOf(element, 'title') !== '' ||
    labelledByOf(element).some(
      (label) =>
        label.childElementCount > 0 || /\S/.test(textContentOf(label)) || matches(label, '[aria-label], [alt]'),
    )
  );
}

/**
 * @param {Element} element
 * @param {string} tag
 * @returns {string}
 */
function contextualRoleOf(element, tag) {
  switch (tag) {
    case 'a':
    case 'area':
    case 'svg:a':
      return matches(element, ':any-link') ? 'link' : 'generic';
    case 'input':
      return inputRoleOf(/** @type {HTMLInputElement} */ (element));
    case 'select': {
      const { multiple, size } = /** @type {HTMLSelectElement} */ (element);
      return size > 1 || (multiple && size !== 1) ? 'listbox' : 'combobox';
    }
    case 'summary':
      return matches(element, 'details > summary:first-of-type') ? 'button' : 'generic';
    case 'img':
      return attributeOf(element, 'alt')?.trim() === '' && !refusesPresentation(element) ? 'none' : 'img';
    case 'header':
      return isScoped(element, true) ? 'sectionheader' : 'banner';
    case 'footer':
      return isScoped(element, true) ? 'sectionfooter' : 'contentinfo';
    case 'aside':
      return hasAuthorName(element) || !isScoped(element, false) ? 'complementary' : 'generic';
    case 'section':
      return hasAuthorName(element) ? 'region' : 'generic';
    case 'form':
      return hasAuthorName(element) ? 'form' : 'generic';
    case 'li':
      return listItemRoleOf(element);
    case 'thead':
    case 'tbody':
    case 'tfoot':
    case 'tr':
    case 'td':
    case 'th':
      return tablePartRoleOf(element, tag);
    default:
      return 'generic';
  }
}

/** @param {HTMLInputElement} input */
function inputRoleOf(input) {
  if (input.hasAttribute('list') && SUGGESTING_TYPES.has(input.type) && input.list) return 'combobox';
  if (input.type === 'checkbox' && input.hasAttribute('switch')) return 'switch';
  return ROLE_BY_INPUT_TYPE.get(input.type) ?? 'textbox';
}

/**
 * Whether the element belongs to a section of the page rather than to the page as a whole.
 *
 * @param {Element} element
 * @param {boolean} mainCounts
 */
function isScoped(element, mainCounts) {
  const section = closestOf(parentOf(element), (ancestor) => {
    const role = explicitRoleOf(ancestor);
    const kind = role ?? tagOf(ancestor);
    return (role ? SECTIONING_ROLES : SECTIONING_TAGS).has(kind) || (mainCounts && kind === 'main');
  });
  return section !== null;
}

/** @param {Element} item */
function listItemRoleOf(item) {
  const list = closestOf(parentOf(item), (ancestor) => tagOf(ancestor) !== 'slot');
  if (!list || ROLE_BY_TAG.get(tagOf(list)) !== 'list') return 'listitem';
  const listRole = roleOf(list);
  if (listRole === 'list') return 'listitem';
  return listRole === 'none' && !refusesPresentation(item) ? 'none' : 'generic';
}

/**
 * @param {Element} part
 * @param {string} tag
 */
function tablePartRoleOf(part, tag) {
  const table = part.closest('table') ?? closestOf(part, (ancestor) => tagOf(ancestor) === 'table');
  const tableRole = table ? roleOf(table) : 'generic';
  if (tableRole === 'none') return refusesPresentation(part) ? 'generic' : 'none';
  if (tableRole !== 'table' && tableRole !== 'grid' && tableRole !== 'treegrid') return 'generic';
  if (tag === 'th') return headerRoleOf(part);
  if (tag === 'td') return tableRole === 'table' ? 'cell' : 'gridcell';
  return tag === 'tr' ? 'row' : 'rowgroup';
}

/**
 * Without a `scope`, a header beside data heads its row. Only the nearest and outermost cells are
 * consulted, which keeps a wide row linear.
 *
 * @param {Element} header
 */
function headerRoleOf(header) {
  const scope = keywordOf(header, 'scope');
  if (scope === 'row' || scope === 'rowgroup') return 'rowheader';
  const row = header.parentElement;
  if (scope === 'col' || scope === 'colgroup' || !row || matches(row, 'thead > *')) return 'columnheader';
  const cells = [header.previousElementSibling, header.nextElementSibling, row.firstElementChild, row.lastElementChild];
  return cells.some((cell) => cell && tagOf(cell) === 'td' && cell.hasChildNodes()) ? 'rowheader' : 'columnheader';
}
