/** Finds the cause of a server's error. Each provider has its own statuses, wording and nesting. */
import { isObject, parseIfJson } from '$lib/base/json';
import type { ModelErrorKind } from '$lib/domain/models';

/** An HTTP error, or an error inside a stream, which has no status. */
export interface Refusal {
  status?: number;
  body: unknown;
  headers?: Headers;
}

/** A kind of error, or a narrower cause that needs advice of its own. */
export type Cause = ModelErrorKind | 'bad-call' | 'daily-limit' | 'no-route' | 'server';

export interface Diagnosis {
  cause: Cause;
  status?: number;
  /** The server's own sentence. */
  detail: string;
  retryAfterMs?: number;
  /** The most tokens that the plan allows one request. */
  limit?: number;
}

const anyOf = (...phrases: string[]): RegExp => new RegExp(phrases.join('|'), 'i');

/** Providers disagree on statuses, so the error's text is checked first. The first match wins. */
const CAUSE_BY_WORDS: [Cause, RegExp][] = [
  // These quote what the model wrote, which may hold any of the words below.
  ['bad-call', /tool_use_failed|output_parse_failed|(error parsing|failed to parse) tool call/i],
  ['cors', /CORS requests are not allowed/i],
  ['too-large', /request too large.{0,200}tokens per/i],
  ['credit', /credits are depleted|spending cap|limit: 0\b/i],
  ['daily-limit', /per.?day/i],
  ['rate-limit', /RESOURCE_EXHAUSTED/],
  [
    'credit',
    anyOf(
      'insufficient.(quota|balance|credits)',
      'credit.balance|(available|more) credits',
      'spend.limit|billing_error|API usage limits|key limit exceeded',
    ),
  ],
  ['rate-limit', /rate.?limit|too many requests|throttl|per minute/i],
  ['key', /(invalid|incorrect|valid).api.key|api key not valid|authentication_error/i],
  [
    'overflow',
    anyOf(
      'exceeds? (the )?(context (window|limit)|available context size|maximum allowed input length)',
      'context.(length|window|size).(has been )?exceed',
      '(greater|longer) than the (model.s )?context length',
      'maximum (context|prompt) length',
      '(prompt|input) (is )?too long|prompt exceeds max length',
      '(input|prompt) token count.{0,40}exceeds',
      'request_too_large|body exceeds \\d+ bytes|payload size exceeds',
      'reduce the length of the messages|trying to keep the first \\d+ tokens',
      'exceeded model token limit|configured context size|range of input length',
    ),
  ],
  [
    'no-tools',
    /(not|n't) support (tool|function)|(tools?|tool use|(tool|function).call(s|ing))\W* (is |are )?(not |un)(supported|enabled)|support tool use|enable-auto-tool-choice|tools param requires|unsupported param(eter)?\W+tools/i,
  ],
  [
    'no-vision',
    /image.(input|url).{0,40}(not|only) supported|(not|that) support (image|vision)|not a multimodal model|unknown variant `image_url/i,
  ],
  ['no-route', /no (endpoints|allowed providers)/i],
  [
    'unknown-model',
    /model_not_found|\bmodel\b.{0,120}(not found|not exist)|(invalid|unknown|no such|not a valid) model|"message":"model: /i,
  ],
  ['overloaded', /overloaded|loading model/i],
];

/** An error that follows an accepted request is the server's own, unless it blames the request. */
const BLAMES_REQUEST = /invalid|unsupported|unexpected endpoint|permission|policy|filter|flagged|image/i;
const UNIT_MS: Record<string, number> = { h: 3_600_000, m: 60_000, s: 1000, ms: 1 };

export function diagnose({ status: given, body, headers }: Refusal): Diagnosis {
  const text = JSON.stringify(body) ?? '';
  const status = given ?? (Number(/"code":"?([45]\d\d)\b/.exec(text)?.[1]) || undefined);
  const cause = CAUSE_BY_WORDS.find(([, words]) => words.test(text))?.[0] ?? causeOfStatus(status, text);
  const limit = cause === 'too-large' ? /\bLimit:? (\d+)/.exec(text)?.[1] : undefined;
  return {
    cause,
    status,
    detail: detailOf(body),
    retryAfterMs: waitInHeaders(headers) ?? waitInWords(text),
    limit: limit ? Number(limit) : undefined,
  };
}

function causeOfStatus(status: number | undefined, text: string): Cause {
  if (!status) return BLAMES_REQUEST.test(text) ? 'other' : 'server';
  if (status === 401) return 'key';
  if (status === 402) return 'credit';
  if (status === 413) return 'overflow';
  if (status === 429) return 'rate-limit';
  if ([498, 502, 503, 504, 529].includes(status)) return 'overloaded';
  return status === 408 || status === 409 || (status >= 500 && status !== 501) ? 'server' : 'other';
}

function detailOf(body: unknown): string {
  if (typeof body === 'string') return body.trimStart().startsWith('<') ? '' : body.trim();
  if (Array.isArray(body)) return detailOf(body[0]);
  if (!isObject(body)) return '';
  const { error, message, detail, msg, metadata } = body;
  // OpenRouter says only "Provider returned error", and quotes that provider beside it.
  const quoted = isObject(metadata) ? detailOf(parseIfJson(metadata.raw)) : '';
  return [detailOf(error ?? message ?? detail ?? msg), quoted].filter(Boolean).join(': ');
}

function waitInHeaders(headers: Headers | undefined): number | undefined {
  const after = headers?.get('retry-after');
  if (!after) return undefined;
  const wait = Number.isNaN(Number(after)) ? Date.parse(after) - Date.now() : Number(after) * 1000;
  return Number.isNaN(wait) ? undefined : Math.max(0, Math.ceil(wait));
}

/** "try again in 1m26.4s", "try again in 820ms". Most providers hide their headers from a page. */
function waitInWords(text: string): number | undefined {
  const span = /(?:"retryDelay":\s*"|try again in )((?:\d+(?:\.\d+)?(?:ms|[hms]))+)/i.exec(text)?.[1];
  if (!span) return undefined;
  const parts = [...span.toLowerCase().matchAll(/([\d.]+)(ms|[hms])/g)];
  return Math.ceil(parts.reduce((sum, [, n, unit = '']) => sum + Number(n) * (UNIT_MS[unit] ?? 0), 0));
}
