import type { App } from '$lib/app';
import type { Server } from '$lib/domain/plugins';
import { confirm } from '$lib/ui/kit/overlays/ask';

const loadServers = (): Promise<typeof import('../servers')> => import('../servers');

/** Lists a server's tools anew, which also shows that it is up. */
export async function checkServer(app: App, server: Server, signal: AbortSignal): Promise<void> {
  await (await loadServers()).refreshServer(app, server, signal);
}

export async function askToRemove(app: App, server: Server): Promise<void> {
  const message = 'Its tools leave every conversation, and this device forgets its token and trusted tools.';
  if (await confirm({ title: `Remove “${server.name}”?`, message, action: 'Remove', danger: true }))
    await (await loadServers()).removeServer(app, server);
}
