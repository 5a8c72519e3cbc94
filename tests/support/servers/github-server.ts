/**
 * GitHub's API for one repository, `acme/app`, on a loopback port. A real bare repository holds the data, and every
 * request and answer is checked against GitHub's published schemas.
 */
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join, relative } from 'node:path';
import { text } from 'node:stream/consumers';
import { BareRepository, type Files } from './github-server/bare-repository';
import { answerQuery } from './github-server/graphql';
import { checkRequest, completeAnswer, Violation } from './github-server/openapi';
import { answerCall, NOT_FOUND, refuse, type Reply, type State } from './github-server/rest';

type Texts = Record<string, string>;

export interface SeenRequest {
  method: string;
  /** With the query. */
  path: string;
  token?: string;
  body?: unknown;
}

/** Stands between a request and its answer. `lost` closes the connection, so that no answer arrives. */
type Interceptor = (
  request: SeenRequest,
  answer: () => Promise<Reply>,
) => Promise<Reply | 'lost'> | Reply | 'lost';

const CORS = {
  'access-control-allow-origin': '*',
  'access-control-expose-headers':
    'ETag, Link, Location, Retry-After, X-RateLimit-Limit, X-RateLimit-Remaining, X-RateLimit-Used, X-RateLimit-Resource, X-RateLimit-Reset, X-OAuth-Scopes, X-Accepted-OAuth-Scopes, X-GitHub-Media-Type, X-GitHub-SSO, X-GitHub-Request-Id',
};
const PREFLIGHT = {
  'access-control-allow-headers':
    'Authorization, Content-Type, If-Match, If-Modified-Since, If-None-Match, If-Unmodified-Since, X-Requested-With',
  'access-control-allow-methods': 'GET, POST, PATCH, PUT, DELETE',
  'access-control-max-age': '86400',
};
/** Where GitHub sends the requests for a repository's earlier name. */
const BY_ID = '/repositories/1';

/**
 * Without files the repository is empty. With a `token`, which may do everything, it is private unless `isPublic`.
 * With `enterprise`, the paths are those of GitHub Enterprise Server.
 */
export async function startGitHub(
  files: Files,
  { branch = 'main', token = '', isPublic = !token, enterprise = false } = {},
) {
  const repository = new BareRepository(branch);
  if (Object.keys(files).length > 0) repository.push(files, { message: 'Start' });
  const state: State = {
    repository,
    names: ['acme/app'],
    isPublic,
    archived: false,
    tokens: token ? { [token]: { contents: true, pulls: true, workflows: true } } : {},
    protectedBranches: [],
    pulls: [],
    longestListing: 100_000,
    mostObjects: Infinity,
  };
  const roots = enterprise ? { rest: '/api/v3', graphql: '/api/graphql' } : { rest: '', graphql: '/graphql' };
  const requests: SeenRequest[] = [];
  const violations: string[] = [];
  let interceptor: Interceptor | undefined;

  async function answer({ method, path, token, body }: SeenRequest): Promise<Reply> {
    const { pathname, search, searchParams } = new URL(path, 'http://127.0.0.1');
    const grant = token === undefined ? undefined : state.tokens[token];
    if (token !== undefined && !grant) return refuse(401, 'Bad credentials');
    if (grant?.needsSignOn)
      return {
        ...refuse(403, 'Resource protected by organization SAML enforcement.'),
        headers: { 'x-github-sso': 'required' },
      };
    if (method === 'POST' && pathname === roots.graphql)
      return grant
        ? answerQuery(state, body)
        : refuse(401, 'This endpoint requires you to be authenticated.');
    if (!pathname.startsWith(`${roots.rest}/`)) throw new Violation(`GitHub has no ${pathname}`);

    const route = pathname
      .slice(roots.rest.length)
      .replace(new RegExp(`^${BY_ID}`), `/repos/${state.names[0]}`);
    const call = checkRequest(method, route, searchParams, body);
    const { parameters } = call;
    const name = `${parameters.owner}/${parameters.repo}`;
    const age = state.names.indexOf(name.toLowerCase());
    if (age < 0 || !(grant ?? state.isPublic)) return NOT_FOUND;
    const location = roots.rest + route.replace(`/repos/${name}`, BY_ID) + search;
    if (age > 0) return { status: method === 'GET' ? 301 : 307, headers: { location } };
    const reply = answerCall(call.operation, { state, repository, grant, parameters, body: body as never });
    if (!reply) throw new Violation(`The test server lacks ${call.operation}`);
    return { ...reply, body: completeAnswer(call, reply.status, reply.body) };
  }

  async function handle(message: IncomingMessage): Promise<Reply | 'lost'> {
    const { method = '', url: path = '', headers } = message;
    if (method === 'OPTIONS') return { status: 204, headers: PREFLIGHT };
    try {
      const sent = await text(message);
      const token = headers.authorization?.replace(/^(Bearer|token) /, '');
      const request: SeenRequest = { method, path, token, body: sent ? JSON.parse(sent) : undefined };
      requests.push(request);
      return await (interceptor ? interceptor(request, () => answer(request)) : answer(request));
    } catch (error) {
      if (message.readableAborted) return 'lost';
      violations.push(error instanceof Violation ? error.message : `${method} ${path}: ${String(error)}`);
      return refuse(400, String(error));
    }
  }

  const server = createServer((message, response) => {
    void handle(message).then((reply) => {
      if (reply === 'lost') return response.destroy();
      const headers = { 'content-type': 'application/json; charset=utf-8', ...CORS, ...reply.headers };
      return response.writeHead(reply.status, headers).end(JSON.stringify(reply.body));
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  return {
    /** The API's address, as it is saved in Settings. */
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${roots.rest}`,
    repository,
    state,
    /** All but preflights, which GitHub does not count. */
    requests,
    /** What the schemas refused. `close` throws if any is left here. */
    violations,
    intercept: (next?: Interceptor): void => void (interceptor = next),
    /** Lets `after` more requests through, and then turns all away for `seconds`. */
    limit({
      seconds,
      after = 0,
      secondary = false,
    }: {
      seconds: number;
      after?: number;
      secondary?: boolean;
    }): void {
      let [left, reset] = [after, 0];
      interceptor = ({ path }, answer) => {
        if (left-- > 0) return answer();
        reset ||= Math.ceil(Date.now() / 1000) + seconds;
        return Date.now() < reset * 1000 ? limited(reset, secondary, path === roots.graphql) : answer();
      };
    },
    close(): void {
      server.close().closeAllConnections();
      repository.remove();
      if (violations.length > 0) throw new Error(`GitHub’s schemas refuse this:\n${violations.join('\n')}`);
    },
  };
}

export type GitHubServer = Awaited<ReturnType<typeof startGitHub>>;

function limited(reset: number, secondary: boolean, isGraphql: boolean): Reply {
  if (secondary) {
    const headers = { 'retry-after': `${Math.ceil(reset - Date.now() / 1000)}` };
    return { ...refuse(403, 'You have exceeded a secondary rate limit.'), headers };
  }
  const message = 'API rate limit exceeded.';
  const headers = { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': `${reset}` };
  return isGraphql
    ? { status: 200, body: { errors: [{ type: 'RATE_LIMITED', message }] }, headers }
    : { ...refuse(403, message), headers };
}

/** The files after the real `git apply` has been given the patch. */
export function gitApply(files: Texts, patch: string): Texts {
  const folder = mkdtempSync(join(tmpdir(), 'easel-patch-'));
  try {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
    execFileSync('git', ['-c', 'core.autocrlf=false', 'apply', '--whitespace=nowarn'], {
      cwd: folder,
      input: patch,
    });
    const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name));
    return Object.fromEntries(paths.map((path) => [relative(folder, path), readFileSync(path, 'utf8')]));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
