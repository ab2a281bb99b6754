// What the screens have in common.
import { el, h, tag, useEffect } from '../lib/preact.js';
import { link } from '../lib/router.js';
import { badge, empty } from '../parts/basics.js';

/** @import { Child } from '../lib/preact.js' */

/** @typedef {{title: string, about?: Child, tools?: Child, mark?: Child, state?: Child, above?: [screen: string, title: string][]}} Head */

/**
 * A screen's title, which is also the tab's.
 *
 * @param {Head} head
 */
export function heading(head) {
  return h(Heading, head);
}

/** @param {Head} props */
function Heading({ title, about, tools, mark, state, above }) {
  useEffect(() => void (document.title = `${title} · Bridle`), [title]);
  return [
    above &&
      el(
        'nav.crumbs',
        { 'aria-label': 'Breadcrumb' },
        above.map(([screen, text]) => link(screen, null, text)),
        title,
      ),
    tag(
      'div.heading',
      mark,
      tag('div.fill', tag('div.row.flow', tag('h1', title), state), about && tag('div.quiet', about)),
      tools && tag('div.row.flow', tools),
    ),
  ];
}

/**
 * @param {string} label
 * @param {{screen: string, title: string, current: boolean, count?: number}[]} all
 */
export function tabs(label, all) {
  const links = all.map(({ screen, title, current, count }) =>
    link(
      screen,
      { key: screen, 'aria-current': current ? 'page' : null, ref: current ? reveal : null },
      title,
      count ? badge(count) : null,
    ),
  );
  return el('nav.tabs', { 'aria-label': label }, links);
}

/** @param {HTMLElement | null} tab the current one, which on a phone may lie beyond the edge */
function reveal(tab) {
  tab?.parentElement?.scrollTo(tab.offsetLeft + tab.offsetWidth / 2 - innerWidth / 2, 0);
}

export function brand() {
  return [el('img', { src: 'console/icon.svg', alt: '', width: 26, height: 26 }), 'Bridle'];
}

/**
 * @param {string} title
 * @param {string} advice
 */
export function missing(title, advice) {
  return [
    heading({ title: 'Not found' }),
    tag('div.card', empty('search', title, advice, link('', { class: 'button' }, 'All workspaces'))),
  ];
}
