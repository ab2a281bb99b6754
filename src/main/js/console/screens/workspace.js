import { api, path } from '../lib/api.js';
import { capital, moment } from '../lib/format.js';
import { h, tag } from '../lib/preact.js';
import { button, line } from '../parts/basics.js';
import { ask, toast } from '../parts/dialogs.js';
import { browserMark } from '../parts/icons.js';
import { Files } from './files.js';
import { Flows } from './flows.js';
import { heading, missing, tabs } from './frame.js';
import { Live } from './live.js';
import { SiteData, SiteHistory } from './sites.js';
import { Timeline } from './timeline.js';
import { ConsoleLog, Network } from './traffic.js';
import { filesIn, stateOf } from './workspaces.js';

/** @import { Child } from '../lib/preact.js' */
/** @import { Workspace } from './workspaces.js' */

/**
 * @typedef {object} TabProps
 * @property {Workspace} workspace
 * @property {string} at the path of its routes, such as `admin/workspaces/shop`
 * @property {string} version changes whenever the workspace may have, to reload by
 * @property {string[]} rest the segments of the address after the tab's own
 */

/** @type {{name: string, title: string, view: (props: TabProps) => Child, count?: (workspace: Workspace) => number}[]} */
const TABS = [
  { name: 'timeline', title: 'Timeline', view: Timeline },
  { name: 'live', title: 'Live', view: Live },
  { name: 'files', title: 'Files', view: Files, count: filesIn },
  { name: 'flows', title: 'Flows', view: Flows, count: (workspace) => workspace.flows_count },
  { name: 'site-data', title: 'Site data', view: SiteData },
  { name: 'history', title: 'History', view: SiteHistory },
  { name: 'console', title: 'Console', view: ConsoleLog },
  { name: 'network', title: 'Network', view: Network },
];

/** @param {{workspace: Workspace | undefined, rest: string[]}} props */
export function WorkspaceScreen({ workspace, rest: [name = TABS[0].name, ...rest] }) {
  const tab = TABS.find((each) => each.name === name);
  if (!workspace || !tab) return missing('No such workspace', 'It may have expired, or been forgotten.');
  const { key, browser, live, title, url, window, started, opened_by, used, busy, counts, flows_count } = workspace;
  const at = path`admin/workspaces/${key}`;
  const about = [
    capital(browser),
    window.replace('x', ' × '),
    started && `open since ${moment(started)}`,
    opened_by !== 'owner' && opened_by,
  ];
  return [
    heading({
      title: workspace.name,
      above: [['', 'Workspaces']],
      mark: browserMark(browser, live),
      state: stateOf(workspace),
      about: about.filter(Boolean).join(' · '),
      tools: button('End', () => askToEnd(workspace, at), { look: 'danger', icon: 'power', disabled: !live }),
    }),
    url &&
      tag(
        'div.card.entry',
        tag('div.fill', line(title || (live ? 'Current page' : 'Last page'), 'strong'), line(url, 'quiet small')),
      ),
    tabs(
      'Workspace',
      TABS.map((each) => ({
        screen: path`workspaces/${key}/${each.name}`,
        title: each.title,
        current: each === tab,
        count: each.count?.(workspace),
      })),
    ),
    h(tab.view, {
      key: `${key}/${name}`,
      workspace,
      at,
      rest,
      version: JSON.stringify([used, busy, live, url, counts, flows_count, workspace.capture]),
    }),
  ];
}

/**
 * @param {Workspace} workspace
 * @param {string} at
 */
function askToEnd({ name }, at) {
  ask({
    title: `End the browser of ${name}?`,
    body: 'Its tabs close, once any call under way is over. The workspace keeps its files, flows, last page and saved logins.',
    verb: 'End browser',
    danger: true,
    act: () => api('DELETE', `${at}/session`).then(() => toast('The browser was ended.')),
  });
}
