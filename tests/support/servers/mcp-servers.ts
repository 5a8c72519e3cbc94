/** MCP servers on loopback: the real reference server, and a small one for authentication and faults. */
import { fork } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

export async function startEverything() {
  const main = createRequire(import.meta.url).resolve(
    '@modelcontextprotocol/server-everything/dist/index.js',
  );
  const child = fork(main, ['streamableHttp'], {
    // One of its tools returns its environment.
    env: {},
    execArgv: ['--import', new URL('./listen-on-loopback.js', import.meta.url).href],
    stdio: 'ignore',
  });
  const [{ port }] = (await once(child, 'message')) as [AddressInfo];
  return { url: `http://127.0.0.1:${port}/mcp`, close: () => void child.kill('SIGKILL') };
}

interface Options {
  tools: string[];
  /** The bearer token that it demands. */
  token?: string;
  /** It also hands that token out, through OAuth with PKCE. */
  oauth?: boolean;
  signInPage?: string;
  cors?: boolean;
  /** A request with this method gets no answer. */
  hangsOn?: string;
  result?: object;
  session?: string;
  /** Its tools say that they change nothing, and a call is answered only once this many are waiting. */
  together?: number;
  /** The arguments of each of its tools. */
  schema?: object;
  /** It speaks the protocol of July 2026, and refuses a call that lacks any of these headers. */
  demands?: Record<string, string>;
  /** Its CORS rules do not name the `Mcp-Param-` headers. */
  forbidsParams?: boolean;
}

/** Its `options` can be changed while it runs. `received` has each message that got past authentication. */
export async function startMcpServer(given: Partial<Options> = {}) {
  const options: Options = { tools: ['greet'], cors: true, session: 'first', ...given };
  const received: { method: string; params?: Record<string, unknown> }[] = [];
  const credentials: (string | undefined)[] = [];
  let challenge: string | null = null;
  /** Each works once. */
  let refreshToken = 0;
  const waiting: (() => void)[] = [];

  function oauth({ pathname, searchParams }: URL, body: string, response: ServerResponse) {
    if (pathname === '/resource')
      return json(response, 200, { resource: url, authorization_servers: [origin] });
    if (pathname === '/.well-known/oauth-authorization-server') {
      return json(response, 200, {
        issuer: origin,
        authorization_endpoint: options.signInPage ?? `${origin}/authorize`,
        token_endpoint: `${origin}/token`,
        registration_endpoint: `${origin}/register`,
        response_types_supported: ['code'],
        code_challenge_methods_supported: ['S256'],
      });
    }
    if (pathname === '/register') return json(response, 201, { ...JSON.parse(body), client_id: 'client' });
    if (pathname === '/authorize') {
      challenge = searchParams.get('code_challenge');
      const location = `${searchParams.get('redirect_uri')}?code=granted&state=${searchParams.get('state')}`;
      return response.writeHead(302, { location }).end();
    }
    if (pathname !== '/token') return json(response, 404, {});
    const form = new URLSearchParams(body);
    const proof = createHash('sha256')
      .update(form.get('code_verifier') ?? '')
      .digest('base64url');
    return proof === challenge || form.get('refresh_token') === `again-${refreshToken}`
      ? json(response, 200, {
          access_token: options.token,
          token_type: 'Bearer',
          refresh_token: `again-${++refreshToken}`,
        })
      : json(response, 400, { error: 'invalid_grant' });
  }

  function mcp({ method: verb, headers }: IncomingMessage, body: string, response: ServerResponse) {
    if (verb !== 'POST') return json(response, 405, {});
    credentials.push(headers.authorization);
    if (options.token && headers.authorization !== `Bearer ${options.token}`) {
      response.setHeader('www-authenticate', `Bearer resource_metadata="${origin}/resource"`);
      return json(response, 401, {});
    }
    if ((headers['mcp-session-id'] ?? options.session) !== options.session) return json(response, 404, {});
    const { id, method, params } = JSON.parse(body);
    received.push({ method, params });
    if (method === options.hangsOn) return undefined;
    if (id === undefined) return response.writeHead(202).end();
    const lacking = Object.entries(options.demands ?? {}).some(([name, value]) => headers[name] !== value);
    if (method === 'tools/call' && lacking)
      return json(response, 400, { jsonrpc: '2.0', id, error: { code: -32020, message: 'Header mismatch' } });
    const modern = options.demands && { resultType: 'complete', ttlMs: 0, cacheScope: 'private' };
    const results: Record<string, object> = {
      ...(modern && {
        'server/discover': { supportedVersions: ['2026-07-28'], capabilities: { tools: {} } },
      }),
      initialize: {
        protocolVersion: '2025-06-18',
        capabilities: { tools: {} },
        serverInfo: { name: 'small', version: '1' },
      },
      'tools/list': {
        tools: options.tools.map((name) => ({
          name,
          inputSchema: { type: 'object', ...options.schema },
          annotations: { readOnlyHint: !!options.together },
        })),
      },
      'tools/call': options.result ?? { content: [{ type: 'text', text: `${params?.name} at ${origin}` }] },
    };
    if (method === 'initialize') response.setHeader('mcp-session-id', options.session!);
    const answer =
      method in results
        ? { result: { ...modern, ...results[method] } }
        : { error: { code: -32601, message: 'Unknown' } };
    const send = () => json(response, 200, { jsonrpc: '2.0', id, ...answer });
    if (method !== 'tools/call' || !options.together) return send();
    // The last to come is answered first.
    if (waiting.unshift(send) === options.together) for (const each of waiting.splice(0)) each();
  }

  const server = createServer((request, response) => {
    void text(request).then((body) => {
      // Node sends no preflight, so the request itself fails as it would in a browser.
      if (options.forbidsParams && /mcp-param-/i.test(request.rawHeaders.join()))
        return void request.socket.destroy();
      if (options.cors) {
        response.setHeader('access-control-allow-origin', '*');
        response.setHeader('access-control-allow-headers', '*, authorization');
        response.setHeader('access-control-expose-headers', '*');
      }
      const address = new URL(request.url!, origin);
      if (request.method === 'OPTIONS') response.writeHead(204).end();
      else if (address.pathname === '/mcp') mcp(request, body, response);
      else if (options.oauth) oauth(address, body, response);
      else json(response, 404, {});
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const url = `${origin}/mcp`;
  return { url, origin, options, received, credentials, close: () => server.close().closeAllConnections() };
}

function json(response: ServerResponse, status: number, body: object) {
  return response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}
