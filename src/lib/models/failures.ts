import type { ModelErrorKind } from '$lib/domain/models';
import type { Endpoint } from './endpoint';
import { ModelError } from './model';
import { originAdvice } from './presets';

/** A server's refusal: an HTTP error, or an error inside a stream, which has no status. */
export interface Refusal {
  status?: number;
  body: unknown;
  retryAfter?: string | null;
}

const MAX_DETAIL = 300;
const PROBE_MS = 4000;

/** Providers disagree on statuses, so their words are read first. The order settles overlaps. */
const KIND_BY_WORDS: [ModelErrorKind, RegExp][] = [
  ['cors', /CORS requests are not allowed/i],
  ['rate-limit', /RESOURCE_EXHAUSTED/],
  [
    'credit',
    /insufficient.(quota|balance|credits)|credit.balance|spend.limit|billing_error|available credits|more credits|API usage limits/i,
  ],
  ['rate-limit', /rate.?limit|too many requests/i],
  ['key', /(invalid|incorrect|valid).api.key|api key not valid|authentication_error/i],
  [
    'overflow',
    /exceeds the (context window|available context size)|context_length_exceeded|prompt (is )?too long|request_too_large|input token count.*exceeds the maximum|maximum (context|prompt) length|reduce the length of the messages|greater than the context length/i,
  ],
  [
    'no-tools',
    /(not|n't) support (tool|function)|(tools?|tool use|(tool|function).call(s|ing))\W* (is |are )?(not |un)(supported|enabled)|support tool use|enable-auto-tool-choice|tools param requires|unsupported param(eter)?\W+tools/i,
  ],
  [
    'no-vision',
    /image.(input|url).{0,40}(not|only) supported|(not|that) support (image|vision)|not a multimodal model|unknown variant `image_url/i,
  ],
  [
    'unknown-model',
    /model_not_found|\bmodel\b.{0,120}(not found|not exist)|(invalid|unknown|no such|not a valid) model|"message":"model: /i,
  ],
  ['overloaded', /overloaded|loading model/i],
];

function kindOfStatus(status: number | undefined): ModelErrorKind {
  if (status === 401) return 'key';
  if (status === 402) return 'credit';
  if (status === 413) return 'overflow';
  if (status === 429) return 'rate-limit';
  return status && [502, 503, 504, 529].includes(status) ? 'overloaded' : 'other';
}

function advice(kind: ModelErrorKind, { name, key, baseUrl }: Endpoint, status?: number): string {
  switch (kind) {
    case 'key':
      return key
        ? `${name} did not accept the API key. Check it, or enter a new one.`
        : `${name} needs an API key.`;
    case 'credit':
      return `Your ${name} account has no credit left. Add credit or raise its limit, or choose another model.`;
    case 'rate-limit':
      return `You reached the rate limit of ${name}. Wait a moment and try again.`;
    case 'overloaded':
      return `${name} is overloaded or still starting. Try again shortly.`;
    case 'cors':
      return `Your ${name} organisation does not allow requests from browsers (CORS). Use a key from one that does.`;
    case 'overflow':
      return 'The conversation no longer fits in the model’s context window. Compact it, or choose a model with a larger window.';
    case 'no-tools':
      return 'This model cannot use tools. It can still chat; choose another model to work on files.';
    case 'no-vision':
      return 'This model cannot see images. Choose another model to use them.';
    case 'unknown-model':
      return `${name} does not know this model. Choose another from its list.`;
    default:
      if (status === 404) return `Nothing was found at ${baseUrl}. Check the address; most end in /v1.`;
      if (status === 403) return `${name} refused access. Check the API key and what it is allowed to use.`;
      return `${name} reported an error${status ? ` (${status})` : ''}. Try again, or choose another model.`;
  }
}

/** Finds the sentence in an error body, which each provider nests in its own way. */
function detailOf(body: unknown): string {
  if (typeof body === 'string') return body.trimStart().startsWith('<') ? '' : body.trim();
  if (Array.isArray(body)) return detailOf(body[0]);
  if (typeof body !== 'object' || !body) return '';
  const { error, message, detail, msg } = body as Record<string, unknown>;
  return detailOf(error ?? message ?? detail ?? msg);
}

function retryDelay(header: string | null | undefined, text: string): number | undefined {
  const seconds = header ?? /(?:"retryDelay":\s*"|try again in )([\d.]+)s/i.exec(text)?.[1];
  if (!seconds) return undefined;
  const delay = Number.isNaN(Number(seconds)) ? Date.parse(seconds) - Date.now() : Number(seconds) * 1000;
  return Number.isNaN(delay) ? undefined : Math.max(0, Math.ceil(delay));
}

export function refused(endpoint: Endpoint, refusal: Refusal): ModelError {
  const text = JSON.stringify(refusal.body) ?? '';
  const status = refusal.status ?? (Number(/"code":(\d{3})\b/.exec(text)?.[1]) || undefined);
  const kind = KIND_BY_WORDS.find(([, words]) => words.test(text))?.[0] ?? kindOfStatus(status);
  const said = detailOf(refusal.body);
  const detail = (endpoint.key ? said.replaceAll(endpoint.key, '…') : said).slice(0, MAX_DETAIL);
  const message = advice(kind, endpoint, status) + (detail && ` The server said: “${detail}”`);
  return new ModelError(kind, message, retryDelay(refusal.retryAfter, text));
}

export function cutShort({ name }: Endpoint): ModelError {
  return new ModelError('cut', `The connection to ${name} was lost before the reply ended.`);
}

export function notAModelServer({ baseUrl }: Endpoint): ModelError {
  return new ModelError(
    'other',
    `${baseUrl} did not answer like a model server. Check the address; most end in /v1.`,
  );
}

/** A browser hides why a request failed. A server that answers an opaque request is up, so CORS was the cause. */
export async function unreachable(endpoint: Endpoint): Promise<ModelError> {
  const { name, baseUrl, preset } = endpoint;
  const answers = await fetch(`${baseUrl}/models`, {
    mode: 'no-cors',
    cache: 'no-store',
    signal: AbortSignal.timeout(PROBE_MS),
  }).then(
    () => true,
    () => false,
  );
  if (answers) {
    const cure =
      originAdvice(preset) ?? 'Check the API key, and any extension or proxy that filters requests.';
    return new ModelError(
      'cors',
      `${name} is running, but the browser was not allowed to read its answer (CORS). ${cure}`,
    );
  }
  const { protocol, hostname } = new URL(baseUrl);
  const loopback = ['localhost', '127.0.0.1', '[::1]'].includes(hostname);
  if (globalThis.navigator?.onLine === false && !loopback) {
    return new ModelError(
      'offline',
      'You are offline. Reconnect, or choose a model that runs on this device.',
    );
  }
  const mixed = protocol === 'http:' && globalThis.location?.protocol === 'https:';
  const hint = mixed
    ? ' The browser must also let this site reach your local network, which Safari never does over HTTP.'
    : '';
  return new ModelError(
    'unreachable',
    `Could not reach ${baseUrl}. Check that the server is running and the address is right.${hint}`,
  );
}
