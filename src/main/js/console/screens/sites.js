import { api, path } from '../lib/api.js';
import { moment } from '../lib/format.js';
import { useJson, useTicks } from '../lib/hooks.js';
import { h, tag, useState } from '../lib/preact.js';
import { button, card, empty, iconButton, line, loaded, table } from '../parts/basics.js';
import { ask, Dialog } from '../parts/dialogs.js';
import { siteDetail, siteList } from '../parts/sites.js';

/** @import { TabProps } from './workspace.js' */

/** An open page stores things, and moves on, with no call. */
const WHILE_LIVE_MS = 3000;

/**
 * @param {TabProps} props
 * @param {string} route
 */
function useKept({ workspace, at, version }, route) {
  const ticks = useTicks(WHILE_LIVE_MS);
  return useJson(`${at}/${route}`, version + (workspace.live ? ticks : ''));
}

/** @param {TabProps} props */
export function SiteData(props) {
  const { at } = props;
  const listing = useKept(props, 'site-data');
  const [shown, setShown] = useState('');
  return loaded(listing, ({ sites, saved_at, automatic }) => {
    if (!sites.length)
      return tag(
        'div.card',
        empty('key', 'No site data', 'Cookies and storage show here once they have been saved for the next browser.'),
      );
    const body = `The next browser will be signed out there. ${automatic ? 'An open one is closed first.' : 'An open one keeps what it has.'}`;
    /** @type {(title: string, verb: string, route: string) => void} */
    const forget = (title, verb, route) =>
      ask({ title, body, verb, danger: true, act: () => api('DELETE', at + route).then(listing.reload) });
    return [
      card(
        automatic ? 'Saved as it changes' : `Saved ${moment(saved_at)}`,
        button('Clear all', () => forget('Clear all site data?', 'Clear', '/site-data'), { look: 'plain' }),
        siteList(
          sites,
          ({ site }) => setShown(site),
          ({ site }) =>
            iconButton('trash', `Forget ${site}`, () => forget(`Forget ${site}?`, 'Forget', path`/site-data/${site}`)),
        ),
      ),
      shown &&
        h(Dialog, {
          title: shown,
          look: 'wide',
          close: () => setShown(''),
          body: h(Site, { route: at + path`/site-data/${shown}` }),
        }),
    ];
  });
}

/** @param {{route: string}} props */
function Site({ route }) {
  return loaded(useJson(route), siteDetail);
}

/** @param {TabProps} props */
export function SiteHistory(props) {
  const listing = useKept(props, 'history');
  const clear = () =>
    ask({
      title: 'Clear the history?',
      body: 'Saving site data finds each site’s storage by this list, so it will miss these until they are visited again.',
      verb: 'Clear',
      danger: true,
      act: () => api('DELETE', `${props.at}/history`).then(listing.reload),
    });
  return loaded(listing, (/** @type {{history: {origin: string, at: number}[]}} */ { history }) =>
    history.length
      ? card(
          'Sites visited',
          button('Clear history', clear, { look: 'plain' }),
          table('History', history, [
            ['Origin', ({ origin }) => line(origin), 'grow'],
            ['Last arrived', ({ at }) => moment(at), 'end quiet'],
          ]),
        )
      : tag('div.card', empty('globe', 'No history', 'The sites that this workspace visits show here.')),
  );
}
