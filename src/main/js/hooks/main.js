// The one script of ours that runs in the page's own realm. It leaves no global behind.
//
// The isolated world hands over a comment node, the carrier, which is in no document. Each side
// signals by events on it and writes what it has to say into its text.
import { listen, signal } from './natives.js';
import { trackRequests } from './requests.js';
import { reportListeners, trackListenersAndRoots } from './reveal.js';
import { trackStorage } from './storage.js';
import { trackTimers } from './timers.js';
import { begin, status, watch } from './work.js';

/** @param {FocusEvent} event */
function link(event) {
  event.stopImmediatePropagation();
  const carrier = /** @type {Comment} */ (event.relatedTarget);
  watch.shortMs = +carrier.data;
  watch.onIdle = () => signal(carrier, 'bridle-finished');
  listen(carrier, 'bridle-begin', () => begin(+carrier.data));
  listen(carrier, 'bridle-status', () => (carrier.data = status()));
  listen(carrier, 'bridle-listeners', () => reportListeners(carrier));
  trackTimers();
  trackRequests();
  trackListenersAndRoots(carrier);
  trackStorage(carrier);
}

listen(window, 'bridle-link', link, { once: true, capture: true });
