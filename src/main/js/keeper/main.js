// Runs in a blank tab of a Chromium that outlives our connections, as a client of its protocol.
//
// Chromium lets only the clients that saw a dialog open answer it, and tells no later one of it.
// This client is always there, so a server that connects later can ask it.

/** @typedef {{ send(text: string): void, onmessage: (text: string) => void }} Port */

/** The open dialogs, by their tabs. @type {Map<string, { session: string, dialog: object }>} */
const open = new Map();
/** @type {Map<string, string>} */
const tabOfSession = new Map();
let lastId = 0;

/** @param {Port} port @param {string} method @param {object} params @param {string} [sessionId] */
function send(port, method, params, sessionId) {
  port.send(JSON.stringify({ id: ++lastId, method, params, sessionId }));
}

/** @param {Port} port @param {string} text */
function hear(port, text) {
  const { method, params, sessionId } = JSON.parse(text);
  const tab = tabOfSession.get(sessionId) ?? '';
  if (method === 'Target.attachedToTarget') {
    tabOfSession.set(params.sessionId, params.targetInfo.targetId);
    send(port, 'Page.enable', {}, params.sessionId);
  } else if (method === 'Target.detachedFromTarget') {
    tabOfSession.delete(params.sessionId);
    open.delete(params.targetId);
  } else if (method === 'Page.javascriptDialogOpening') {
    open.set(tab, { session: sessionId, dialog: params });
  } else if (method === 'Page.javascriptDialogClosed') {
    open.delete(tab);
  }
}

/** @param {Port} port */
export function install(port) {
  port.onmessage = (text) => hear(port, text);
  const filter = [{ type: 'page' }];
  send(port, 'Target.setAutoAttach', { autoAttach: true, waitForDebuggerOnStart: false, flatten: true, filter });
  const keeper = {
    dialogs: () => Object.fromEntries([...open].map(([tab, { dialog }]) => [tab, dialog])),
    /** False if the tab has no dialog. @param {string} tab @param {object} answer */
    answer(tab, answer) {
      const session = open.get(tab)?.session;
      if (session) send(port, 'Page.handleJavaScriptDialog', answer, session);
      return !!session;
    },
  };
  Object.assign(globalThis, { keeper });
}
