// What all synthetic input has in common.

/** The keys that are held, as an event's options name them. */
export const held = { altKey: false, ctrlKey: false, metaKey: false, shiftKey: false };

export const BUBBLING = { bubbles: true, cancelable: true, composed: true };

/**
 * Whether the page let the event take its course. Only this world can see or set the mark, by which the page
 * script's guards know the event.
 * @param {EventTarget} target
 * @param {Event} event
 */
export function fire(target, event) {
  return target.dispatchEvent(Object.assign(event, { fromDriver: true }));
}

const channel = new MessageChannel();
/** @type {(() => void)[]} */
const turns = [];
channel.port1.onmessage = () => turns.shift()?.();

/** Real events come in tasks of their own, between which a page's promises settle. @returns {Promise<void>} */
export function nextTask() {
  return new Promise((resolve) => {
    turns.push(resolve);
    channel.port2.postMessage(0);
  });
}

/** @param {Element} field */
export function announceValue(field) {
  fire(field, new Event('input', { bubbles: true, composed: true }));
  fire(field, new Event('change', { bubbles: true }));
}
