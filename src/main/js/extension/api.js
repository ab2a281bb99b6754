// The WebExtension API, and the failures that the server is told of by code.

/** @type {any} */
export const api = /** @type {any} */ (globalThis).browser;

export const AUTOMATION = { origins: ['<all_urls>'] };
export const CONTAINERS = { permissions: ['cookies'] };

/** The server words each code: see `Refusals.java`. */
export class Refusal extends Error {
  /**
   * @param {'AUTOMATION' | 'CONTAINERS' | 'TAB_GONE' | 'NO_TAB' | 'TAB_TAKEN' | 'DOCUMENT_GONE' | 'ILLEGAL_URL'
   *   | 'SCRIPT_THREW' | 'EVAL_FORBIDDEN' | 'OUT_OF_REACH' | 'NO_DIALOG' | 'TOO_LARGE'} code
   * @param {string} [message]
   */
  constructor(code, message = '') {
    super(message);
    this.code = code;
  }
}

/** An error as it goes into a message. @param {any} error @param {string} code for one that has none */
export function plainError(error, code) {
  return error instanceof Refusal
    ? { code: error.code, message: error.message }
    : { code, message: `${error?.message ?? error}` };
}

/** @param {ArrayBuffer | Uint8Array} bytes */
export function hex(bytes) {
  return [...new Uint8Array(bytes)].map((byte) => byte.toString(16).padStart(2, '0')).join('');
}

export function randomWord() {
  return hex(crypto.getRandomValues(new Uint8Array(16)));
}
