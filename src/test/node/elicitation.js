// Has the official TypeScript clients answer the questions of the tool "ask", which asks two.
// Usage: node elicitation.js http URL | node elicitation.js stdio COMMAND ARGUMENT...
import assert from 'node:assert/strict';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Client as FirstClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as FirstStdio } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport as FirstHttp } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';

const [door, address, ...args] = process.argv.slice(2);
const info = { name: 'bridle-tests', version: '1' };
const capabilities = { elicitation: {} };
const transport = (Http, Stdio) =>
  door === 'http' ? new Http(new URL(address)) : new Stdio({ command: address, args });

async function converse(client, method, over) {
  const asked = [];
  const answers = [
    { action: 'accept', content: { confirm: true } },
    { action: 'decline' },
    { action: 'accept', content: { confirm: false } },
    { action: 'cancel' },
  ];
  client.setRequestHandler(method, ({ params }) => {
    asked.push(params.message);
    return answers.shift();
  });
  await client.connect(over);
  const ask = async () => (await client.callTool({ name: 'ask', arguments: {} })).content[0].text;
  assert.equal(await ask(), 'true false');
  assert.equal(await ask(), 'false false');
  assert.deepEqual(asked, ['First?', 'Second?', 'First?', 'Second?']);
  const revision = client.getNegotiatedProtocolVersion?.() ?? 'sdk 1';
  await client.close();
  console.log(`answered on ${revision}`);
}

await converse(new FirstClient(info, { capabilities }), ElicitRequestSchema, transport(FirstHttp, FirstStdio));
for (const mode of ['legacy', 'auto']) {
  const client = new Client(info, { capabilities, versionNegotiation: { mode } });
  await converse(client, 'elicitation/create', transport(StreamableHTTPClientTransport, StdioClientTransport));
}
