// Takes the official TypeScript clients through a profile's tools. Every second POST goes to another server.
// Usage: node profiles.js MCP_URL OTHER_PORT TOKEN PAGE
import assert from 'node:assert/strict';
import { Client as SecondClient, StreamableHTTPClientTransport as SecondHttp } from '@modelcontextprotocol/client';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { SSEClientTransport } from '@modelcontextprotocol/sdk/client/sse.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';

const [address, otherPort, token, page] = process.argv.slice(2);
const info = { name: 'bridle-tests', version: '1' };
const headers = { Authorization: `Bearer ${token}` };

let posts = 0;
function balanced(url, request) {
  const to = new URL(url);
  if (request?.method === 'POST' && posts++ % 2 === 1) to.port = otherPort;
  return fetch(to, request);
}
const options = { requestInit: { headers }, fetch: balanced };

async function converse(client, transport) {
  await client.connect(transport);
  const call = async (name, args = {}) => {
    const { content, isError = false } = await client.callTool({ name: `browser_${name}`, arguments: args });
    assert.equal(content.length, 1);
    return { ...JSON.parse(content[0].text), isError };
  };
  const { tools } = await client.listTools();
  assert.equal(tools.length, 11);
  assert.deepEqual(tools.find(({ name }) => name === 'browser_type').inputSchema.required, ['text']);

  const { ariaSnapshot } = await call('navigate', { url: page });
  const ref = /button "Greet" \[ref=(e\d+)]/.exec(ariaSnapshot)[1];
  assert.equal((await call('type', { selector: 'input', text: 'Ada' })).ok, true);
  assert.match((await call('click', { ref })).ariaSnapshot, /Hello Ada/);
  assert.deepEqual((await call('extract', { selector: 'button' })).values, ['Hello Ada']);
  const { artifact } = await call('screenshot');
  assert.equal((await fetch(new URL(artifact.url, address), { headers })).headers.get('content-type'), 'image/png');

  const failed = await call('click', { selector: '#absent', timeout: 50 });
  assert.equal(failed.isError, true);
  assert.match(failed.errorMessage, /#absent/);

  assert.equal((await call('close')).closed, true);
  assert.equal((await call('snapshot')).url, 'about:blank');
  await transport.terminateSession?.();
  await client.close();
}

await converse(new Client(info), new SSEClientTransport(new URL(`${address}/sse`), options));
console.log('sse passed');
await converse(new Client(info), new StreamableHTTPClientTransport(new URL(address), options));
console.log('streamable passed');
await converse(new SecondClient(info), new SecondHttp(new URL(address), options));
console.log('sdk 2 passed');
