import { api, path } from '../lib/api.js';
import { count, matches } from '../lib/format.js';
import { useJson, useTask, useTicks } from '../lib/hooks.js';
import { el, h, tag, useState } from '../lib/preact.js';
import { go, link } from '../lib/router.js';
import { button, card, empty, facts, iconButton, line, loaded, problem } from '../parts/basics.js';
import { ask, toast } from '../parts/dialogs.js';
import { searchBox } from '../parts/forms.js';
import { browserMark } from '../parts/icons.js';
import { heading } from '../screens/frame.js';
import { API, figures, MOST, REFRESH_MS, statusBadge } from './common.js';
import { described, editProfile } from './form.js';
import { SessionScreen } from './session.js';
import { Sessions, sessionTable } from './sessions.js';

/** @import { Server } from '../screens/server.js' */
/** @import { Profile, Session } from './common.js' */

const LATEST = 5;

/**
 * Every screen under `dashboard/browser`.
 *
 * @param {{server: Server, rest: string[]}} props
 */
export function Profiles({ server, rest: [id, ...rest] }) {
  return id ? h(OfProfile, { key: id, server, id, rest }) : h(Landing, {});
}

function Landing() {
  const ticks = useTicks(REFRESH_MS);
  const listing = useJson(`${API}/browsers`, ticks);
  /** @type {Session[] | undefined} */
  const live = useJson(`${API}/sessions?status=ready&limit=${MOST}`, ticks).data?.sessions;
  const [search, setSearch] = useState('');
  const create = button('Create browser', () => editProfile(null), { look: 'primary', icon: 'plus' });
  const row = (/** @type {Profile} */ { id, key, name, description, status }) => {
    const running = live?.filter((session) => session.browserId === id).length ?? 0;
    return el(
      'li',
      { key: id },
      link(
        path`browser/${id}`,
        { class: 'entry' },
        browserMark(null, running > 0),
        tag('div.name', line(name, 'strong'), line(key, 'quiet small')),
        tag('div.fill', description && line(description, 'quiet')),
        running > 0 && tag('span.quiet.small.nowrap', count(running, 'live session')),
        tag('span.state', statusBadge(status)),
      ),
    );
  };
  return [
    heading({
      title: 'Browser profiles',
      about: 'Stored defaults from which agents open short-lived sessions.',
      tools: listing.data?.browsers.length > 0 && [searchBox('Filter profiles', search, setSearch), create],
    }),
    loaded(listing, (/** @type {{browsers: Profile[]}} */ { browsers }) => {
      if (!browsers.length)
        return tag(
          'div.card',
          empty(
            'browser',
            'No profiles yet',
            'Each profile has its own limits, allowed hosts and MCP address.',
            create,
          ),
        );
      const having = (/** @type {string} */ status) => browsers.filter((each) => each.status === status).length;
      const shown = browsers.filter((each) => matches(search, each.name, each.key, each.description));
      return [
        figures([
          ['Active', having('active')],
          ['Disabled', having('disabled')],
          ['Live sessions', live?.length ?? '…'],
        ]),
        tag(
          'div.card',
          shown.length
            ? tag('ul.list', shown.map(row))
            : empty('search', 'Nothing matches', 'No profile has that in its name, key or description.'),
        ),
      ];
    }),
  ];
}

/** @param {{server: Server, id: string, rest: string[]}} props */
function OfProfile({ server, id, rest: [part, session] }) {
  const found = useJson(API + path`/browsers/${id}`);
  return loaded(found, ({ browser: profile }) => {
    if (part !== 'sessions') return h(Overview, { server, profile, changed: found.reload });
    return session ? h(SessionScreen, { key: session, profile, id: session }) : h(Sessions, { profile });
  });
}

/** @param {{server: Server, profile: Profile, changed: () => void}} props */
function Overview({ server, profile, changed }) {
  const listing = useJson(API + path`/sessions?browserId=${profile.id}&limit=${MOST}`, useTicks(REFRESH_MS));
  const remove = () =>
    ask({
      title: `Delete ${profile.name}?`,
      body: 'Its MCP addresses stop working. Its session records must be deleted first.',
      verb: 'Delete',
      danger: true,
      act: () => api('DELETE', API + path`/browsers/${profile.id}`).then(() => go('browser')),
    });
  const mcp = server.base_url ? `${server.base_url}/` : document.baseURI;
  const root = mcp + path`api/client/v1/browser/${profile.key}/mcp`;
  return [
    heading({
      title: profile.name,
      above: [['browser', 'Profiles']],
      state: statusBadge(profile.status),
      about: profile.description,
      tools: [iconButton('trash', 'Delete profile', remove), button('Edit', () => editProfile(profile, changed))],
    }),
    loaded(listing, (/** @type {{sessions: Session[]}} */ { sessions }) => [
      figures([
        [sessions.length < MOST ? 'Sessions' : 'Latest sessions', sessions.length],
        ['Live', sessions.filter((each) => !each.endedAt).length],
        ['Failed', sessions.filter((each) => each.status === 'error').length],
        ['Events', sessions.reduce((sum, each) => sum + each.eventCount, 0)],
      ]),
      card(
        'Latest sessions',
        link(path`browser/${profile.id}/sessions`, { class: 'button' }, 'All sessions'),
        sessionTable(sessions.slice(0, LATEST)),
      ),
    ]),
    tag(
      'div.columns',
      card('Configuration', null, tag('div.padded', facts([['Id', tag('code', profile.id)], ...described(profile)]))),
      card(
        'MCP',
        tag('p.quiet.small', 'Send the token as a Bearer header.'),
        tag('div.padded.stack', [
          h(Copyable, { label: 'Streamable HTTP', url: root }),
          h(Copyable, { label: 'SSE', url: `${root}/sse` }),
          h(Copyable, { label: 'SSE messages', url: `${root}/message` }),
        ]),
      ),
    ),
  ];
}

/** @param {{label: string, url: string}} props */
function Copyable({ label, url }) {
  const task = useTask();
  const copy = () => task.run(() => navigator.clipboard.writeText(url).then(() => toast('Copied.')));
  return tag(
    'div.stack.tight',
    tag('p.quiet.small', label),
    tag(
      'div.row',
      tag('code.code.fill', url),
      navigator.clipboard && iconButton('copy', `Copy the ${label} address`, copy),
    ),
    problem(task.error),
  );
}
