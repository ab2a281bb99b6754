import { moment, size } from '../lib/format.js';
import { el, h, tag, useEffect, useState } from '../lib/preact.js';
import { empty, iconButton, line } from './basics.js';
import { Dialog } from './dialogs.js';
import { icon } from './icons.js';

/** @import { Child } from '../lib/preact.js' */

/** @typedef {{name: string, uri: string, size: number, created: number, content_type: string, image: boolean, url: string | null}} FileEntry */

const PREVIEW_BYTES = 200_000;

/**
 * What the surroundings allow. A chat's frame can embed no document, and opens links through its host.
 *
 * @type {{frames: boolean, open: ((url: string) => void) | null}}
 */
export const viewing = { frames: true, open: null };

/**
 * Files as tiles, each of which opens in place.
 *
 * @param {{files: FileEntry[], tools?: (file: FileEntry) => Child}} props
 */
export function Tiles({ files, tools }) {
  const [uri, setUri] = useState('');
  const index = files.findIndex((file) => file.uri === uri);
  const move = (/** @type {number} */ by) => setUri(files[(index + by + files.length) % files.length].uri);
  return [
    tag(
      'ul.tiles',
      files.map((file) => tile(file, () => setUri(file.uri), tools?.(file))),
    ),
    index >= 0 && lightbox(files[index], files.length > 1 ? move : null, () => setUri('')),
  ];
}

/**
 * The file itself, as far as a browser can show it.
 *
 * @param {FileEntry} file
 */
export function stage({ name, url, image, content_type: type }) {
  const framed = viewing.frames && /^text\/(plain|html)|^application\/(pdf|json)/.test(type);
  let shown = empty(
    'file',
    'No preview',
    url ? 'Open the file to see it.' : 'A chat can open it once the server has public_base_url.',
  );
  if (url && image) shown = el('img', { src: url, alt: name });
  else if (url && /^(video|audio)\//.test(type)) shown = el('video', { src: url, controls: true, 'aria-label': name });
  // The server sandboxes whatever could hold a script.
  else if (url && framed) shown = el('iframe', { key: url, src: url, title: name });
  else if (url && viewing.frames && type.startsWith('text/')) shown = h(Text, { key: url, url });
  return el('div.stage', { tabIndex: 0, role: 'group', 'aria-label': 'Preview' }, shown);
}

/** @param {FileEntry} file */
export function openButton({ url }) {
  const onClick = (/** @type {Event} */ event) => {
    if (!viewing.open) return;
    event.preventDefault();
    viewing.open(url ?? '');
  };
  return (
    url &&
    !url.startsWith('data:') &&
    el('a.button', { href: url, target: '_blank', rel: 'noreferrer', onClick }, icon('open'), 'Open')
  );
}

/**
 * The start of a text that a frame would download, such as CSV.
 *
 * @param {{url: string}} props
 */
function Text({ url }) {
  const [text, setText] = useState('Loading…');
  useEffect(() => {
    fetch(url, { headers: { Range: `bytes=0-${PREVIEW_BYTES - 1}` } })
      .then(async (reply) => (reply.status === 416 ? '' : reply.ok ? reply.text() : Promise.reject()))
      .then(setText, () => setText('The file could not be read. Try to open it.'));
  }, []);
  return tag('pre', text);
}

/**
 * @param {FileEntry} file
 * @param {() => void} onClick
 * @param {Child} tools
 */
function tile(file, onClick, tools) {
  const face =
    file.image && file.url
      ? el('img', { src: file.url, alt: '', loading: 'lazy' })
      : [icon(file.content_type.startsWith('video/') ? 'video' : 'file'), /\.(\w{1,5})$/.exec(file.name)?.[1]];
  return el(
    'li.tile',
    { key: file.uri },
    el('button.face', { type: 'button', 'aria-label': `View ${file.name}`, onClick }, face),
    tag(
      'div.row',
      tag(
        'div.fill',
        line(file.name, 'strong small'),
        line(`${size(file.size)} · ${moment(file.created)}`, 'quiet small'),
      ),
      tools,
    ),
  );
}

/**
 * @param {FileEntry} file
 * @param {((by: number) => void) | null} move
 * @param {() => void} close
 */
function lightbox(file, move, close) {
  const onKeyDown = (/** @type {KeyboardEvent} */ { key, target }) => {
    if (/^Arrow(Left|Right)$/.test(key) && !(target instanceof HTMLVideoElement)) move?.(key === 'ArrowLeft' ? -1 : 1);
  };
  const steps = move && [iconButton('back', 'Previous', () => move(-1)), iconButton('next', 'Next', () => move(1))];
  return h(Dialog, {
    title: line(file.name),
    look: 'full',
    close,
    onKeyDown,
    tools: [steps, openButton(file)],
    body: stage(file),
  });
}
