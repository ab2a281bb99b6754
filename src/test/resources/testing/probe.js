// Runs first in every page: reports what really happened there, and answers the suite's questions.
// It keeps its own copies of the built-ins it needs, because some pages replace them.
{
  const { parse, stringify } = JSON;
  const send = fetch.bind(window);
  const byId = document.getElementById.bind(document);
  const now = Date.now;
  const base = `/${location.pathname.split('/')[1]}`;
  let delivered = Promise.resolve();
  let count = 0;

  window.$ = byId;
  window.cues = {};
  // Not sendBeacon: browsers hold beacons back while other requests are open.
  window.report = (type, value) => {
    const body = stringify({ type, value, time: now(), order: ++count });
    const sent = send(`${base}/report`, { method: 'POST', body, keepalive: true, mode: 'no-cors' }).catch(() => {});
    delivered = delivered.then(() => sent);
  };

  // Every click is reported under the nearest id. A closed shadow root needs a listener of its own.
  window.reportClick = (event) => {
    let id = 'nothing';
    for (const node of event.composedPath()) {
      if (node.localName && node.id) {
        id = node.id;
        break;
      }
    }
    if (id !== 'closed-host') report('click', event.isTrusted ? id : `${id} (untrusted)`);
  };
  addEventListener('click', reportClick, true);

  const valueOf = (field) => {
    if (field.type === 'checkbox' || field.type === 'radio') return field.checked;
    return 'value' in field ? field.value : field.innerText.trim();
  };

  // Questions come over a WebSocket, since a server that waits for requests would wait for a long poll.
  const socket = new WebSocket(`ws://${location.host}${base}/probe`);
  socket.onmessage = ({ data }) => {
    const { question, cue, field } = parse(data);
    const known = cue ? cue in cues : Boolean(field && byId(field));
    const value = known ? (cue ? cues[cue]() : valueOf(byId(field))) : undefined;
    delivered.then(() => socket.send(stringify({ question, known, value })));
  };
}
