// The code that this extension and one server share, and the proofs that each gives of knowing it.
import { api, hex } from '../api.js';

const USUAL_PORT = 8765;

/** @param {string} name @returns {Promise<any>} */
export async function bundled(name) {
  try {
    return await (await fetch(api.runtime.getURL(name))).json();
  } catch {
    return {};
  }
}

/**
 * What was typed into the options page, or else what `bridle extension` put into the folder. The zip has none.
 * @returns {Promise<{ code: string, port: number }>}
 */
export async function pairing() {
  const { pairing: typed } = await api.storage.local.get('pairing');
  return { code: '', port: USUAL_PORT, ...(await bundled('pairing.json')), ...typed };
}

/**
 * The port is part of it, so that a program which holds our port cannot pass the exchange on to a server elsewhere.
 * @param {{ code: string, port: number }} paired
 * @param {'server' | 'extension'} speaker
 * @param {string} ours the extension's nonce
 * @param {string} theirs the server's
 */
export async function proof({ code, port }, speaker, ours, theirs) {
  const bytes = (/** @type {string} */ text) => new TextEncoder().encode(text);
  const key = await crypto.subtle.importKey('raw', bytes(code), { name: 'HMAC', hash: 'SHA-256' }, false, ['sign']);
  return hex(await crypto.subtle.sign('HMAC', key, bytes(`${speaker} ${port} ${ours} ${theirs}`)));
}
