// Takes the official TypeScript clients through a whole conversation with the fixture toolset.
// Usage: node clients.js http URL TOKEN | node clients.js stdio COMMAND ARGUMENT...
import assert from 'node:assert/strict';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Client as FirstClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as FirstStdio } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport as FirstHttp } from '@modelcontextprotocol/sdk/client/streamableHttp.js';

const [door, address, ...rest] = process.argv.slice(2);
const info = { name: 'bridle-tests', version: '1' };

function transport(Http, Stdio) {
  const headers = { Authorization: `Bearer ${rest[0]}` };
  return door === 'http'
    ? new Http(new URL(address), { requestInit: { headers } })
    : new Stdio({ command: address, args: rest });
}

async function converse(client, call) {
  assert.equal(client.getServerVersion().name, 'bridle');
  assert.equal(client.getInstructions(), 'Tools for tests.');

  const { tools } = await client.listTools();
  assert.equal(tools[0].name, 'echo');
  assert.equal(tools[0].annotations.readOnlyHint, true);

  const said = 'é😀\n"\u2028';
  const echoed = await call({ name: 'echo', arguments: { say: said } });
  assert.deepEqual(echoed.content, [{ type: 'text', text: said }]);
  assert.equal((await call({ name: 'picture' })).content[1].mimeType, 'image/png');

  const failed = await call({ name: 'fail' });
  assert.equal(failed.isError, true);
  assert.equal(failed.content[0].text, 'COVERED: It went wrong. Try again.');
  await assert.rejects(call({ name: 'missing' }), { code: -32602 });

  // The call is given up on its first progress report, so this shows both.
  const abort = new AbortController();
  const held = call({ name: 'hold' }, { signal: abort.signal, onprogress: () => abort.abort() });
  await assert.rejects(held);
  assert.ok(abort.signal.aborted);
  assert.equal((await call({ name: 'was_cancelled' })).content[0].text, 'true');
  await client.close();
}

const first = new FirstClient(info);
await first.connect(transport(FirstHttp, FirstStdio));
await converse(first, (params, options) => first.callTool(params, undefined, options));
console.log('sdk 1 passed');

for (const mode of ['legacy', 'auto']) {
  const client = new Client(info, { versionNegotiation: { mode } });
  await client.connect(transport(StreamableHTTPClientTransport, StdioClientTransport));
  const revision = client.getNegotiatedProtocolVersion();
  await converse(client, (params, options) => client.callTool(params, options));
  console.log(`client 2 passed on ${revision}`);
}
