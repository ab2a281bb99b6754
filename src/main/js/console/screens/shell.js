import { hasToken, signOut } from '../lib/api.js';
import { useJson } from '../lib/hooks.js';
import { el, h, tag, useEffect, useRef } from '../lib/preact.js';
import { link, place } from '../lib/router.js';
import { button, loaded, waiting, warning } from '../parts/basics.js';
import { Overlays } from '../parts/dialogs.js';
import { Profiles } from '../profiles/profiles.js';
import { brand, missing, tabs } from './frame.js';
import { Grid, Secrets, Settings } from './server.js';
import { WorkspaceScreen } from './workspace.js';
import { useWorkspaces, Workspaces } from './workspaces.js';

/** @import { Server } from './server.js' */
/** @import { Workspace } from './workspaces.js' */

const SECTIONS = {
  workspaces: 'Workspaces',
  browser: 'Profiles',
  secrets: 'Secrets',
  settings: 'Settings',
  grid: 'Grid',
};

/** The console, for someone who has signed in. */
export function Shell() {
  const [section = 'workspaces', ...rest] = place.use();
  const { all, error } = useWorkspaces();
  const server = useJson('admin/server');
  const main = useRef(/** @type {HTMLElement | null} */ (null));
  // The link that led here may be gone, and the keyboard would start again from the top.
  useEffect(() => {
    if (document.activeElement === document.body && all) main.current?.focus({ preventScroll: true });
  }, [place.value]);
  const sections = Object.entries(SECTIONS).map(([name, title]) => ({
    screen: name === 'workspaces' ? '' : name,
    title,
    current: name === section,
  }));
  return [
    tag(
      'header.top',
      tag(
        'div',
        link('', { class: 'brand' }, brand()),
        tabs('Sections', sections),
        hasToken() && button('Sign out', signOut, { look: 'plain' }),
      ),
    ),
    el(
      'main.stack',
      { ref: main, tabIndex: -1 },
      warning(error && `Updates have stopped, and are being retried. ${error}`),
      loaded(server, (about) => screen(section, rest, about, all)),
      h(Overlays, {}),
    ),
  ];
}

/**
 * @param {string} section
 * @param {string[]} rest
 * @param {Server} server
 * @param {Workspace[] | undefined} all
 */
function screen(section, [key, ...rest], server, all) {
  switch (section) {
    case 'workspaces':
      if (!all) return waiting();
      return key
        ? h(WorkspaceScreen, { workspace: all.find((each) => each.key === key), rest })
        : h(Workspaces, { all });
    case 'browser':
      return h(Profiles, { server, rest: key ? [key, ...rest] : [] });
    case 'secrets':
      return h(Secrets, {});
    case 'settings':
      return h(Settings, { server });
    case 'grid':
      return h(Grid, { server });
    default:
      return missing('No such page', 'The console has nothing at this address.');
  }
}
