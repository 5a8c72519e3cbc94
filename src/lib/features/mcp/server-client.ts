import {
  auth,
  Client,
  SdkHttpError,
  type CallToolResult,
  type RequestOptions,
} from '@modelcontextprotocol/client';
import { messageOf } from '$lib/base/errors';
import { newId } from '$lib/base/ids';
import type { Server, ServerTool } from '$lib/domain/plugins';
import type { Store } from '$lib/store/store';
import { authProviderFor, fetchSharingRefreshes, oauthProviderFor, type SignIn } from './server-auth';
import { toServerFailure } from './server-failure';
import { paramHeaders } from './server-headers';
import { Transport } from './server-transport';

export { ServerFailure } from './server-failure';

const CONNECT_TIMEOUT_MS = 15_000;
/** Each progress report from the server restarts this timeout. */
const CALL_TIMEOUT_MS = 120_000;

interface ServerSession {
  client: Client;
  /** Resolves when the calls made so far have ended. */
  idle: Promise<void>;
}

/** A server may keep state between calls, so each tab keeps its session. */
const sessions = new Map<string, ServerSession>();

const sessionKey = ({ id, url, auth: kind }: Server): string => `${id} ${kind} ${url}`;

export function listTools(store: Store, server: Server, signal: AbortSignal): Promise<ServerTool[]> {
  return withClient(store, server, signal, (client) => fetchTools(client, signal));
}

/** Lists the tools of a server that is not saved yet, in a session of its own. */
export async function tryServer(
  server: Server,
  token: string | undefined,
  signal: AbortSignal,
): Promise<ServerTool[]> {
  try {
    const client = await connect(server, { token: () => Promise.resolve(token) }, signal);
    return await fetchTools(client, signal).finally(() => client.close());
  } catch (error) {
    throw await toServerFailure(error, server);
  }
}

export function callTool(
  store: Store,
  server: Server,
  { name, parameters }: ServerTool,
  input: unknown,
  options: Pick<RequestOptions, 'onprogress'> & { signal: AbortSignal },
): Promise<CallToolResult> {
  return withClient(store, server, options.signal, async (client) => {
    // The SDK leaves these out in a browser.
    const headers = await headersIfAllowed(paramHeaders(parameters, input), client, options.signal);
    return client.callTool(
      { name, arguments: input as Record<string, unknown> },
      { ...options, headers, timeout: CALL_TIMEOUT_MS, resetTimeoutOnProgress: true },
    );
  });
}

/**
 * Gives the headers, unless the server's CORS rules refuse them, since it may accept the call without. That is tested
 * with a harmless request, because a failed tool call may have taken effect and cannot be retried.
 */
async function headersIfAllowed(
  headers: Record<string, string>,
  client: Client,
  signal: AbortSignal,
): Promise<Record<string, string> | undefined> {
  if (client.getProtocolEra() !== 'modern' || Object.keys(headers).length === 0) return undefined;
  return client
    .listTools(undefined, { signal, headers, timeout: CONNECT_TIMEOUT_MS, cacheMode: 'bypass' })
    .then(
      () => headers,
      (error: unknown) => (error instanceof TypeError ? undefined : headers),
    );
}

export function disconnect(server: Server): void {
  void sessions.get(sessionKey(server))?.client.close();
  sessions.delete(sessionKey(server));
}

/** Finds the page where the user signs in. `finishSignIn` needs the state and the verifier again. */
export async function beginSignIn(
  store: Store,
  server: Server,
  signal: AbortSignal,
): Promise<Required<SignIn>> {
  const signIn: SignIn = { state: newId() };
  const provider = oauthProviderFor(store, server, signIn);
  try {
    // A server's 401 says where to sign in. If it lets anyone connect, `auth` looks at the well-known address instead.
    await (await connect(server, provider, signal)).close();
    await auth(provider, { serverUrl: server.url, fetchFn: (url, init) => fetch(url, { ...init, signal }) });
  } catch (error) {
    if (!signIn.url) throw await toServerFailure(error, server);
  }
  const { state, verifier, url } = signIn;
  if (!verifier || !url || !/^https?:$/.test(url.protocol))
    throw new Error(`${server.name} did not name a web page for signing in.`);
  return { state, verifier, url };
}

/** `answer` is the query with which the browser came back. */
export async function finishSignIn(
  store: Store,
  server: Server,
  signIn: SignIn,
  answer: URLSearchParams,
): Promise<void> {
  const authProvider = oauthProviderFor(store, server, signIn);
  await new Transport(new URL(server.url), { authProvider }).finishAuth(answer).catch((cause: unknown) => {
    throw new Error(`Signing in to ${server.name} failed: ${messageOf(cause)}`, { cause });
  });
  disconnect(server);
}

async function withClient<T>(
  store: Store,
  server: Server,
  signal: AbortSignal,
  job: (client: Client) => Promise<T>,
): Promise<T> {
  const cached = sessions.get(sessionKey(server));
  let session = cached;
  try {
    session ??= cacheSession(server, await connect(server, authProviderFor(store, server), signal));
    const working = job(session.client);
    session.idle = Promise.allSettled([session.idle, working]).then(() => undefined);
    return await working;
  } catch (error) {
    signal.throwIfAborted();
    if (session && error instanceof SdkHttpError) retireSession(server, session);
    // A server that has forgotten the session refuses the request unread, so it is safe to send it again.
    if (cached && error instanceof SdkHttpError && [400, 404].includes(error.status))
      return withClient(store, server, signal, job);
    throw await toServerFailure(error, server);
  }
}

/** Stores a new session for reuse. If two callers connected at once, the first one's session is kept. */
function cacheSession(server: Server, client: Client): ServerSession {
  const first = sessions.get(sessionKey(server)) ?? { client, idle: Promise.resolve() };
  if (first.client !== client) void client.close();
  sessions.set(sessionKey(server), first);
  return first;
}

/** Later calls get a new session. Those that are under way in this one may finish. */
function retireSession(server: Server, session: ServerSession): void {
  if (sessions.get(sessionKey(server)) === session) sessions.delete(sessionKey(server));
  void session.idle.then(() => session.client.close());
}

async function connect(
  server: Server,
  authProvider: ReturnType<typeof authProviderFor>,
  signal: AbortSignal,
): Promise<Client> {
  const client = new Client({ name: 'Easel', version: '1' }, { versionNegotiation: { mode: 'auto' } });
  const transport = new Transport(new URL(server.url), { authProvider, fetch: fetchSharingRefreshes });
  const close = (): void => void transport.close();
  signal.throwIfAborted();
  // The client does not heed the signal while it finds out the protocol's version.
  signal.addEventListener('abort', close);
  try {
    await client.connect(transport, { signal, timeout: CONNECT_TIMEOUT_MS });
    return client;
  } catch (error) {
    close();
    throw error;
  } finally {
    signal.removeEventListener('abort', close);
  }
}

async function fetchTools(client: Client, signal: AbortSignal): Promise<ServerTool[]> {
  const { tools } = await client.listTools(undefined, {
    signal,
    timeout: CONNECT_TIMEOUT_MS,
    cacheMode: 'bypass',
  });
  return tools.map(
    ({ name, title, description = '', annotations, inputSchema: { $schema: _dialect, ...schema } }) => ({
      name,
      title,
      description,
      parameters: { properties: {}, ...schema },
      ...(annotations?.readOnlyHint && { readOnly: true }),
    }),
  );
}
