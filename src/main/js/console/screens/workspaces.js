import { api, path } from '../lib/api.js';
import { count, matches, moment } from '../lib/format.js';
import { useRepeated } from '../lib/hooks.js';
import { el, tag, useState } from '../lib/preact.js';
import { link } from '../lib/router.js';
import { badge, empty, line } from '../parts/basics.js';
import { searchBox } from '../parts/forms.js';
import { browserMark } from '../parts/icons.js';
import { heading } from './frame.js';

/**
 * @typedef {object} Workspace
 * @property {string} key
 * @property {string} name
 * @property {string} browser
 * @property {string | null} url
 * @property {string | null} title
 * @property {string} window
 * @property {boolean} live
 * @property {boolean} busy
 * @property {boolean} [recording]
 * @property {boolean} [handoff]
 * @property {boolean} [capture]
 * @property {number | null} started
 * @property {number | null} used
 * @property {string} opened_by
 * @property {string} toolset
 * @property {Record<string, number>} counts
 * @property {number} flows_count
 */

/** The list as the server pushes it. When a stream ends the list is asked for again, which gives a new link or says what is wrong. */
export function useWorkspaces() {
  const [all, setAll] = useState(/** @type {Workspace[] | undefined} */ (undefined));
  const error = useRepeated(async (signal) => {
    const { workspaces, events_url } = await api('GET', 'admin/workspaces');
    setAll(workspaces);
    // The link may name the public address, which need not be the one that this page came from.
    const events = new EventSource(`admin/events${new URL(events_url, location.href).search}`);
    events.onmessage = ({ data }) => setAll(JSON.parse(data).workspaces);
    await new Promise((resolve) => {
      events.onerror = signal.onabort = resolve;
      if (signal.aborted) resolve(null);
    });
    events.close();
  }, []);
  return { all, error };
}

/** @param {Workspace} workspace */
export function stateOf({ live, busy, recording, handoff }) {
  const own = busy ? badge('Working', 'good dot pulse') : live ? badge('Live', 'good dot') : badge('Closed');
  return [recording && badge('Recording', 'bad dot'), handoff ? badge('Handed over', 'warn dot') : own];
}

/** @param {Workspace} workspace */
export function filesIn({ counts }) {
  return Object.values(counts).reduce((sum, each) => sum + each, 0);
}

/** @param {{all: Workspace[]}} props */
export function Workspaces({ all }) {
  const [search, setSearch] = useState('');
  const shown = all.filter((each) => matches(search, each.name, each.title, each.url, each.opened_by));
  const none = all.length
    ? empty('search', 'Nothing matches', 'No workspace has that in its name, title or address.')
    : empty(
        'browser',
        'No workspaces yet',
        'One appears here as soon as an agent or a script opens a page. Connect an MCP client to:',
        tag('pre.code', new URL('mcp', document.baseURI).href),
      );
  return [
    heading({
      title: 'Workspaces',
      about: `${count(all.length, 'workspace')}, ${all.filter((each) => each.live).length} with a browser open`,
      tools: all.length > 0 && searchBox('Filter workspaces', search, setSearch),
    }),
    tag('div.card', shown.length ? tag('ul.list', shown.map(row)) : none),
  ];
}

/** @param {Workspace} workspace */
function row(workspace) {
  const { key, name, browser, live, title, url, opened_by, flows_count, used } = workspace;
  const holds = [opened_by !== 'owner' && opened_by, count(filesIn(workspace), 'file'), count(flows_count, 'flow')];
  return el(
    'li',
    { key },
    link(
      path`workspaces/${key}`,
      { class: 'entry' },
      browserMark(browser, live),
      tag('div.name', line(name, 'strong'), line(holds.filter(Boolean).join(' · '), 'quiet small')),
      tag('div.fill', title && line(title), line(url ?? 'No page', 'quiet small')),
      used && tag('span.quiet.small.nowrap.roomy', moment(used)),
      tag('span.state', stateOf(workspace)),
    ),
  );
}
