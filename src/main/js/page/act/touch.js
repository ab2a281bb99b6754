// Makes the events of a finger. They are synthetic on every driver, so the browser adds no effect of its own.
import { closestOf } from '../dom.js';
import { elementAt } from '../geometry.js';

/** @typedef {import('../geometry.js').Point} Point */

const MOVES = 8;
const SPREADS = { bubbles: true, cancelable: true, composed: true };
const POINTER_TYPES = { touchstart: 'pointerdown', touchmove: 'pointermove', touchend: 'pointerup' };

/**
 * Firefox has no TouchEvent without a touch screen. There the lists are put on the page's own view of the event.
 * @param {keyof typeof POINTER_TYPES} type
 * @param {Element} target
 * @param {Point} point
 */
function touchEvent(type, target, { x, y }) {
  const finger = {
    identifier: 1,
    clientX: x,
    clientY: y,
    screenX: x,
    screenY: y,
    pageX: x + scrollX,
    pageY: y + scrollY,
  };
  const down = type !== 'touchend';
  if (typeof TouchEvent === 'function' && typeof Touch === 'function') {
    const changedTouches = [new Touch({ ...finger, target })];
    const touches = down ? changedTouches : [];
    return new TouchEvent(type, { ...SPREADS, touches, targetTouches: touches, changedTouches });
  }
  const event = new UIEvent(type, SPREADS);
  const theirs = (/** @type {any} */ object) => object.wrappedJSObject ?? object;
  const list = (/** @type {object[]} */ fingers) => theirs(window).JSON.parse(JSON.stringify(fingers));
  theirs(event).changedTouches = list([finger]);
  theirs(event).touches = theirs(event).targetTouches = list(down ? [finger] : []);
  return event;
}

/**
 * Whether the page left the browser to its usual effect.
 * @param {keyof typeof POINTER_TYPES} type
 * @param {Element} target
 * @param {Point} point
 */
function send(type, target, point) {
  const pointer = { pointerId: 2, pointerType: 'touch', isPrimary: true, buttons: type === 'touchend' ? 0 : 1 };
  target.dispatchEvent(
    new PointerEvent(POINTER_TYPES[type], { ...SPREADS, ...pointer, clientX: point.x, clientY: point.y }),
  );
  return target.dispatchEvent(touchEvent(type, target, point));
}

/** As on a phone, the events of a mouse follow, unless the page has taken the touch. @param {Point} point */
function tap(point) {
  const target = elementAt(point);
  if (!target) return;
  const left = [send('touchstart', target, point), send('touchend', target, point)];
  if (left.includes(false)) return;
  const mouse = (/** @type {string} */ type) =>
    target.dispatchEvent(new MouseEvent(type, { ...SPREADS, detail: 1, clientX: point.x, clientY: point.y }));
  if (mouse('mousedown')) {
    const focusable = closestOf(
      target,
      (each) => each instanceof HTMLElement && (each.tabIndex >= 0 || each.isContentEditable),
    );
    if (focusable instanceof HTMLElement) focusable.focus({ preventScroll: true });
  }
  mouse('mouseup');
  mouse('click');
}

/** From the middle of the view. The pane under the finger follows it. @param {number} right @param {number} down */
function swipe(right, down) {
  const start = { x: innerWidth / 2, y: innerHeight / 2 };
  const target = elementAt(start) ?? document.documentElement;
  const at = (/** @type {number} */ part) => ({ x: start.x + right * part, y: start.y + down * part });
  let left = send('touchstart', target, start);
  for (let move = 1; move <= MOVES; move++) left = send('touchmove', target, at(move / MOVES)) && left;
  send('touchend', target, at(1));
  if (!left || closestOf(target, (each) => getComputedStyle(each).touchAction === 'none')) return;
  const pane = closestOf(
    target,
    (each) =>
      each !== document.body &&
      (down ? each.scrollHeight > each.clientHeight : each.scrollWidth > each.clientWidth) &&
      /auto|scroll/.test(getComputedStyle(each)[down ? 'overflowY' : 'overflowX']),
  );
  (pane ?? window).scrollBy({ left: -right, top: -down, behavior: 'instant' });
}

/** @type {Record<string, (args: any) => void>} */
export const TOUCH_METHODS = {
  tap,
  swipe: ({ right, down }) => swipe(right, down),
};
