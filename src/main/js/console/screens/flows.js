import { path } from '../lib/api.js';
import { useJson } from '../lib/hooks.js';
import { el, h, tag, useRef } from '../lib/preact.js';
import { go, link } from '../lib/router.js';
import { button, card, empty, loaded } from '../parts/basics.js';
import { ask } from '../parts/dialogs.js';
import { flowSummary } from '../parts/flows.js';
import { field } from '../parts/forms.js';
import { FlowEditor } from './flow-editor.js';

/** @import { FlowSummary } from '../parts/flows.js' */
/** @import { TabProps } from './workspace.js' */

/** The attributes of a field that names a flow. */
export const FLOW_NAME = {
  required: true,
  pattern: '\\s*[A-Za-z0-9][A-Za-z0-9._\\-]{0,63}\\s*',
  hint: 'Letters, digits, dots, dashes and underscores.',
};

/** @param {TabProps} props */
export function Flows({ workspace, at, version, rest }) {
  const listing = useJson(`${at}/flows`, version);
  const first = useRef('');
  const screen = path`workspaces/${workspace.key}/flows`;
  const askName = () =>
    ask({
      title: 'New flow',
      body: field('Name', 'name', FLOW_NAME),
      verb: 'Write it',
      act: ({ name }) => go(screen + path`/${name.trim()}`),
    });

  return loaded(listing, (/** @type {{flows: FlowSummary[]}} */ { flows }) => {
    // A flow that the agent saves meanwhile must not take the editor's place.
    if (!flows.some((flow) => flow.name === first.current)) first.current = flows[0]?.name ?? '';
    const name = rest[0] ?? first.current;
    if (!name) {
      const advice = 'A flow replays a task with no model. Select steps on the timeline and save them, or write one.';
      return tag(
        'div.card',
        empty('flow', 'No flows yet', advice, button('New flow', askName, { look: 'primary', icon: 'plus' })),
      );
    }
    const entries = flows.map((flow) =>
      el(
        'li',
        { key: flow.name },
        link(
          screen + path`/${flow.name}`,
          { class: 'entry', 'aria-current': flow.name === name ? 'true' : null },
          flowSummary(flow),
        ),
      ),
    );
    return tag(
      'div.beside',
      card('Library', button('New flow', askName, { icon: 'plus' }), flows.length > 0 && tag('ul.list', entries)),
      h(FlowEditor, {
        key: name,
        workspace,
        at,
        screen,
        name,
        stored: flows.find((flow) => flow.name === name),
        changed: listing.reload,
      }),
    );
  });
}
