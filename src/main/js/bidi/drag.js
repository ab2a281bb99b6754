// Under WebDriver, Firefox starts an HTML5 drag and moves it, but fires no dragenter, dragleave or
// drop. This adds them, only to a drag that the driver makes.

/** A drag that the driver never ended must not meddle with a person's. */
const LONGEST_PAUSE_MS = 5000;

let until = 0;
let dropped = false;
/** @type {{ target?: EventTarget, over?: DragEvent } | undefined} */
let carried;

/** @param {string} type @param {EventTarget} target @param {DragEvent} like @param {EventTarget} [relatedTarget] */
function fire(type, target, like, relatedTarget) {
  const { clientX, clientY, screenX, screenY } = like;
  const cancelable = type !== 'dragleave';
  const place = { clientX, clientY, screenX, screenY, relatedTarget, view: window };
  target.dispatchEvent(
    new DragEvent(type, { ...place, bubbles: true, composed: true, cancelable, dataTransfer: like.dataTransfer }),
  );
}

/** @param {DragEvent} event */
function onStart(event) {
  if (!event.isTrusted || performance.now() > until) return;
  carried = {};
}

/** @param {DragEvent} event */
function onOver(event) {
  if (!event.isTrusted || !carried) return;
  const [target, left] = [event.composedPath()[0], carried.target];
  carried.target = target;
  carried.over = event;
  if (target === left) return;
  fire('dragenter', target, event, left);
  if (left) fire('dragleave', left, event, target);
}

/** @param {DragEvent} event */
function onEnd(event) {
  if (!event.isTrusted || !carried) return;
  const { target, over } = carried;
  dropped = !!over?.defaultPrevented;
  if (target && over) fire(dropped ? 'drop' : 'dragleave', target, over);
  carried = undefined;
}

export function installDragging() {
  addEventListener('dragstart', onStart, true);
  addEventListener('dragover', onOver, true);
  addEventListener('dragend', onEnd, true);
}

/** The driver is about to move with a button held. Gives the size of the frame. */
export function drag() {
  until = performance.now() + LONGEST_PAUSE_MS;
  return [innerWidth, innerHeight];
}

/** Whether the drag ended in a drop that was made here. */
export function endDrag() {
  const result = dropped;
  [until, dropped, carried] = [0, false, undefined];
  return result;
}
