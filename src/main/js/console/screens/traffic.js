import { api, listen, path } from '../lib/api.js';
import { matches, size } from '../lib/format.js';
import { useJson, useRepeated, useTask } from '../lib/hooks.js';
import { h, tag, useRef, useState } from '../lib/preact.js';
import { button, empty, loaded, problem } from '../parts/basics.js';
import { ask, Dialog } from '../parts/dialogs.js';
import { choices, searchBox } from '../parts/forms.js';
import { messageTable, requestDetail, requestTable } from '../parts/traffic.js';

/** @import { Child } from '../lib/preact.js' */
/** @import { Message, Request } from '../parts/traffic.js' */
/** @import { TabProps } from './workspace.js' */

const KINDS = {
  console: { by: 'level', filters: { all: 'All', warn: 'Warnings', error: 'Errors' } },
  network: { by: 'filter', filters: { all: 'All', failed: 'Failed', xhr: 'Fetch and XHR' } },
};

/** Rows come in bursts, and one reload serves a whole burst. */
const BURST_MS = 300;

/** @param {TabProps} props */
export function ConsoleLog(props) {
  return useCaptured(props, 'console', (/** @type {{entries: Message[]}} */ { entries }, search) =>
    messageTable(entries.filter(({ text, source }) => matches(search, text, source.url))),
  );
}

/** @param {TabProps} props */
export function Network(props) {
  const [id, setId] = useState('');
  return [
    useCaptured(props, 'network', (/** @type {{requests: Request[]}} */ { requests }, search) =>
      requestTable(
        requests.filter(({ method, url, status }) => matches(search, method, url, status)),
        (request) => setId(request.id),
      ),
    ),
    id &&
      h(Dialog, {
        title: `Request ${id}`,
        look: 'wide',
        close: () => setId(''),
        body: h(OneRequest, { route: props.at + path`/network/${id}` }),
      }),
  ];
}

/**
 * @param {TabProps} props
 * @param {keyof typeof KINDS} kind
 * @param {(captured: any, search: string) => Child} view
 */
function useCaptured({ at, version }, kind, view) {
  const { by, filters } = KINDS[kind];
  const [filter, setFilter] = useState('all');
  const [search, setSearch] = useState('');
  const captured = useJson(`${at}/${kind}?pages=5&${by}=${filter}`, version);
  const task = useTask();
  const due = useRef(false);
  const reloadSoon = () => {
    if (due.current) return;
    due.current = true;
    setTimeout(() => {
      due.current = false;
      captured.reload();
    }, BURST_MS);
  };
  useRepeated(
    (signal) => {
      reloadSoon();
      return listen(`${at}/tail?kind=${kind}`, signal, reloadSoon);
    },
    [at],
  );

  if (captured.data?.capture === false) {
    const start = () => task.run(() => api('PUT', `${at}/capture`).then(captured.reload));
    const advice =
      'While it is on, the messages and requests of the last five pages are kept, with credentials masked.';
    return [
      problem(task.error),
      tag(
        'div.card',
        empty(
          'terminal',
          'Capture is off',
          advice,
          button('Start capturing', start, { look: 'primary', busy: task.busy }),
        ),
      ),
    ];
  }
  const stop = () =>
    ask({
      title: 'Stop capturing?',
      body: 'What was captured is dropped, for the agent too.',
      verb: 'Stop',
      danger: true,
      act: () => api('DELETE', `${at}/capture`).then(captured.reload),
    });
  return tag(
    'section.card',
    tag(
      'header',
      tag('div.row', choices('Show', filters, filter, setFilter)),
      searchBox('Filter rows', search, setSearch),
      button('Stop capturing', stop, { look: 'plain' }),
    ),
    loaded(captured, (data) => view(data, search)),
  );
}

/** @param {{route: string}} props */
function OneRequest({ route }) {
  const [body, setBody] = useState(
    /** @type {{size: number, binary: boolean, text?: string, truncated?: boolean} | null} */ (null),
  );
  const task = useTask();
  const read = () => task.run(async () => setBody(await api('POST', `${route}/body`)));
  return loaded(useJson(route), (request) => [
    requestDetail(request),
    problem(task.error),
    body
      ? tag(
          'div.stack.tight',
          tag('p.strong', `Body: ${size(body.size)}${body.binary ? ', not text' : body.truncated ? ', cut' : ''}`),
          body.text && tag('pre.code', body.text),
        )
      : tag('div.row', button('Read the body', read, { busy: task.busy })),
  ]);
}
