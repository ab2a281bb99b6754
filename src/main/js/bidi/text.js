// Text that arrives whole. WebDriver has only keys, and a line break among them would send a form.
import { pageScript } from './page.js';

async function focused() {
  const { number } = JSON.parse(await pageScript().call('focused', {}));
  return pageScript().element(number);
}

export async function focusedFrame() {
  // A promise would look for `then` on a window of another origin, and be refused.
  return [/** @type {HTMLIFrameElement | undefined} */ (await focused())?.contentWindow];
}

/** The browser's own editor inserts it and fires `input`, but announces nothing first. @param {string} text */
export async function insert(text) {
  const target = (await focused()) ?? document.body;
  const options = { bubbles: true, cancelable: true, composed: true, inputType: 'insertText', data: text };
  for (const type of ['beforeinput', 'textInput']) {
    // Only this sandbox can see or set the mark, by which the typing guard knows the event.
    if (!target.dispatchEvent(Object.assign(new InputEvent(type, options), { fromDriver: true }))) return;
  }
  document.execCommand('insertText', false, text);
}
