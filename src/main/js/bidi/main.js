// What the Firefox driver does by script, because its protocol cannot. It shares the page script's
// sandbox, and runs just before it.
import { drag, endDrag, installDragging } from './drag.js';
import { installFocus } from './focus.js';
import { possibleHosts } from './hosts.js';
import { installReports } from './reports.js';
import { focusedFrame, insert } from './text.js';

/** @param {(report: object) => void} report */
export function install(report) {
  installFocus();
  installDragging();
  installReports(report);
  Object.assign(globalThis, { bridleReport: report, bidi: { drag, endDrag, focusedFrame, insert, possibleHosts } });
}
