/** Builds the ModelError for each way that a request can fail, with a message that tells the user what to do. */
import type { ModelErrorKind, Usage } from '$lib/domain/models';
import { ModelError } from '../model';
import { originAdvice } from '../presets';
import type { Endpoint } from './endpoint';
import { diagnose, type Cause, type Diagnosis, type Refusal } from './refusals';

const MAX_DETAIL = 300;
const PROBE_MS = 4000;
const TRANSIENT: Cause[] = ['rate-limit', 'overloaded', 'server', 'bad-call'];

function kindOf(cause: Cause): ModelErrorKind {
  if (cause === 'daily-limit') return 'rate-limit';
  return cause === 'bad-call' || cause === 'no-route' || cause === 'server' ? 'other' : cause;
}

function advice({ cause, status, limit, detail }: Diagnosis, { name, key, baseUrl }: Endpoint): string {
  switch (cause) {
    case 'key':
      return key
        ? `${name} did not accept the API key. Check it, or enter a new one.`
        : `${name} needs an API key.`;
    case 'credit':
      return `Your ${name} account has no credit left. Add credit or raise its limit, or choose another model.`;
    case 'rate-limit':
      return `You reached the rate limit of ${name}. Wait a moment and try again.`;
    case 'daily-limit':
      return `You reached the daily limit of ${name} for this model. Try again later, or choose another model.`;
    case 'too-large':
      return `This request is larger than your ${name} plan allows${limit ? ` (${limit.toLocaleString('en')} tokens)` : ''}, so waiting will not help. Compact the conversation, raise the plan, or choose another model.`;
    case 'bad-call':
      return 'The model wrote a tool call that could not be read. Try again, or choose another model.';
    case 'no-route':
      return /data policy/i.test(detail)
        ? `The privacy settings of your ${name} account rule out every provider of this model. Change them there, or choose another model.`
        : `${name} has no provider for this model. Choose another model.`;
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

function toModelError(endpoint: Endpoint, diagnosis: Diagnosis): ModelError {
  const { cause, detail: said, limit, retryAfterMs = cause === 'bad-call' ? 0 : undefined } = diagnosis;
  const detail = (endpoint.key ? said.replaceAll(endpoint.key, '…') : said).slice(0, MAX_DETAIL);
  const message = advice(diagnosis, endpoint) + (detail && ` The server said: “${detail}”`);
  // An engine in this tab fails the same way each time.
  const transient =
    TRANSIENT.includes(cause) && !(cause === 'server' && endpoint.preset.protocol === 'device');
  const rejected = rejectsContent(diagnosis);
  return new ModelError(kindOf(cause), message, { transient, rejected, retryAfterMs, limit });
}

/**
 * Whether the server refused something that the request holds. Moderation may answer 403, and a local server answers
 * 500 to a picture or a history that it cannot read.
 */
function rejectsContent({ cause, status = 400, detail }: Diagnosis): boolean {
  if (cause === 'server') return /\bimage\b|jinja|chat template/i.test(detail);
  return cause === 'other' && ([400, 422].includes(status) || /flagged|moderation/i.test(detail));
}

export function refused(endpoint: Endpoint, refusal: Refusal): ModelError {
  return toModelError(endpoint, diagnose(refusal));
}

/** The server could not read the call that its model wrote. The next one usually comes out right. */
export function malformedCall(endpoint: Endpoint): ModelError {
  return toModelError(endpoint, { cause: 'bad-call', detail: '' });
}

/** Attaches the usage of a reply that failed, but is billed all the same. */
export function withUsage(error: ModelError, usage: Usage | undefined): ModelError {
  return Object.assign(error, { usage });
}

export function filtered({ name }: Endpoint, reason?: string | null): ModelError {
  const detail = reason ? ` The server said: “${reason.slice(0, MAX_DETAIL)}”` : '';
  return new ModelError(
    'other',
    `A content filter at ${name} stopped the reply. Reword the message, or choose another model.${detail}`,
  );
}

export function cutShort({ name }: Endpoint): ModelError {
  return new ModelError('cut', `The connection to ${name} was lost before the reply ended.`, {
    transient: true,
    retryAfterMs: 0,
  });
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
  const { protocol, hostname } = new URL(baseUrl);
  const loopback = ['localhost', '127.0.0.1', '[::1]'].includes(hostname);
  // A hosted service drops a connection now and then, and the error pages in front of it lack CORS headers.
  const transient = protocol === 'https:' && !loopback;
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
      { transient },
    );
  }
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
    { transient },
  );
}
