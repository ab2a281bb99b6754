import { api, path, request } from '../lib/api.js';
import { duration, moment } from '../lib/format.js';
import { useJson, useRepeated, useTask, useTicks } from '../lib/hooks.js';
import { el, h, tag, useEffect, useState } from '../lib/preact.js';
import { go } from '../lib/router.js';
import { badge, button, card, iconButton, line, loaded, problem, waiting, warning } from '../parts/basics.js';
import { ask, Dialog } from '../parts/dialogs.js';
import { stepArguments } from '../parts/flows.js';
import { icon } from '../parts/icons.js';
import { heading } from '../screens/frame.js';
import { API, lasted, REFRESH_MS, statusBadge } from './common.js';

/** @import { Profile, Session } from './common.js' */

/** @typedef {{bucketKey: string, objectKey: string, contentType: string}} Artifact */
/** @typedef {{sequence: number, type: string, status: string, url?: string, selector?: string, ref?: string, durationMs?: number, createdAt: string, artifact?: Artifact, data?: object, errorMessage?: string}} SessionEvent */

const PAGE = 100;
const BETWEEN_PICTURES_MS = 1500;

/** @param {{profile: Profile, id: string}} props */
export function SessionScreen({ profile, id }) {
  const found = useJson(API + path`/sessions/${id}`, useTicks(REFRESH_MS));
  const list = path`browser/${profile.id}/sessions`;
  return loaded(found, (/** @type {{session: Session}} */ { session }) => {
    const route = API + path`/sessions/${session.sessionKey}`;
    const close = () =>
      ask({
        title: 'Close this session?',
        body: 'Its browser ends. Its events and artifacts stay.',
        verb: 'Close session',
        danger: true,
        act: () => api('DELETE', route).then(found.reload),
      });
    const remove = () =>
      ask({
        title: 'Delete this session?',
        body: 'Its browser ends, and its record and events are erased.',
        verb: 'Delete',
        danger: true,
        act: () => api('DELETE', API + path`/sessions/by-id/${session.id}`).then(() => go(list)),
      });
    return [
      heading({
        title: session.name ?? session.sessionKey,
        above: [
          ['browser', 'Profiles'],
          [path`browser/${profile.id}`, profile.name],
          [list, 'Sessions'],
        ],
        state: statusBadge(session.status),
        about: [`Started ${moment(session.startedAt)}`, lasted(session), session.agentKey].filter(Boolean).join(' · '),
        tools: [
          iconButton('trash', 'Delete session', remove),
          !session.endedAt && button('End', close, { look: 'danger', icon: 'power' }),
        ],
      }),
      problem(session.errorMessage),
      tag(
        'div.columns',
        h(Events, { session }),
        session.status === 'ready' && h(Preview, { route, url: session.currentUrl }),
      ),
    ];
  });
}

/** @param {{session: Session}} props */
function Events({ session: { id, eventCount } }) {
  const [back, setBack] = useState(0);
  const [artifact, setArtifact] = useState(/** @type {Artifact | null} */ (null));
  const end = Math.max(1, eventCount - back);
  const skip = Math.max(0, end - PAGE);
  const listing = useJson(API + path`/sessions/${id}/events?skip=${skip}&limit=${PAGE}`, eventCount);
  const row = (
    /** @type {SessionEvent} */ {
      sequence,
      type,
      status,
      url,
      selector,
      ref,
      data,
      errorMessage,
      artifact: made,
      durationMs,
      createdAt,
    },
  ) =>
    el(
      'li.step',
      { key: sequence },
      tag('span.number', sequence),
      tag(
        'div.fill.stack.tight',
        tag('div.row', tag('span.strong', type), status === 'error' && badge('error', 'bad')),
        stepArguments({ ...(url && { url }), ...(selector && { selector }), ...(ref && { ref }), ...data }),
        errorMessage && tag('pre.bad', errorMessage),
        made &&
          tag(
            'div.row',
            button(made.contentType === 'application/pdf' ? 'View PDF' : 'View screenshot', () => setArtifact(made), {
              icon: 'file',
            }),
          ),
      ),
      tag('div.when', tag('span', moment(createdAt)), durationMs !== undefined && tag('span', duration(durationMs))),
    );
  return card(
    ['Events', badge(eventCount)],
    [
      back > 0 && button('Later', () => setBack(back - PAGE)),
      skip > 0 && button('Earlier', () => setBack(back + PAGE)),
    ],
    loaded(listing, ({ events }) => tag('ol.list', events.toReversed().map(row))),
    artifact && h(ArtifactDialog, { artifact, close: () => setArtifact(null) }),
  );
}

/** The address of bytes that took credentials to fetch, which an element cannot send. */
function useBlob() {
  const [url, setUrl] = useState('');
  useEffect(() => () => URL.revokeObjectURL(url), [url]);
  /** @type {(route: string, signal?: AbortSignal) => Promise<void>} */
  const load = async (route, signal) => setUrl(URL.createObjectURL(await (await request(route, { signal })).blob()));
  return { url, load };
}

/** @param {{route: string, url?: string}} props */
function Preview({ route, url }) {
  const picture = useBlob();
  const error = useRepeated(
    (signal) => picture.load(`${route}/screenshot/live?type=jpeg`, signal),
    [route],
    BETWEEN_PICTURES_MS,
  );
  return card(
    'Preview',
    null,
    tag(
      'div.padded.stack.tight',
      warning(error),
      picture.url ? el('img.preview', { src: picture.url, alt: 'The session’s page' }) : !error && waiting(),
      url && line(url, 'quiet small'),
    ),
  );
}

/** @param {{artifact: Artifact, close: () => void}} props */
function ArtifactDialog({ artifact: { bucketKey, objectKey, contentType }, close }) {
  const { url, load } = useBlob();
  const task = useTask();
  useEffect(
    () => void task.run(() => load(path`api/client/v1/files/buckets/${bucketKey}/objects/${objectKey}/download`)),
    [],
  );
  const shown =
    contentType === 'application/pdf'
      ? el('iframe', { src: url, title: objectKey })
      : el('img', { src: url, alt: objectKey });
  return h(Dialog, {
    title: line(objectKey),
    look: 'full',
    close,
    tools: url && el('a.button', { href: url, download: objectKey }, icon('file'), 'Save'),
    body:
      problem(task.error) ??
      (url ? el('div.stage', { tabIndex: 0, role: 'group', 'aria-label': 'Artifact' }, shown) : waiting()),
  });
}
