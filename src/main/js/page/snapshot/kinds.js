// Sorts roles by what a snapshot does with them.

/** Things to act on. Each gets a ref and a line of its own. */
export const CONTROLS = new Set([
  'link',
  'button',
  'checkbox',
  'radio',
  'switch',
  'tab',
  'menuitem',
  'menuitemcheckbox',
  'menuitemradio',
  'option',
  'treeitem',
  'textbox',
  'searchbox',
  'combobox',
  'slider',
  'spinbutton',
]);

/** Controls that hold a value, and take their name from a label. */
export const FIELDS = new Set([
  'checkbox',
  'radio',
  'switch',
  'textbox',
  'searchbox',
  'combobox',
  'slider',
  'spinbutton',
  'listbox',
]);

/** The parts of a page that surround its content. They are folded first. */
export const SURROUNDINGS = new Set(['navigation', 'banner', 'contentinfo', 'complementary']);

export const DIALOGS = new Set(['dialog', 'alertdialog']);

/** Containers that always get a line, and those that get one only if they have a name. */
export const GROUPS = new Set([
  ...SURROUNDINGS,
  ...DIALOGS,
  'listbox',
  'menu',
  'menubar',
  'tablist',
  'tree',
  'radiogroup',
  'search',
]);
export const NAMED_GROUPS = new Set([
  'region',
  'form',
  'group',
  'table',
  'grid',
  'treegrid',
  'tabpanel',
  'toolbar',
  'application',
]);

export const CELLS = new Set(['cell', 'gridcell', 'columnheader', 'rowheader']);

/** The order in which a page that is over budget is shown. */
export const Zone = { FRONT: 0, MAIN: 1, OTHER: 2, SURROUNDINGS: 3 };

const MENU_WORDS = /(^|[\s_-])(nav|navbar|navigation|menu|sidebar|footer|toc|breadcrumbs?)($|[\s_-])/i;
const MENU_LINKS = 10;

/** Whether an element is navigation in all but its markup: named so, and nearly all links. @param {Element} element */
export function looksLikeNavigation(element) {
  if (!element.hasAttributes() || !element.childElementCount) return false;
  if (!MENU_WORDS.test(`${element.getAttribute('id') ?? ''} ${element.getAttribute('class') ?? ''}`)) return false;
  const links = [...element.querySelectorAll('a[href]')];
  if (links.length < MENU_LINKS || element.querySelector('main, [role=main], h1')) return false;
  const letters = (/** @type {Element} */ each) => (each.textContent ?? '').replace(/\s+/g, '').length;
  return links.reduce((sum, link) => sum + letters(link), 0) >= 0.8 * letters(element);
}
