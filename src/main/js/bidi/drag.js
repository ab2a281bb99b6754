// Under WebDriver, Firefox starts an HTML5 drag and moves it, but ends it without a word. This adds
// the drop and the dragend, only to a drag that the driver makes.

/** A drag that the driver never ended must not meddle with a person's. */
const LONGEST_PAUSE_MS = 5000;

let until = 0;
/** @type {{ source: EventTarget, data: DataTransfer, over?: DragEvent, target?: EventTarget } | undefined} */
let carried;

/** @param {DragEvent} event */
function onStart(event) {
  if (!event.isTrusted || performance.now() > until) return;
  carried = { source: event.composedPath()[0], data: new DataTransfer() };
}

/** The drag's own data cannot be read once it has ended. @param {DragEvent} event */
function onOver(event) {
  const real = event.dataTransfer;
  if (!event.isTrusted || !carried || !real) return;
  for (const type of real.types) if (type !== 'Files') carried.data.setData(type, real.getData(type));
  carried.data.effectAllowed = real.effectAllowed;
  // A real drag proposes an effect, which a drop zone refuses by setting it to none.
  const allowed = real.effectAllowed;
  real.dropEffect = /^(none|move|link)/.test(allowed) ? /** @type {'move'} */ (allowed.slice(0, 4)) : 'copy';
  [carried.over, carried.target] = [event, event.composedPath()[0]];
}

export function installDragging() {
  addEventListener('dragstart', onStart, true);
  addEventListener('dragover', onOver, true);
  addEventListener('dragend', (event) => event.isTrusted && (carried = undefined), true);
}

/** The driver is about to move with a button held. Gives the size of the frame. */
export function drag() {
  until = performance.now() + LONGEST_PAUSE_MS;
  return [innerWidth, innerHeight];
}

/** The driver has let go. Whether that made a drop. */
export function endDrag() {
  const ended = carried;
  [until, carried] = [0, undefined];
  if (!ended?.over || !ended.target) return false;
  const { source, data, over, target } = ended;
  const { clientX, clientY, screenX, screenY } = over;
  const how = { clientX, clientY, screenX, screenY, bubbles: true, composed: true, view: window, dataTransfer: data };
  data.dropEffect = over.defaultPrevented ? (over.dataTransfer?.dropEffect ?? 'copy') : 'none';
  const drops = data.dropEffect !== 'none';
  target.dispatchEvent(new DragEvent(drops ? 'drop' : 'dragleave', { ...how, cancelable: drops }));
  source.dispatchEvent(new DragEvent('dragend', how));
  return drops;
}
