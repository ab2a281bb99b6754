// Draws refs over the controls in view, for one screenshot.
import { boxesOf } from './geometry.js';
import { elementNumbered } from './refs/registry.js';

const LABEL = 'position:absolute;box-sizing:border-box;outline:2px solid #d6004c;';
const TAG =
  'position:absolute;left:-2px;padding:0 3px;background:#d6004c;color:#fff;' +
  'font:bold 11px/14px sans-serif;white-space:nowrap;';

/** @type {HTMLElement | undefined} */
let overlay;

export function clearAnnotations() {
  overlay?.remove();
  overlay = undefined;
}

/** @param {[number: number, label: string][]} labels */
export function annotate(labels) {
  clearAnnotations();
  const create = (/** @type {string} */ style) => {
    const element = /** @type {HTMLElement} */ (document.createElementNS('http://www.w3.org/1999/xhtml', 'div'));
    element.style.cssText = style;
    return element;
  };
  overlay = create('all:initial;position:absolute;left:0;top:0;pointer-events:none');
  const root = overlay.attachShadow({ mode: 'closed' });
  for (const [number, label] of labels) {
    const element = elementNumbered(number);
    const [box] = element ? boxesOf(element) : [];
    if (!box) continue;
    const place = `left:${box.x + scrollX}px;top:${box.y + scrollY}px`;
    const frame = create(`${LABEL}${place};width:${box.width}px;height:${box.height}px`);
    frame.appendChild(create(`${TAG}top:${box.y < 16 ? '100%' : '-16px'}`)).textContent = label;
    root.append(frame);
  }
  // As a popover it lies over even a modal dialog.
  overlay.popover = 'manual';
  document.documentElement.append(overlay);
  overlay.showPopover();
}
