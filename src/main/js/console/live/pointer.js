// The mouse and fingers on a picture of the page.
import { modifiersOf } from './keyboard.js';

/** @typedef {import('./keyboard.js').Send} Send */

const TAP_PIXELS = 10;
const HOLD_MS = 450;
const LINE_PIXELS = 40;

/** @param {HTMLElement} picture @param {{clientX: number, clientY: number}} event */
function shareOf(picture, { clientX, clientY }) {
  const { left, top, width, height } = picture.getBoundingClientRect();
  return { x: (clientX - left) / width, y: (clientY - top) / height };
}

/** @param {HTMLElement} picture @param {() => void} focus @param {Send} send @param {AbortSignal} signal */
export function catchMouse(picture, focus, send, signal) {
  let held = false;
  /** @param {string} type @param {MouseEvent} event */
  const push = (type, event) => {
    held = type === 'down';
    send({
      type,
      ...shareOf(picture, event),
      button: event.button,
      count: event.detail,
      modifiers: modifiersOf(event),
    });
  };
  picture.addEventListener(
    'mousedown',
    (event) => {
      event.preventDefault();
      focus();
      if (event.button <= 2) push('down', event);
    },
    { signal },
  );
  // A drag goes on outside the picture.
  window.addEventListener('mouseup', (event) => held && push('up', event), { signal });
  window.addEventListener(
    'mousemove',
    (event) => (held || event.target === picture) && send({ type: 'move', ...shareOf(picture, event) }),
    { signal },
  );
  picture.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
  picture.addEventListener(
    'wheel',
    (event) => {
      if (event.ctrlKey) return;
      event.preventDefault();
      const unit = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : LINE_PIXELS;
      scroll(picture, event, event.deltaX * unit, event.deltaY * unit, 1, send);
    },
    { signal, passive: false },
  );
}

/**
 * A tap clicks, a swipe scrolls, and a finger that rests first drags. Two fingers are left to the phone.
 * @param {HTMLCanvasElement} picture @param {Send} send @param {AbortSignal} signal
 */
export function catchTouch(picture, send, signal) {
  /** @type {{start: PointerEvent, last: PointerEvent, doing: 'tap' | 'swipe' | 'drag', timer: number} | undefined} */
  let finger;
  /** @param {string} type @param {PointerEvent} event */
  const at = (type, event) => send({ type, ...shareOf(picture, event) });

  function lift() {
    if (finger?.doing === 'drag') at('up', finger.last);
    clearTimeout(finger?.timer);
    finger = undefined;
  }

  function rest() {
    if (finger?.doing !== 'tap') return;
    finger.doing = 'drag';
    at('down', finger.start);
  }

  /** @type {Record<string, (event: PointerEvent) => void>} */
  const handlers = {
    pointerdown(event) {
      // No mouse events follow, and so the keyboard stays up.
      event.preventDefault();
      lift();
      if (event.isPrimary) finger = { start: event, last: event, doing: 'tap', timer: setTimeout(rest, HOLD_MS) };
    },
    pointermove(event) {
      if (!finger || !event.isPrimary) return;
      const { start, last } = finger;
      if (finger.doing === 'tap') {
        if (Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) < TAP_PIXELS) return;
        finger.doing = 'swipe';
      }
      finger.last = event;
      if (finger.doing === 'drag') return at('move', event);
      const scale = picture.width / picture.clientWidth;
      scroll(picture, start, last.clientX - event.clientX, last.clientY - event.clientY, scale, send);
    },
    pointerup() {
      if (finger?.doing === 'tap') for (const type of ['down', 'up']) at(type, finger.start);
      lift();
    },
    pointercancel: lift,
  };
  for (const [type, handle] of Object.entries(handlers)) {
    picture.addEventListener(
      type,
      (event) => event instanceof PointerEvent && event.pointerType !== 'mouse' && handle(event),
      { signal },
    );
  }
}

/**
 * An enlarged picture moves first, and the page once that has reached its edge.
 * @param {HTMLElement} picture @param {MouseEvent} where
 * @param {number} right @param {number} down @param {number} scale @param {Send} send
 */
function scroll(picture, where, right, down, scale, send) {
  const pane = /** @type {HTMLElement} */ (picture.parentElement);
  const { scrollLeft, scrollTop } = pane;
  pane.scrollBy(right, down);
  const sideways = Math.abs(right) > Math.abs(down);
  if (sideways ? pane.scrollLeft !== scrollLeft : pane.scrollTop !== scrollTop) return;
  send({ type: 'wheel', ...shareOf(picture, where), right: right * scale, down: down * scale });
}
