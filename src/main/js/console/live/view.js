import { el, h, tag, useEffect, useLayoutEffect, useRef, useState } from '../lib/preact.js';
import { badge, button, empty, iconButton, line, problem, waiting } from '../parts/basics.js';
import { followFrames, isFinal } from './frames.js';
import { catchKeys } from './keyboard.js';
import { catchMouse, catchTouch } from './pointer.js';

/** @import { Child } from '../lib/preact.js' */
/** @import { Scene, Trouble } from './frames.js' */
/** @import { Send } from './keyboard.js' */

/** @typedef {{canvas: {current: HTMLCanvasElement | null}, scene?: Scene, painted: boolean, trouble?: Trouble}} Frames */

/**
 * Follows a link's frames, for as long as the component is there.
 *
 * @param {string | undefined} link
 * @returns {Frames}
 */
export function useFrames(link) {
  const canvas = useRef(/** @type {HTMLCanvasElement | null} */ (null));
  const [scene, setScene] = useState(/** @type {Scene | undefined} */ (undefined));
  const [trouble, setTrouble] = useState(/** @type {Trouble | undefined} */ (undefined));
  const [painted, setPainted] = useState(false);
  /** @param {ImageBitmap} picture */
  function paint(picture) {
    const target = canvas.current;
    if (!target) return;
    if (target.width !== picture.width || target.height !== picture.height) {
      Object.assign(target, { width: picture.width, height: picture.height });
    }
    target.getContext('2d')?.drawImage(picture, 0, 0);
    setPainted(true);
  }
  /** @param {Scene} next */
  function show(next) {
    setScene(next);
    if (!next.open) setPainted(false);
  }
  useEffect(() => {
    const control = new AbortController();
    setTrouble(undefined);
    if (link) followFrames(link, { scene: show, picture: paint, trouble: setTrouble }, control.signal);
    return () => control.abort();
  }, [link]);
  return { canvas, scene, painted, trouble };
}

/**
 * A browser's current tab. With `send`, the person works in it.
 *
 * @param {{frames: Frames, send?: Send, tools?: Child}} props
 */
export function LiveView({ frames: { canvas, scene, painted, trouble }, send, tools }) {
  const sink = useRef(/** @type {HTMLTextAreaElement | null} */ (null));
  const [zoomed, setZoomed] = useState(false);
  const focus = () => sink.current?.focus({ preventScroll: true });
  useEffect(() => {
    const control = new AbortController();
    if (send && canvas.current && sink.current) {
      catchMouse(canvas.current, focus, send, control.signal);
      catchTouch(canvas.current, send, control.signal);
      catchKeys(sink.current, send, control.signal);
    }
    return () => control.abort();
  }, [send]);
  // Forms are mostly in the middle of a page.
  useLayoutEffect(() => {
    const pane = canvas.current?.parentElement;
    pane?.scrollTo((pane.scrollWidth - pane.clientWidth) / 2, 0);
  }, [zoomed]);
  const tabs = scene?.tabs ?? [];
  return el(
    'section.card.viewer',
    { 'aria-label': 'The browser', class: send && 'handed' },
    tag(
      'div.bar',
      send && [
        iconButton('back', 'Back', () => send({ type: 'back' })),
        iconButton('reload', 'Reload', () => send({ type: 'reload' })),
      ],
      tag(
        'div.address',
        line(scene?.url ?? '', 'fill'),
        scene?.loading && badge('Loading'),
        scene?.recording && badge('Recording', 'bad dot'),
      ),
      send && button('Keyboard', focus, { look: 'touch-only', icon: 'keyboard' }),
      button(zoomed ? 'Fit' : 'Zoom', () => setZoomed(!zoomed), { icon: 'search', disabled: !painted }),
      tools,
    ),
    send &&
      tabs.length > 1 &&
      tag(
        'div.bar',
        tag(
          'div.choices',
          tabs.map((tab) => tabButton(tab, tab.id === scene?.tab, send)),
        ),
      ),
    trouble && !isFinal(trouble) && problem(`${trouble.message} Trying again…`),
    scene?.dialog && h(PageDialog, { key: scene.scene, dialog: scene.dialog, send }),
    el(
      'div.pane',
      {
        class: zoomed && 'zoomed',
        ...(zoomed && { tabIndex: 0, role: 'group', 'aria-label': 'The enlarged picture' }),
      },
      el('canvas', { ref: canvas, hidden: !painted, role: 'img', 'aria-label': 'The page, live' }),
      scene?.open === false
        ? empty('browser', 'No browser is open', 'The picture starts when this workspace opens one.')
        : !painted && waiting('Waiting for a picture…'),
    ),
    send &&
      el('textarea.sink', {
        ref: sink,
        'aria-label': 'Type into the page. Escape and then Tab leaves.',
        autocapitalize: 'off',
        autocomplete: 'off',
        spellcheck: false,
      }),
  );
}

/**
 * @param {{id: string, url: string}} tab
 * @param {boolean} current
 * @param {Send} send
 */
function tabButton({ id, url }, current, send) {
  const onClick = () => send({ type: 'switch', tab: id });
  return el(
    'button',
    { key: id, type: 'button', 'aria-pressed': current, onClick },
    line(url.replace(/^https?:\/\//, '')),
  );
}

/**
 * An alert or a question of the page's, which no picture shows.
 *
 * @param {{dialog: NonNullable<Scene['dialog']>, send?: Send}} props
 */
function PageDialog({ dialog: { type, message, suggestion }, send }) {
  const [text, setText] = useState(suggestion);
  const form = useRef(/** @type {HTMLFormElement | null} */ (null));
  useEffect(
    () => /** @type {HTMLElement | null | undefined} */ (form.current?.querySelector('input, .primary'))?.focus(),
    [],
  );
  /** @param {Event} event */
  const onSubmit = (event) => {
    event.preventDefault();
    send?.({ type: 'answer', accept: true, text });
  };
  const onInput = (/** @type {Event} */ event) => setText(/** @type {HTMLInputElement} */ (event.target).value);
  return el(
    'form.asking.stack.tight',
    { ref: form, onSubmit, 'aria-label': 'A dialog of the page' },
    tag('p.small.quiet', 'The page says'),
    el('p.wrap', { role: 'alert' }, type === 'beforeunload' ? 'Leave this page? Changes may not be saved.' : message),
    send && [
      type === 'prompt' && el('input', { value: text, onInput, 'aria-label': 'Your answer', autocomplete: 'off' }),
      tag(
        'div.row.last',
        type !== 'alert' && button('Cancel', () => send({ type: 'answer', accept: false })),
        button('OK', null, { look: 'primary' }),
      ),
    ],
  );
}
