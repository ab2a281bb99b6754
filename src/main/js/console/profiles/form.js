// A profile's fields, for its form and for its page.
import { api, path } from '../lib/api.js';
import { tag } from '../lib/preact.js';
import { go } from '../lib/router.js';
import { ask, toast } from '../parts/dialogs.js';
import { field } from '../parts/forms.js';
import { API } from './common.js';

/** @import { Profile } from './common.js' */

/**
 * How a value is written in a field.
 *
 * @typedef {{write: (value: any) => string, read: (text: string) => unknown, attributes?: Record<string, unknown>}} Kind
 */

/** @type {Record<string, Kind>} */
const KINDS = {
  text: { write: String, read: String },
  number: { write: String, read: Number, attributes: { type: 'number', step: 'any', min: 0 } },
  seconds: {
    write: (ms) => String(ms / 1000),
    read: (text) => Math.round(Number(text) * 1000),
    attributes: { type: 'number', step: 'any', min: 0 },
  },
  hosts: { write: (hosts) => hosts.join(', '), read: (text) => text.split(/[\s,;]+/).filter(Boolean) },
  yes: {
    write: (on) => (on ? 'yes' : 'no'),
    read: (text) => text === 'yes',
    attributes: { options: ['', 'yes', 'no'] },
  },
  size: { write: ({ width, height }) => `${width}x${height}`, read: readSize, attributes: { placeholder: '1280x800' } },
};

const CONFIG = 'defaultSessionConfig';

/** @type {Record<string, [label: string, place: string, kind: Kind, attributes?: Record<string, unknown>][]>} */
const GROUPS = {
  '': [
    ['Name', 'name', KINDS.text, { required: true, minLength: 2, maxLength: 120 }],
    ['Key', 'key', KINDS.text, { placeholder: 'From the name' }],
    ['Status', 'status', KINDS.text, { options: ['active', 'disabled'] }],
    ['Description', 'description', KINDS.text, { maxLength: 1000 }],
  ],
  Sessions: [
    ['Viewport', `${CONFIG}.viewport`, KINDS.size],
    ['Headless', `${CONFIG}.headless`, KINDS.yes],
    ['Locale', `${CONFIG}.locale`, KINDS.text],
    ['User agent', `${CONFIG}.userAgent`, KINDS.text],
    ['Most at once', `${CONFIG}.maxConcurrentSessions`, KINDS.number],
    ['Idle timeout (s)', `${CONFIG}.idleTimeoutMs`, KINDS.seconds],
    ['Longest life (s)', `${CONFIG}.maxLifetimeMs`, KINDS.seconds],
    ['Action timeout (s)', `${CONFIG}.actionTimeoutMs`, KINDS.seconds],
    ['Navigation timeout (s)', `${CONFIG}.navigationTimeoutMs`, KINDS.seconds],
  ],
  Access: [
    ['Allowed hosts', `${CONFIG}.access.allowList`, KINDS.hosts, { placeholder: 'shop.example, *.cdn.example' }],
    ['Blocked hosts', `${CONFIG}.access.blockList`, KINDS.hosts],
  ],
  More: [
    ['Artifact bucket', 'artifactBucketKey', KINDS.text],
    ['Model', 'defaultModelKey', KINDS.text],
    ['Grid node', 'node', KINDS.text],
  ],
};

const FIELDS = Object.values(GROUPS).flat();

/**
 * What a profile sets, by label.
 *
 * @param {Profile} profile
 * @returns {[string, string][]}
 */
export function described(profile) {
  return FIELDS.filter(([, place]) => !/^(name|description)$/.test(place)).map(([label, place, kind]) => [
    label,
    textAt(profile, place, kind),
  ]);
}

/**
 * @param {Profile | null} profile null for a new one
 * @param {() => void} [changed]
 */
export function editProfile(profile, changed) {
  const body = Object.entries(GROUPS).map(([title, fields]) => [
    title && tag('h3.quiet', title),
    tag(
      'div.fields',
      fields.map(([label, place, kind, more]) =>
        field(label, place, { ...kind.attributes, ...more, defaultValue: textAt(profile, place, kind) }),
      ),
    ),
  ]);
  ask({
    title: profile ? `Edit ${profile.name}` : 'Create browser',
    look: 'wide',
    body: [tag('p.quiet', 'An empty field takes the server’s default.'), body],
    verb: profile ? 'Save' : 'Create',
    act: async (values) => {
      const route = profile ? API + path`/browsers/${profile.id}` : `${API}/browsers`;
      const { browser } = await api(profile ? 'PATCH' : 'POST', route, requestOf(values, profile));
      toast(`Saved ${browser.name}.`);
      if (profile) changed?.();
      else go(path`browser/${browser.id}`);
    },
  });
}

/**
 * A change replaces the whole session config, so what the form lacks is carried over.
 *
 * @param {Record<string, string>} values
 * @param {Profile | null} profile
 */
function requestOf(values, profile) {
  /** @type {Record<string, any>} */
  const request = { [CONFIG]: structuredClone(profile?.[CONFIG] ?? {}) };
  for (const [, place, kind] of FIELDS) {
    const names = place.split('.');
    const name = String(names.pop());
    const text = values[place].trim();
    const holder = names.reduce((outer, inner) => outer[inner] ?? (text ? (outer[inner] = {}) : {}), request);
    if (text) holder[name] = kind.read(text);
    else if (holder !== request) delete holder[name];
    else if (profile && name !== 'key') request[name] = null;
  }
  return request;
}

/**
 * @param {Profile | null} profile
 * @param {string} place
 * @param {Kind} kind
 */
function textAt(profile, place, kind) {
  const value = place.split('.').reduce((/** @type {any} */ outer, name) => outer?.[name], profile);
  return value == null ? '' : kind.write(value);
}

/** @param {string} text */
function readSize(text) {
  const [, width, height] = /^(\d+)\s*[x×,*]\s*(\d+)$/i.exec(text) ?? [];
  if (!width) throw new Error(`"${text}" is not a viewport. Write it as 1280x800.`);
  return { width: Number(width), height: Number(height) };
}
