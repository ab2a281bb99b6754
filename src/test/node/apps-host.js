/* global document, location */
// A chat, as far as MCP Apps goes: the official client and host bridge, in a browser. The test bundles it.
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import {
  AppBridge,
  getToolUiResourceUri,
  PostMessageTransport,
  RESOURCE_MIME_TYPE,
} from '@modelcontextprotocol/ext-apps/app-bridge';

const info = { name: 'test-chat', version: '1' };
const capabilities = { extensions: { 'io.modelcontextprotocol/ui': { mimeTypes: [RESOURCE_MIME_TYPE] } } };

async function start() {
  const client = new Client(info, { capabilities });
  await client.connect(new StreamableHTTPClientTransport(new URL('mcp', location.href)));
  const tool = (await client.listTools()).tools.find(({ name }) => name === 'show');
  const [page] = (await client.readResource({ uri: getToolUiResourceUri(tool) })).contents;
  if (page.mimeType !== RESOURCE_MIME_TYPE) throw new Error(`The view is ${page.mimeType}`);

  // The policy that the extension has a host build from what the resource declares.
  const origins = page._meta.ui.csp.resourceDomains.join(' ');
  const policy = `default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data: ${origins}; media-src data: ${origins}`;
  const frame = document.querySelector('iframe');
  const bridge = new AppBridge(
    client,
    info,
    { openLinks: {}, serverTools: {}, serverResources: {} },
    { hostContext: { theme: 'dark' } },
  );
  const ready = new Promise((resolve) => (bridge.oninitialized = resolve));
  bridge.onsizechange = ({ height }) => (frame.height = height);
  bridge.onopenlink = async ({ url }) => {
    document.querySelector('output').textContent = `Asked to open ${url}`;
    return {};
  };
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  frame.srcdoc = page.text.replace('<head>', `<head><meta http-equiv="Content-Security-Policy" content="${policy}">`);
  await ready;

  return async (uri) => {
    const result = await client.callTool({ name: 'show', arguments: { uri } });
    await bridge.sendToolInput({ arguments: { uri } });
    await bridge.sendToolResult(result);
    return result.structuredContent?.component ?? 'error';
  };
}

const started = start();
globalThis.show = async (uri) => (await started)(uri);
