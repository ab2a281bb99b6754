// What show can draw. The two toolsets' resources differ in places, and each view takes both.
import { capital, count, moment, plain, size } from '../lib/format.js';
import { el, h, tag, useEffect, useState } from '../lib/preact.js';
import { badge, button, empty, facts, line } from '../parts/basics.js';
import { openButton, stage, Tiles } from '../parts/files.js';
import { flowSummary, stepArguments } from '../parts/flows.js';
import { browserMark } from '../parts/icons.js';
import { secretList } from '../parts/secrets.js';
import { siteDetail, siteList } from '../parts/sites.js';
import { messageTable, requestDetail, requestTable } from '../parts/traffic.js';
import { askHost } from './host.js';

/** @import { Child } from '../lib/preact.js' */
/** @import { FileEntry } from '../parts/files.js' */
/** @import { FlowSummary } from '../parts/flows.js' */

/** @typedef {(data: any, open: (uri: string) => void) => [title: string, body: Child]} View */

/** Of the pictures that must come through the host. */
const MOST_PICTURES = 24;
const LARGEST_PICTURE = 5_000_000;

const captureOff = () => empty('terminal', 'Capture is off', 'Ask the agent to turn it on.');

/** @type {Record<string, View>} */
export const COMPONENTS = {
  context: (data) => [data.workspace, context(data)],
  files: (data, open) => [
    'Files',
    [
      tag(
        'div.row.flow',
        data.folders.map((/** @type {any} */ each) =>
          button(`${capital(each.name)} (${each.count})`, () => open(each.uri), { icon: 'folder' }),
        ),
      ),
      tiles(data.files),
    ],
  ],
  folder: (data) => [capital(data.folder), tiles(data.files)],
  file: (file) => [file.name, h(Fetched, { key: file.uri, files: [file], view: ([shown]) => oneFile(shown) })],
  sites: ({ sites }, open) => ['Site data', tag('div.card', sitesOf(sites, open))],
  site: (data) => [data.site, siteDetail(data)],
  flows: ({ flows }, open) => ['Flows', tag('div.card', flowsOf(flows, open))],
  flow: (flow) => [flow.name, oneFlow(flow)],
  secrets: (data) => ['Secrets', secretList(data)],
  console: (data) => ['Console', tag('div.card', data.capture ? messageTable(data.entries) : captureOff())],
  network: (data, open) => [
    'Network',
    tag(
      'div.card',
      data.capture ? requestTable(data.requests, ({ id }) => open(`workspace://network/${id}`)) : captureOff(),
    ),
  ],
  request: (data) => (data.id ? [`Request ${data.id}`, requestDetail(data)] : ['Request', captureOff()]),
  document: (data) => ['Document', tag('pre.code', data.mime_type ? data.text : JSON.stringify(data, null, 2))],
};

/** @param {any} data */
function context({ browser, live, open, url, window, width, height, recording, capture, tabs }) {
  const running = Boolean(live ?? open);
  const kind = browser && (/firefox/i.test(browser) ? 'firefox' : 'chrome');
  const about = [
    browser ? capital(browser) : 'No browser yet',
    window ?? (width && `${width}x${height}`),
    tabs && count(tabs, 'tab'),
  ];
  return tag(
    'div.card.entry',
    browserMark(kind, running),
    tag('div.fill', line(url ?? 'No page', 'strong'), line(about.filter(Boolean).join(' · '), 'quiet small')),
    recording && badge('Recording', 'bad dot'),
    capture && badge('Capturing'),
    running ? badge('Live', 'good dot') : badge('Closed'),
  );
}

/** @param {FileEntry[]} files */
function tiles(files) {
  const key = files.map((file) => file.uri).join();
  return files.length
    ? h(Fetched, { key, files, view: (shown) => h(Tiles, { files: shown }) })
    : empty('folder', 'Nothing here', 'This section has no files.');
}

/** @param {FileEntry} file */
function oneFile(file) {
  return [
    stage(file),
    tag('div.row', tag('p.fill.quiet', `${size(file.size)} · ${moment(file.created)}`), openButton(file)),
  ];
}

/**
 * The frame can follow only a link to the server's public address. Other pictures are read as resources.
 *
 * @param {{files: FileEntry[], view: (files: FileEntry[]) => Child}} props
 */
function Fetched({ files, view }) {
  const [pictures, setPictures] = useState(/** @type {Record<string, string>} */ ({}));
  const linked = (/** @type {FileEntry} */ { url }) => /^https?:/.test(url ?? '');
  useEffect(() => {
    const wanted = files.filter((file) => file.image && !linked(file) && file.size <= LARGEST_PICTURE);
    for (const { uri, content_type } of wanted.slice(0, MOST_PICTURES)) {
      askHost('resources/read', { uri }).then(
        ({ contents: [{ blob }] }) =>
          blob && setPictures((old) => ({ ...old, [uri]: `data:${content_type};base64,${blob}` })),
        // The tile stays without its picture.
        () => {},
      );
    }
  }, []);
  return view(files.map((file) => (linked(file) ? file : { ...file, url: pictures[file.uri] ?? null })));
}

/**
 * @param {any[]} sites
 * @param {(uri: string) => void} open
 */
function sitesOf(sites, open) {
  if (!sites.length) return empty('key', 'No site data', 'None has been saved.');
  // Bridle's own toolset gives counts, and no resource with the values.
  return sites[0].uri
    ? siteList(sites, ({ uri }) => open(String(uri)))
    : siteList(
        sites.map(({ host, cookies, items }) => ({
          site: host,
          cookies,
          storage: [{ local_storage: items, session_storage: 0 }],
        })),
        null,
      );
}

/**
 * @param {FlowSummary[]} flows
 * @param {(uri: string) => void} open
 */
function flowsOf(flows, open) {
  const row = (/** @type {FlowSummary} */ flow) =>
    tag(
      'li',
      el('button.entry', { type: 'button', onClick: () => open(`flow://flows/${flow.name}`) }, flowSummary(flow)),
    );
  return flows.length
    ? tag('ul.list', flows.map(row))
    : empty('flow', 'No flows yet', 'Ask the agent to save a task as one.');
}

/** @param {{description?: string, parameters?: {properties?: object}, steps: {tool: string, args?: Record<string, unknown>, note?: string}[]}} flow */
function oneFlow({ description, parameters, steps }) {
  const rows = steps.map(({ tool, args, note }, i) =>
    tag(
      'li.step',
      tag('span.number', i + 1),
      tag(
        'div.fill.stack.tight',
        tag('p', tag('span.strong', plain(tool)), ' ', note && tag('span.quiet', plain(note))),
        stepArguments(args),
      ),
    ),
  );
  return [
    facts([
      ['About', description && plain(description)],
      ['Parameters', Object.keys(parameters?.properties ?? {}).join(', ')],
    ]),
    tag('div.card', tag('ol.list', rows)),
  ];
}
