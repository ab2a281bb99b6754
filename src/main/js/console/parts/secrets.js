import { tag } from '../lib/preact.js';
import { badge, card, empty, facts, problem } from './basics.js';

/**
 * @typedef {object} Secret
 * @property {string} name
 * @property {string[]} keys
 * @property {string} description
 * @property {string[]} allowed_urls
 * @property {boolean} restricted
 * @property {string[]} [allowed_urls_rejected]
 * @property {{source: string, location: string}[]} origins
 * @property {string[]} [keys_unresolved]
 */

/** @param {{secrets: Secret[]}} catalogue */
export function secretList({ secrets }) {
  const advice = [
    'An agent types a secret by its name, and never sees its value. Point ',
    tag('code', 'secrets.dirs'),
    ' at a folder to add some.',
  ];
  return secrets.length ? tag('div.columns', secrets.map(secret)) : tag('div.card', empty('key', 'No secrets', advice));
}

/** @param {Secret} secret */
function secret({
  name,
  keys,
  description,
  allowed_urls,
  restricted,
  allowed_urls_rejected: rejected,
  origins,
  keys_unresolved,
}) {
  const state = rejected
    ? badge('Disabled', 'bad')
    : restricted
      ? badge('Restricted', 'good')
      : badge('Any site', 'warn');
  const lines = (/** @type {string[]} */ texts) => texts.map((text) => tag('div.mono', text));
  const key = (/** @type {string} */ each) =>
    keys_unresolved?.includes(each) ? badge(`${each}: no value`, 'bad') : badge(each);
  return card(
    name,
    state,
    tag(
      'div.padded.stack',
      problem(rejected && `These are not origins: ${rejected.join(', ')}`),
      facts([
        ['Description', description],
        ['Keys', tag('div.row.flow', keys.map(key))],
        ['Typed on', allowed_urls.length ? lines(allowed_urls) : restricted ? 'No site' : 'Any site'],
        ['Declared in', lines(origins.map((origin) => origin.location))],
      ]),
    ),
  );
}
