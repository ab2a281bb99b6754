// The screens that belong to no workspace.
import { matches } from '../lib/format.js';
import { useJson } from '../lib/hooks.js';
import { el, tag, useState } from '../lib/preact.js';
import { badge, card, empty, loaded } from '../parts/basics.js';
import { choices, searchBox } from '../parts/forms.js';
import { icon } from '../parts/icons.js';
import { secretList } from '../parts/secrets.js';
import { heading } from './frame.js';

/** @typedef {{version: string, toolset: string, base_url: string | null, grid_console: string | null}} Server */
/** @typedef {{key: string, description: string, value: string | null, source: string, sensitive?: boolean, set?: boolean}} Setting */

export function Secrets() {
  const catalogue = useJson('admin/secrets');
  return [
    heading({ title: 'Secrets', about: 'What agents can type, and where. Values are never shown.' }),
    loaded(catalogue, secretList),
  ];
}

/** @param {{server: Server}} props */
export function Settings({ server }) {
  const all = useJson('admin/settings');
  const [search, setSearch] = useState('');
  const [scope, setScope] = useState('all');
  const wanted = (/** @type {Setting} */ { key, description, source }) =>
    matches(search, key, description) && (scope === 'all' || source !== 'default');
  return [
    heading({
      title: 'Settings',
      about: `What Bridle ${server.version} was started with. A change needs a restart.`,
      tools: [
        choices('Show', { all: 'All', set: 'Changed' }, scope, setScope),
        searchBox('Filter settings', search, setSearch),
      ],
    }),
    loaded(all, (/** @type {{sections: {name: string, settings: Setting[]}[]}} */ { sections }) => {
      const cards = sections
        .filter(({ settings }) => settings.some(wanted))
        .map(({ name, settings }) => card(name, null, tag('ul.list', settings.filter(wanted).map(setting))));
      return cards.length
        ? cards
        : tag('div.card', empty('search', 'Nothing matches', 'No setting has that in its key or description.'));
    }),
  ];
}

/** @param {Setting} setting */
function setting({ key, description, value, source, sensitive, set }) {
  const shown =
    sensitive && set ? badge('Set, and hidden', 'good') : value ? tag('code', value) : tag('span.quiet', 'Not set');
  return tag(
    'li.setting',
    tag('div', tag('code.strong', key), tag('p.quiet.small', description)),
    tag(
      'div',
      shown,
      source === 'default' ? value && tag('p.quiet.small', 'Default') : tag('p.good.small.wrap', `From ${source}`),
    ),
  );
}

/** @param {{server: Server}} props */
export function Grid({ server: { grid_console: url } }) {
  const advice = ['Browsers run on this machine. Set ', tag('code', 'grid.url'), ' to take them from a Selenium Grid.'];
  return [
    heading({
      title: 'Grid',
      about:
        url &&
        'The Grid’s own console. If it stays blank, set grid.console_url to an address that your browser can reach.',
      tools: url && el('a.button', { href: url, target: '_blank', rel: 'noreferrer' }, icon('open'), 'Open'),
    }),
    tag(
      'div.card',
      url ? el('iframe.framed', { src: url, title: 'The Grid’s console' }) : empty('globe', 'No Grid', advice),
    ),
  ];
}
