// Bridle's own tools, started from the project's root or from $BRIDLE.
import { resolve } from 'node:path';

const CURSOR = /\bcursor: (\S+)\s*$/;

function ref(snapshot, role, name) {
  const found = new RegExp(`${role} "${name}" (@\\w+)`).exec(snapshot);
  if (!found) throw new Error(`no ${role} "${name}" in the reply`);
  return found[1];
}

export default {
  name: 'bridle',

  launch({ browser, dir }) {
    const env = process.env.JAVA_HOME ? { JAVA_HOME: process.env.JAVA_HOME } : {};
    return {
      command: resolve(process.env.BRIDLE ?? 'bridle'),
      args: ['mcp', '--browser-path', browser, '--data-dir', dir],
      env,
    };
  },

  driver(call) {
    const navigate = (url) => call('navigate', { url });

    async function whole(tool, args) {
      const parts = [];
      let cursor;
      do {
        const { text } = await call(tool, { ...args, max_tokens: 20000, cursor });
        cursor = CURSOR.exec(text)?.[1];
        parts.push(text);
      } while (cursor);
      return { text: parts.join('\n') };
    }

    const steps = ({ text }, { fields, button }) => [
      { tool: 'fill', args: { fields: Object.fromEntries(fields.map((f) => [ref(text, f.role, f.label), f.value])) } },
      { tool: 'click', args: { target: ref(text, 'button', button) } },
    ];

    // A reply that reaches a new page carries its snapshot, so neither task asks for one.
    async function tools({ url, login, form }) {
      let page = await navigate(url);
      for (const job of [login, form]) {
        for (const { tool, args } of steps(page, job)) page = await call(tool, args);
      }
      return page;
    }

    async function batch({ url, login, form }) {
      let page = await navigate(url);
      for (const job of [login, form]) page = await call('batch', { steps: steps(page, job) });
      return page;
    }

    async function openSession(url, workspace = 'second') {
      await call('navigate', { url, workspace });
      return {
        snapshot: () => call('snapshot', { workspace }),
        close: () => call('session', { action: 'close', workspace }),
      };
    }

    return {
      navigate,
      snapshot: () => call('snapshot'),
      fullSnapshot: () => whole('snapshot'),
      ref,
      click: (target) => call('click', { target }),
      fill: (target, value) => call('fill', { target, value }),
      readText: () => whole('read', { format: 'text' }),
      screenshot: () => call('screenshot'),
      openSession,
      tasks: { tools, batch },
    };
  },
};
