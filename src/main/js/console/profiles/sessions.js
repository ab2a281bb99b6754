import { path } from '../lib/api.js';
import { moment } from '../lib/format.js';
import { useJson, useTicks } from '../lib/hooks.js';
import { tag, useState } from '../lib/preact.js';
import { link } from '../lib/router.js';
import { empty, line, loaded, table } from '../parts/basics.js';
import { choices, searchBox } from '../parts/forms.js';
import { heading } from '../screens/frame.js';
import { API, lasted, MOST, REFRESH_MS, statusBadge } from './common.js';

/** @import { Profile, Session } from './common.js' */

const STATUSES = { '': 'All', starting: 'Starting', ready: 'Ready', closed: 'Closed', error: 'Error' };

/** @param {{profile: Profile}} props */
export function Sessions({ profile }) {
  const [status, setStatus] = useState('');
  const [search, setSearch] = useState('');
  const query = new URLSearchParams({
    browserId: profile.id,
    limit: String(MOST),
    ...(status && { status }),
    ...(search.trim() && { search: search.trim() }),
  });
  const listing = useJson(`${API}/sessions?${query}`, useTicks(REFRESH_MS));
  return [
    heading({
      title: 'Sessions',
      above: [
        ['browser', 'Profiles'],
        [path`browser/${profile.id}`, profile.name],
      ],
    }),
    tag(
      'section.card',
      tag(
        'header',
        tag('div.row', choices('Status', STATUSES, status, setStatus)),
        searchBox('Filter sessions', search, setSearch),
      ),
      loaded(listing, ({ sessions }) => [
        sessionTable(sessions),
        sessions.length === MOST && tag('p.padded.quiet', `These are the newest ${MOST}. Filter to find older ones.`),
      ]),
    ),
  ];
}

/** @param {Session[]} sessions */
export function sessionTable(sessions) {
  if (!sessions.length)
    return empty('clock', 'No sessions', 'An agent opens one by REST, or with its first tool call over MCP.');
  const named = (/** @type {Session} */ { id, browserId, name, sessionKey, currentUrl }) => [
    link(path`browser/${browserId}/sessions/${id}`, { class: 'clip strong' }, name ?? sessionKey),
    currentUrl && line(currentUrl, 'quiet small'),
  ];
  return table('Sessions', sessions, [
    ['Session', named, 'grow'],
    ['Status', ({ status }) => statusBadge(status)],
    ['Events', ({ eventCount }) => eventCount, 'end'],
    ['Started', ({ startedAt }) => moment(startedAt), 'end quiet roomy'],
    ['Lasted', lasted, 'end quiet roomy'],
  ]);
}
