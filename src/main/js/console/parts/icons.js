import { el } from '../lib/preact.js';

const RING = 'M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18';

const PATHS = {
  alert: `${RING}M12 8v5M12 16v.1`,
  back: 'M15 5l-7 7l7 7',
  browser: 'M5 4h14a2 2 0 0 1 2 2v12a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2M3 9h18',
  check: 'M5 13l4 4L19 7',
  chrome: `${RING}M12 8.5a3.5 3.5 0 1 0 0 7a3.5 3.5 0 0 0 0-7M12 8.5h8.2M9 13.8L4.9 6.6M15 13.8L11 20.9`,
  clock: `${RING}M12 7v5l3 2`,
  close: 'M6 6l12 12M18 6L6 18',
  copy: 'M9 9h11v11H9zM5 15H4V4h11v1',
  file: 'M14 3H7a2 2 0 0 0-2 2v14a2 2 0 0 0 2 2h10a2 2 0 0 0 2-2V8zM14 3v5h5',
  firefox: 'M14 3c0 2 2.5 3.5 2.5 8a4.5 4.5 0 0 1-8.7 1.6L11 11L8 9V5.5L5.8 7.2L5 6a9 9 0 1 0 9-3',
  flow: 'M4 4h6v6H4zM14 14h6v6h-6zM7 10v4a3 3 0 0 0 3 3h4',
  folder: 'M3 7a2 2 0 0 1 2-2h4l2 3h8a2 2 0 0 1 2 2v7a2 2 0 0 1-2 2H5a2 2 0 0 1-2-2z',
  globe: `${RING}M3 12h18M12 3c-5 5-5 13 0 18c5-5 5-13 0-18`,
  keep: 'M7 4h10v16l-5-4l-5 4z',
  key: 'M8 11a4.5 4.5 0 1 0 0 9a4.5 4.5 0 0 0 0-9M11.3 12.3L20 4M16 8l3 3',
  keyboard: 'M3 6h18v12H3zM7 10v.1M12 10v.1M17 10v.1M8 14h8',
  next: 'M9 5l7 7l-7 7',
  open: 'M14 4h6v6M20 4l-9 9M18 14v6H4V6h6',
  play: 'M7 5l12 7l-12 7z',
  plus: 'M12 5v14M5 12h14',
  power: 'M12 3v9M7 6.5a8 8 0 1 0 10 0',
  reload: 'M19.5 14a8 8 0 1 1-1.2-7L20 9M20 4v5h-5',
  search: 'M11 4a7 7 0 1 0 0 14a7 7 0 0 0 0-14M16 16l4 4',
  terminal: 'M5 7l5 5l-5 5M13 17h6',
  trash: 'M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13',
  video: 'M3 6h13v12H3zM16 10l5-3v10l-5-3',
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  return el('svg.icon', { viewBox: '0 0 24 24', 'aria-hidden': 'true' }, el('path', { d: PATHS[name] }));
}

/**
 * Which browser a workspace has, lit while it runs.
 *
 * @param {string | null} browser
 * @param {boolean} live
 */
export function browserMark(browser, live) {
  const name = browser === 'firefox' || browser === 'chrome' ? browser : 'browser';
  return el('span.mark', { class: live && 'live', role: 'img', 'aria-label': name, title: name }, icon(name));
}
