/**
 * An MCP (Model Context Protocol) server gives the agent further tools over HTTP. Each server is saved with its list of
 * tools, so that building a request to a model never waits for the server.
 */
import type { Services } from '$lib/agent/services';
import type { Server } from '$lib/domain/plugins';
import { jsonCopy } from '$lib/store/records/views';
import { Grants } from './grants';
import { disconnect, listTools, tryServer } from './server-client';

/** The address as it is stored. Throws for one that cannot be a server's. */
export function parseServerUrl(address: string): string {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new Error('Enter a whole address, such as https://example.com/mcp.');
  if (url.username || url.password)
    throw new Error('Leave the password out of the address, and use a token.');
  return url.href;
}

/**
 * Saves a server once it has listed its tools, so a failure changes nothing. One that uses OAuth is saved at once,
 * since it lists them only after the sign-in. An empty `token` keeps the stored one.
 */
export async function saveServer(
  services: Services,
  server: Server,
  token: string,
  signal: AbortSignal,
): Promise<void> {
  const { store, settings } = services;
  const bare = token.trim().replace(/^Bearer\s+/i, '');
  if (/[^!-~]/.test(bare))
    throw new Error('The token has a space or another character that a token cannot hold.');
  const grants = new Grants(store, server);
  const used = server.auth === 'token' ? bare || (await grants.read()).token : undefined;
  const tools = server.auth === 'oauth' ? server.tools : await tryServer(server, used, signal);
  await grants.update({ token: used, ...(server.auth !== 'oauth' && { tokens: undefined }) });
  disconnect(server);
  settings.plugins.put({ ...server, tools });
}

/** Asks a server for its tools again. */
export async function refreshServer(
  { store, settings }: Services,
  server: Server,
  signal: AbortSignal,
): Promise<void> {
  const tools = jsonCopy(await listTools(store, server, signal));
  const present = settings.plugins.get(server.id);
  if (present?.kind !== 'server' || present.url !== server.url) return;
  if (JSON.stringify(tools) !== JSON.stringify(present.tools)) settings.plugins.put({ ...present, tools });
}

export async function removeServer({ store, settings }: Services, server: Server): Promise<void> {
  await new Grants(store, server).forget();
  disconnect(server);
  settings.plugins.delete(server.id);
}
