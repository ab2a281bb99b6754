// Authorization code with PKCE, as a public client. The tokens stay in memory.
import { signIn } from './api.js';

/** @typedef {{issuer: string, client_id: string, audience: string, scope: string}} Provider */

const PENDING = 'bridle.sign-in';

/**
 * Leaves for the issuer's page, which sends the person back to the console's root.
 *
 * @param {Provider} provider
 */
export async function beginSignIn({ issuer, client_id, audience, scope }) {
  if (!crypto.subtle) throw new Error('Single sign-on needs the console to be opened over https, or on localhost.');
  const found = await ask(`${issuer.replace(/\/$/, '')}/.well-known/openid-configuration`);
  if (found.issuer !== issuer || !/^https?:/.test(found.authorization_endpoint)) {
    throw new Error(`The discovery document of ${issuer} is not that issuer's. Check oidc.issuer.`);
  }
  const [state, verifier] = [random(), random()];
  const named = found.authorization_response_iss_parameter_supported === true;
  const pending = { state, verifier, issuer, named, client_id, endpoint: found.token_endpoint, back: location.href };
  sessionStorage.setItem(PENDING, JSON.stringify(pending));
  const digest = await crypto.subtle.digest('SHA-256', new TextEncoder().encode(verifier));
  const address = new URL(found.authorization_endpoint);
  Object.entries({
    response_type: 'code',
    client_id,
    redirect_uri: document.baseURI,
    scope,
    audience,
    state,
    code_challenge: base64url(new Uint8Array(digest)),
    code_challenge_method: 'S256',
  }).forEach(([name, value]) => address.searchParams.set(name, value));
  location.assign(address);
}

/** If the issuer has just sent the person back, redeems the code and returns to the screen that they had asked for. */
export async function finishSignIn() {
  const answer = new URLSearchParams(location.search);
  if (!answer.has('state')) return;
  const pending = JSON.parse(sessionStorage.getItem(PENDING) ?? 'null');
  sessionStorage.removeItem(PENDING);
  history.replaceState(null, '', pending?.back ?? document.baseURI);
  if (pending?.state !== answer.get('state')) throw new Error('That sign-in did not begin in this tab. Start again.');
  // RFC 9207: an issuer that promises to name itself in its answers must do so.
  if (answer.has('iss') ? answer.get('iss') !== pending.issuer : pending.named) {
    throw new Error(`That answer did not come from ${pending.issuer}. Start again.`);
  }
  if (answer.has('error')) throw refusal(Object.fromEntries(answer));
  const body = new URLSearchParams({
    grant_type: 'authorization_code',
    code: answer.get('code') ?? '',
    redirect_uri: document.baseURI,
    client_id: pending.client_id,
    code_verifier: pending.verifier,
  });
  let tokens = await ask(pending.endpoint, { method: 'POST', body });
  await signIn(String(tokens.access_token), async () => {
    const { refresh_token } = tokens;
    if (!refresh_token) throw new Error('The issuer gave no refresh token.');
    const refresh = new URLSearchParams({ grant_type: 'refresh_token', refresh_token, client_id: pending.client_id });
    tokens = { refresh_token, ...(await ask(pending.endpoint, { method: 'POST', body: refresh })) };
    return String(tokens.access_token);
  });
}

/**
 * @param {string} address
 * @param {RequestInit} [options]
 */
async function ask(address, options) {
  const reply = await fetch(address, options).catch(() => {
    throw new Error(
      `${address} cannot be reached. The issuer must allow requests from ${location.origin}, ` +
        'and that address must be on the origin of oidc.issuer or oidc.jwks_uri.',
    );
  });
  const json = await reply.json().catch(() => ({}));
  if (!reply.ok) throw refusal({ error: `HTTP ${reply.status}`, ...json });
  return json;
}

/** @param {Record<string, string>} answer */
function refusal(answer) {
  return new Error(`The issuer refused the sign-in: ${answer.error_description ?? answer.error}`);
}

function random() {
  return base64url(crypto.getRandomValues(new Uint8Array(32)));
}

/** @param {Uint8Array} bytes */
function base64url(bytes) {
  return btoa(String.fromCharCode(...bytes))
    .replaceAll('+', '-')
    .replaceAll('/', '_')
    .replaceAll('=', '');
}
