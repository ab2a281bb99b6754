// The page's side of MCP Apps: JSON-RPC with the chat that frames it.

const PROTOCOL = '2026-01-26';

/** @type {Map<number, {resolve: (result: any) => void, reject: (error: Error) => void}>} */
const awaited = new Map();
let lastId = 0;

/**
 * @param {string} method
 * @param {object} params
 * @returns {Promise<any>}
 */
export function askHost(method, params) {
  return new Promise((resolve, reject) => {
    awaited.set(++lastId, { resolve, reject });
    post({ id: lastId, method, params });
  });
}

/**
 * Makes the handshake, and from then on follows the host's theme and reports the page's height.
 *
 * @param {(result: any) => void} hear gets the result of the tool call that the page is for
 */
export async function connect(hear) {
  addEventListener('message', ({ source, data }) => {
    if (source !== parent || data?.jsonrpc !== '2.0') return;
    if (!data.method) settle(data);
    else if (data.id !== undefined) answer(data);
    else if (data.method === 'ui/notifications/tool-result') hear(data.params);
    else if (data.method === 'ui/notifications/tool-cancelled')
      hear({ isError: true, content: [{ text: 'The call was cancelled.' }] });
    else if (data.method === 'ui/notifications/host-context-changed') adopt(data.params);
  });
  const { hostContext } = await askHost('ui/initialize', {
    protocolVersion: PROTOCOL,
    appInfo: { name: 'bridle', version: '1' },
    appCapabilities: {},
  });
  adopt(hostContext);
  post({ method: 'ui/notifications/initialized', params: {} });
  const report = () =>
    post({ method: 'ui/notifications/size-changed', params: { height: document.body.offsetHeight } });
  new ResizeObserver(report).observe(document.body);
}

/** @param {{theme?: string} | undefined} context */
function adopt(context) {
  if (context?.theme) document.documentElement.dataset.theme = context.theme;
}

/** @param {{id: number, result?: object, error?: {message: string}}} response */
function settle({ id, result, error }) {
  if (error) awaited.get(id)?.reject(new Error(error.message));
  else awaited.get(id)?.resolve(result);
  awaited.delete(id);
}

/** @param {{id: number, method: string}} request */
function answer({ id, method }) {
  const known = method === 'ping' || method === 'ui/resource-teardown';
  post({ id, ...(known ? { result: {} } : { error: { code: -32601, message: `Method not found: ${method}` } }) });
}

/** @param {object} message */
function post(message) {
  parent.postMessage({ jsonrpc: '2.0', ...message }, '*');
}
