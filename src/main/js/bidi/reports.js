// Tells the driver what the protocol does not, or not in time.

/** @param {(report: object) => void} report */
export function installReports(report) {
  // Going back to an address with no fragment is not reported.
  addEventListener('hashchange', (event) => event.isTrusted && report({ what: 'moved', url: location.href }), true);
  // A page that is unloaded turns hidden too, but runs no more timers.
  addEventListener('visibilitychange', () => setTimeout(() => document.hidden && report({ what: 'hidden' })), true);
}
