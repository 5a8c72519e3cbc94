/**
 * A scripted model server on a loopback port. It speaks the real wire formats and rejects what the real
 * provider rejects: preflight headers, unknown fields, unanswered tool calls, missing signatures, large pictures.
 *
 *   const server = await startModelServer();   // options: { preset, key, models, cors, contextWindow }
 *   server.url                                 // the base address; its one model is MODEL
 *   server.reply('Hello', { text: 'Again' });  // one reply per request, in order
 *   server.reply({ reasoning: 'Hmm', toolCalls: [{ name: 'read_canvas', arguments: {} }] });
 *   server.reply({ text: 'Long', end: 'length', usage: { input: 900, output: 40, cached: 800 } });
 *   server.reply({ error: 'rate-limit', retryAfter: 1 });   // a provider's own error for that kind
 *   server.reply({ status: 400, body: { error: { message: 'Boom' } } });   // a 500 is tried again
 *   server.reply({ text: 'Half', end: 'drop' });            // or end: 'error', for an error in the stream
 *   server.reply((request) => `You said ${lastText(request)}`);   // may be async
 *
 *   const hold = gate();                       // holds a stream until hold.release()
 *   server.reply({ text: ['Before ', hold, 'after'] });     // also in `reasoning` and in `arguments`
 *   await hold.reached;
 *
 *   server.when((request) => systemText(request).includes('judge'), 'Yes');   // newest first, before the queue
 *   server.requests                            // parsed bodies of the chat requests, oldest first
 *   server.titleRequests                       // those for a title, which are answered with TITLE
 *   server.traffic                             // method, path, headers and body of every request
 *   await server.close();
 *
 * A string is streamed in small pieces; an array is streamed as the pieces given. A request with no reply
 * left for it gets a 400 that says so.
 */
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';
import { PROVIDERS, type Provider } from './model-server/providers';
import { sideRoute } from './model-server/routes';
import { checkPictures, checkSchemas } from './model-server/rules';
import {
  systemText,
  type ChatRequest,
  type Gate,
  type Reply,
  type Script,
  type ServerOptions,
} from './model-server/script';

export { gate, lastText, systemText } from './model-server/script';
export type { ChatRequest, Reply } from './model-server/script';

export const MODEL = 'test-model';
export const TITLE = 'Test conversation';

export interface ModelServer {
  url: string;
  requests: ChatRequest[];
  titleRequests: ChatRequest[];
  traffic: { method: string; path: string; headers: IncomingHttpHeaders; body?: ChatRequest }[];
  reply(...replies: Reply[]): void;
  when(matches: (request: ChatRequest) => boolean, reply: Reply): void;
  close(): Promise<void>;
}

/** A reply that is one tool call. */
export const call = (name: string, input: object = {}) => ({ toolCalls: [{ name, arguments: input }] });

/** A judge's reply. With nothing missing, the goal is complete. */
export const verdict = (score: number, missing = '') =>
  JSON.stringify({ score, complete: !missing, missing });

/** A reply that launches children, which are isolated unless it says otherwise. */
export const launch = (...inputs: object[]) => ({
  toolCalls: inputs.map((input) => ({
    name: 'launch_child_conversation',
    arguments: { workspace: 'isolated', ...input },
  })),
});

/** Scripts the replies of the child conversations that are given this task. The last is repeated. */
export function childScript(server: ModelServer, task: string, ...replies: (string | Script)[]) {
  const isChild = ({ messages }: ChatRequest) =>
    messages.some(({ content }) => String(content).includes(`${task}\n\nAnother conversation`));
  server.when(isChild, () => (replies.length > 1 ? replies.shift()! : replies[0]!));
}

export const asksForTitle = (request: ChatRequest) => systemText(request).startsWith('Write a title');

export async function startModelServer(given: Partial<ServerOptions> = {}): Promise<ModelServer> {
  const options: ServerOptions = { preset: 'custom', models: [MODEL], cors: true, ...given };
  const provider = PROVIDERS[options.preset]!;
  const queue: Reply[] = [];
  const rules: { matches(request: ChatRequest): boolean; reply: Reply }[] = [
    { matches: asksForTitle, reply: TITLE },
  ];

  async function scriptFor(body: ChatRequest, headers: IncomingHttpHeaders): Promise<Script> {
    (asksForTitle(body) ? api.titleRequests : api.requests).push(body);
    if (!options.models.includes(body.model)) return { error: 'unknown-model' };
    const fault =
      provider.protocol.check(body, provider, headers) ??
      checkSchemas(body) ??
      checkPictures(body, provider.pictures);
    if (options.unverified && body.reasoning?.summary)
      return {
        status: 400,
        body: provider.errorBody('Your organization must be verified to generate reasoning summaries.'),
      };
    if (fault) return { status: provider.rejectsWith ?? 400, body: provider.errorBody(fault) };
    const next = rules.findLast((rule) => rule.matches(body))?.reply ?? queue.shift();
    const reply = typeof next === 'function' ? await next(body) : next;
    if (reply === undefined) return { status: 400, body: provider.errorBody('The test scripted no reply.') };
    return typeof reply === 'string' ? { text: reply } : reply;
  }

  async function handle(request: IncomingMessage, response: ServerResponse) {
    const { method = 'GET', headers } = request;
    const url = new URL(request.url!, api.url);
    const sent = await readText(request);
    const body = sent ? JSON.parse(sent) : undefined;
    api.traffic.push({ method, path: url.pathname, headers, body });

    // The SDKs' requests from Node have no preflight, so their headers are held to the same rule.
    const named = headers['access-control-request-headers']?.split(/,\s*/) ?? Object.keys(headers);
    if (!options.cors || provider.refusesHeaders?.(named)) return void response.writeHead(403).end();
    response.setHeader('access-control-allow-origin', '*');
    if (provider.exposesRetryAfter) response.setHeader('access-control-expose-headers', 'retry-after');
    if (method === 'OPTIONS') {
      const allowed = {
        'access-control-allow-headers': named.join(),
        'access-control-allow-methods': 'GET,POST',
      };
      return void response.writeHead(204, allowed).end();
    }

    const key = headers['x-goog-api-key'] ?? headers.authorization?.replace('Bearer ', '');
    const side = sideRoute(url, body, options, provider);
    if (options.key && key !== options.key && !side?.open) return send(response, { error: 'key' }, provider);
    if (side) return send(response, side, provider);
    if (url.pathname !== provider.base + provider.protocol.path) {
      return send(response, { status: 404, body: provider.errorBody('Not found') }, provider);
    }
    const script = await scriptFor(body, headers);
    if (script.error || script.status) return send(response, script, provider);
    await stream(response, script.frames ?? provider.protocol.frames(script, body, provider), script);
  }

  const server = createServer((request, response) => {
    handle(request, response).catch((error) => {
      if (!request.socket.destroyed) throw error;
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const api: ModelServer = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${provider.base}`,
    requests: [],
    titleRequests: [],
    traffic: [],
    reply: (...replies) => void queue.push(...replies),
    when: (matches, reply) => void rules.push({ matches, reply }),
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
  return api;
}

function send(response: ServerResponse, script: Script & { location?: string }, provider: Provider) {
  const [status, body] = script.error ? provider.errors[script.error] : [script.status ?? 200, script.body];
  if (script.retryAfter !== undefined) response.setHeader('retry-after', script.retryAfter);
  if (script.location) response.setHeader('location', script.location);
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

async function stream(response: ServerResponse, frames: Iterable<object | string | Gate>, script: Script) {
  const write = (text: string) => new Promise((resolve) => response.write(text, resolve));
  response.writeHead(200, { 'content-type': 'text/event-stream' });
  await write(': ping\n\n');
  for (const frame of frames) {
    if (response.destroyed) return;
    if (typeof frame === 'string') await write(`data: ${frame}\n\n`);
    else if ('pass' in frame) await frame.pass();
    else await write(`${'type' in frame ? `event: ${frame.type}\n` : ''}data: ${JSON.stringify(frame)}\n\n`);
  }
  // Ending the socket, unlike destroying it, lets the client read what was sent before it fails.
  if (script.end === 'drop') response.socket?.end();
  else response.end();
}
