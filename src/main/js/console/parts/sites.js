import { count, moment } from '../lib/format.js';
import { el, tag } from '../lib/preact.js';
import { badge, facts, table } from './basics.js';

/** @import { Child } from '../lib/preact.js' */

/** @typedef {{site: string, uri?: string, cookies: number, storage: {local_storage: number, session_storage: number}[]}} Site */
/** @typedef {{name: string, value: string, domain: string, path: string, expiry: number | null, http_only: boolean, secure: boolean, same_site: string | null}} Cookie */
/** @typedef {{origin: string, local_storage: Record<string, string>, session_storage: Record<string, string>}} Stored */

/**
 * @param {Site[]} sites
 * @param {((site: Site) => void) | null} open
 * @param {(site: Site) => Child} [tools]
 */
export function siteList(sites, open, tools) {
  const row = (/** @type {Site} */ each) => {
    const items = each.storage.reduce(
      (sum, { local_storage, session_storage }) => sum + local_storage + session_storage,
      0,
    );
    const name = open
      ? el('button.as-link.strong.wrap', { type: 'button', onClick: () => open(each) }, each.site)
      : tag('span.strong.wrap', each.site);
    return tag(
      'li.entry',
      tag('div.fill', name, tag('p.quiet.small', `${count(each.cookies, 'cookie')} · ${count(items, 'stored item')}`)),
      tools?.(each),
    );
  };
  return tag('ul.list', sites.map(row));
}

/** @param {{cookies: Cookie[], storage: Stored[]}} site */
export function siteDetail({ cookies, storage }) {
  const marks = (/** @type {Cookie} */ { http_only, secure, same_site }) =>
    tag(
      'div.row.flow',
      http_only && badge('HttpOnly'),
      secure && badge('Secure'),
      same_site && badge(`SameSite ${same_site}`),
    );
  /** @type {(title: string, items: Record<string, string>) => Child} */
  const area = (title, items) =>
    Object.keys(items).length > 0 &&
    tag(
      'div.stack.tight',
      tag('p.strong.wrap', title),
      tag('div.code.mono', facts(Object.entries(items).map(([name, value]) => [name, value || '""']))),
    );
  return tag(
    'div.stack',
    cookies.length > 0 &&
      tag(
        'div.card',
        table('Cookies', cookies, [
          ['Cookie', (cookie) => tag('code.strong.nowrap', cookie.name)],
          ['Value', (cookie) => tag('code', cookie.value), 'grow'],
          ['Sent to', (cookie) => cookie.domain + cookie.path, 'nowrap'],
          ['Marks', marks, 'roomy'],
          ['Expires', ({ expiry }) => (expiry ? moment(expiry * 1000) : 'Session'), 'end'],
        ]),
      ),
    storage.map((each) => [
      area(`localStorage of ${each.origin}`, each.local_storage),
      area(`sessionStorage of ${each.origin}`, each.session_storage),
    ]),
  );
}
