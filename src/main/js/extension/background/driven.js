// The tabs that Bridle drives. Nothing is read from any other, and nothing done to it.
import { Refusal } from '../api.js';
import { tell } from './link.js';

/**
 * @typedef {object} Driven
 * @property {number} id
 * @property {number} context
 * @property {boolean} made Bridle opened it, and so may close it.
 * @property {string} url
 * @property {number} actedAt When it was last given input or a script.
 */

/** @type {Map<number, Driven>} */
export const driven = new Map();

export const watchers = {
  /** Each hears of a tab that is no longer driven. @type {((tab: number) => void)[]} */
  released: [],
  changed() {},
};

/** @param {number} id */
export function drivenTab(id) {
  const tab = driven.get(id);
  if (!tab) throw new Refusal('TAB_GONE');
  return tab;
}

/** @param {{ id: number, context: number, made: boolean, url: string }} tab @param {number} [opener] */
export function drive(tab, opener) {
  driven.set(tab.id, { ...tab, actedAt: -Infinity });
  tell('joined', { tab: tab.id, context: tab.context, made: tab.made, opener });
  watchers.changed();
}

/** @param {number} id */
export function release(id) {
  if (!driven.delete(id)) return;
  tell('left', { tab: id });
  watchers.released.forEach((watcher) => watcher(id));
  watchers.changed();
}
