import type { App } from '$lib/app';
import type { Server } from '$lib/domain/plugins';
import { ANSWER_KEY, signInKey } from './pending-sign-in';

/** Sends the browser to the server's sign-in page. */
export async function signIn({ store }: App, server: Server, signal: AbortSignal): Promise<void> {
  const { beginSignIn } = await import('../server-client');
  const { state, verifier, url } = await beginSignIn(store, server, signal);
  await store.saved();
  signal.throwIfAborted();
  sessionStorage.setItem(signInKey(state), JSON.stringify({ id: server.id, verifier }));
  location.assign(url);
}

/** Gives the server that the browser has just come back from, if it has. */
export async function resumeSignIn({ store, settings }: App): Promise<Server | undefined> {
  const answer = new URLSearchParams(take(ANSWER_KEY));
  const state = answer.get('state');
  const pending = JSON.parse(take(signInKey(state)) ?? '{}') as { id?: string; verifier?: string };
  const server = settings.plugins.get(pending.id ?? '');
  if (!state || server?.kind !== 'server') return undefined;
  const { finishSignIn } = await import('../server-client');
  await finishSignIn(store, server, { state, verifier: pending.verifier }, answer);
  return server;
}

function take(slot: string): string | undefined {
  const value = sessionStorage.getItem(slot);
  sessionStorage.removeItem(slot);
  return value ?? undefined;
}
