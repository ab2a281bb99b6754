// HTML5 drag and drop, which the browser starts only for a real mouse.
import { closestOf } from '../../page/dom.js';
import { fire } from './events.js';

/** @type {{ source: Element, data: DataTransfer, over?: Element, accepted: boolean } | undefined} */
let carried;

export const isDragging = () => !!carried;

/** @param {Element} target @param {string} type @param {object} options @param {DataTransfer} dataTransfer */
function send(target, type, options, dataTransfer) {
  return fire(target, new DragEvent(type, { ...options, dataTransfer }));
}

/** Whether the press has become a drag. @param {Element} pressed @param {object} options */
export function startDrag(pressed, options) {
  const source = closestOf(pressed, (each) => each instanceof HTMLElement && each.draggable);
  const data = new DataTransfer();
  if (source && send(source, 'dragstart', options, data)) carried = { source, data, accepted: false };
  return !!carried;
}

/** @param {Element} target @param {object} options */
export function dragOver(target, options) {
  if (!carried) return;
  const { source, data, over } = carried;
  send(source, 'drag', options, data);
  if (target !== over) {
    send(target, 'dragenter', { ...options, relatedTarget: over }, data);
    if (over) send(over, 'dragleave', { ...options, relatedTarget: target }, data);
  }
  // A real drag proposes an effect, which a drop zone refuses by setting it to none.
  const allowed = data.effectAllowed;
  data.dropEffect = /^(move|link)/.test(allowed) ? /** @type {'move'} */ (allowed.slice(0, 4)) : 'copy';
  carried.over = target;
  carried.accepted = !send(target, 'dragover', options, data) && `${data.dropEffect}` !== 'none';
}

/** @param {object} options */
export function drop(options) {
  if (!carried) return;
  const { source, data, over, accepted } = carried;
  carried = undefined;
  if (!accepted) data.dropEffect = 'none';
  if (over) send(over, accepted ? 'drop' : 'dragleave', options, data);
  send(source, 'dragend', options, data);
}
