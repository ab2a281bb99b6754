// Clicks. Firefox lets no synthetic one open a tab, so for a link the background page does that, behind the user's.
import { closestOf } from '../../page/dom.js';
import { fire } from './events.js';
import { post } from './line.js';

/** @param {HTMLAnchorElement} link @param {MouseEvent} event */
function wantsTab(link, { button, ctrlKey, metaKey }) {
  const target = link.target || document.querySelector('base[target]')?.getAttribute('target') || '';
  const elsewhere = button === 1 || ctrlKey || metaKey || target.toLowerCase() === '_blank';
  return elsewhere && button !== 2 && /^https?:/.test(link.href) && !link.hasAttribute('download');
}

/** @param {Element} element @param {MouseEvent} event */
export function click(element, event) {
  const link = /** @type {HTMLAnchorElement | null} */ (
    closestOf(element, (each) => each.matches('a[href], area[href]'))
  );
  if (!link) return void fire(element, event);
  // Added just now, these run after the page's own, wherever it stops the event.
  const last = (/** @type {Event} */ heard) => {
    if (heard !== event || !(heard.cancelBubble || heard.currentTarget === window)) return;
    if (event.defaultPrevented || !wantsTab(link, event)) return;
    event.preventDefault();
    post({ request: 'open', url: link.href });
  };
  /** @type {EventTarget[]} */
  const path = [window];
  for (let at = /** @type {Node | null} */ (element); at; at = at.parentNode ?? /** @type {ShadowRoot} */ (at).host)
    path.push(at);
  path.forEach((each) => each.addEventListener(event.type, last));
  fire(element, event);
  path.forEach((each) => each.removeEventListener(event.type, last));
}
