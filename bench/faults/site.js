// The pages that the agents visit. The site is also the witness: it sees whose cookie comes, and what runs twice.
import { once } from 'node:events';
import { createServer } from 'node:http';

const button = (script) => `<button onclick="${script}">Go</button>`;

/** Each of these misbehaves once its button is clicked. */
export const HOSTILE = {
  loop: button('for (;;);'),
  memory: button('window.hoard = []; for (let i = 0; i < 60; i++) hoard.push(new Uint8Array(1e7).fill(1))'),
  dialogs: button('for (;;) alert(Date.now())'),
  popups: button("for (let i = 0; i < 12; i++) window.open('about:blank')"),
  logs: button(
    "let n = 0; const t = setInterval(() => { for (let i = 0; i < 100; i++) console.error('x'.repeat(999)); if (++n > 30) clearInterval(t) }, 10)",
  ),
  downloads: button(
    "for (let i = 0; i < 20; i++) Object.assign(document.createElement('a'), { href: '/file', download: `f${i}.txt` }).click()",
  ),
};

export async function startSite(report) {
  const orders = new Map();
  const holds = new Map();
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://site');
    const [, page, workspace] = pathname.split('/');
    const login = /(?:^|; )login=([^;]+)/.exec(request.headers.cookie ?? '')?.[1] ?? 'nobody';
    if (workspace && login !== 'nobody' && !login.startsWith(`${workspace}.`)) {
      report.violation('isolation', `${workspace} sent the cookie ${login}`);
    }
    let body = HOSTILE[page] ?? '';
    if (page === 'login' && request.method === 'POST') {
      await holds.get(workspace)?.();
      response.setHeader('set-cookie', `login=${workspace}.${searchParams.get('n')}; Path=/; HttpOnly`);
      body = '<p>Welcome';
    } else if (page === 'login') {
      body = '<form method=post><button>Sign in</button></form>';
    } else if (page === 'order' && request.method === 'POST') {
      const id = searchParams.get('id');
      orders.set(id, (orders.get(id) ?? 0) + 1);
      if (orders.get(id) > 1) report.violation('twice', `the order ${id} was placed again`);
      // Slow enough for a fault to come between the effect and the reply.
      await new Promise((resolve) => setTimeout(resolve, 150));
      body = '<p>Ordered';
    } else if (page === 'order') {
      body = `<form method=post><label>Note <input name=note></label><button>By form</button></form>
        <button onclick="fetch('', { method: 'POST' }).then(() => this.after('Ordered'))">By script</button>`;
    } else if (page === 'home') {
      body = `<p>Signed in as ${login}`;
    }
    // On a connection that is kept, a browser itself may send a request again.
    response.writeHead(200, { 'content-type': 'text/html', 'cache-control': 'no-store', connection: 'close' });
    response.end(`<!doctype html><title>${page}</title><link rel="icon" href="data:,">${body}`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: (path) => `http://127.0.0.1:${server.address().port}/${path}`,
    /** Until this is called again, the workspace's sign-ins are answered only after `meanwhile`. */
    holdLogins: (workspace, meanwhile) => holds.set(workspace, meanwhile),
    timesOrdered: (id) => orders.get(id) ?? 0,
    close: () => server.close().closeAllConnections(),
  };
}
