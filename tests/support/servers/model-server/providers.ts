import type { IncomingHttpHeaders } from 'node:http';
import { anthropic } from './anthropic';
import { chat } from './chat';
import { responses } from './responses';
import type { PictureRules } from './rules';
import { sign, type ChatRequest, type ErrorName, type Json, type Script } from './script';

export interface Protocol {
  path: string;
  /** Says why the request would be rejected, if it would. */
  check(request: ChatRequest, provider: Provider, headers: IncomingHttpHeaders): string | undefined;
  frames(script: Script, request: ChatRequest, provider: Provider): Iterable<object | string>;
}

/** How one provider behaves on the wire. */
export interface Provider {
  base: string;
  protocol: Protocol;
  errors: Record<ErrorName, [status: number, body: unknown]>;
  errorBody(message: string): unknown;
  rejectsWith?: number;
  exposesRetryAfter?: boolean;
  refusesHeaders?(names: string[]): boolean;
  /** The request and message fields that it accepts beyond the common ones. */
  fields?: string;
  messageFields?: string;
  checkMessage?(message: Json, previous: Json): string | undefined;
  callId?: RegExp;
  pictures?: PictureRules;
  /** It refuses a request that ends with the model's own message. */
  noPrefill?: boolean;
  reasoningAs?: 'reasoning' | 'reasoning_content' | 'details' | 'parts' | 'hidden';
  callsAs?: 'signed' | 'index-zero' | 'slipping';
  usageAs?(usage: Json): object;
  streamError?: object;
}

type Wording = Partial<Record<ErrorName, [status: number, message: string, code?: string]>>;

const USUAL: Required<Wording> = {
  key: [401, 'Unauthorized'],
  credit: [402, 'Payment required'],
  'rate-limit': [429, 'Slow down'],
  overloaded: [503, 'Service unavailable'],
  'unknown-model': [404, 'The model `x` does not exist', 'model_not_found'],
  overflow: [400, "This model's maximum context length is 4096 tokens"],
  'too-large': [
    429,
    'Request too large for x on tokens per min (TPM): Limit 8000, Requested 9120.',
    'rate_limit_exceeded',
  ],
  'no-tools': [400, 'This model does not support tools'],
};

type Shape = (message: string, code?: string, status?: number) => unknown;

function errors(
  wording: Wording,
  shape: Shape = (message, code) => ({ error: { message, type: 'error', code } }),
) {
  const entries = Object.entries({ ...USUAL, ...wording });
  return {
    errorBody: (message: string) => shape(message),
    errors: Object.fromEntries(
      entries.map(([name, [status, message, code]]) => [name, [status, shape(message, code, status)]]),
    ) as Provider['errors'],
  };
}

const MB = 2 ** 20;
const stainless = (names: string[]) => names.some((name) => name.startsWith('x-stainless-'));
const common = { base: '/v1', protocol: chat, fields: 'stream_options max_tokens reasoning_effort' };
const capped = 'stream_options max_completion_tokens';

export const PROVIDERS: Record<string, Provider> = {
  custom: { ...common, ...errors({}), messageFields: 'reasoning_content', exposesRetryAfter: true },
  openai: {
    base: '/v1',
    protocol: responses,
    ...errors({
      key: [401, 'Incorrect API key provided', 'invalid_api_key'],
      credit: [429, 'You exceeded your current quota', 'insufficient_quota'],
      overloaded: [503, 'Try again later', 'server_is_overloaded'],
      overflow: [400, 'Your input exceeds the context window of this model', 'context_length_exceeded'],
    }),
  },
  anthropic: {
    base: '',
    protocol: anthropic,
    ...errors(
      {
        key: [401, 'invalid x-api-key', 'authentication_error'],
        credit: [400, 'Your credit balance is too low to access the API'],
        'rate-limit': [429, 'Slow down', 'rate_limit_error'],
        overloaded: [529, 'Overloaded', 'overloaded_error'],
        'unknown-model': [404, 'model: x', 'not_found_error'],
        overflow: [400, 'prompt is too long: 300000 tokens > 200000 maximum'],
      },
      (message, type = 'invalid_request_error') => ({ type: 'error', error: { type, message } }),
    ),
    pictures: {
      count: 100,
      totalBytes: 32 * MB,
      bytes: 5 * MB,
      maxSide: (count) => (count > 20 ? 2000 : 8000),
    },
    exposesRetryAfter: true,
    refusesHeaders: (names) =>
      !names.includes('anthropic-dangerous-direct-browser-access') || !names.includes('anthropic-version'),
  },
  gemini: {
    ...common,
    ...errors(
      {
        key: [400, 'Please pass a valid API key', 'INVALID_ARGUMENT'],
        credit: [429, 'Your prepayment credits are depleted.', 'RESOURCE_EXHAUSTED'],
        'rate-limit': [429, 'You exceeded your current quota, please check your plan', 'RESOURCE_EXHAUSTED'],
        overflow: [400, 'The input token count (9) exceeds the maximum number of tokens allowed (8)'],
      },
      (message, status, code) => [{ error: { code, message, status } }],
    ),
    base: '/v1beta/openai',
    refusesHeaders: (names) => names.some((name) => /^(x-|http-)/.test(name) && name !== 'x-goog-api-key'),
    pictures: { totalBytes: 20 * MB, types: ['png', 'jpeg', 'webp'] },
    reasoningAs: 'hidden',
    callsAs: 'signed',
    checkMessage({ tool_calls: [first] = [] }) {
      const signature = first?.extra_content?.google.thought_signature;
      if (first && ![sign(first.id), 'skip_thought_signature_validator'].includes(signature)) {
        return 'Function call is missing a thought_signature';
      }
    },
  },
  openrouter: {
    ...common,
    ...errors(
      {
        credit: [402, 'This request requires more credits, or fewer max_tokens'],
        overloaded: [502, 'Provider returned error'],
        'unknown-model': [400, 'x is not a valid model ID'],
        'no-tools': [404, 'No endpoints found that support tool use'],
      },
      (message, _code, code) => ({ error: { code, message, metadata: {} } }),
    ),
    base: '/api/v1',
    fields: `${capped} reasoning cache_control`,
    messageFields: 'reasoning reasoning_details',
    reasoningAs: 'details',
    checkMessage: ({ reasoning_details: details = [] }) =>
      details.some((detail: Json) => detail.signature !== sign(detail.text ?? ''))
        ? 'Invalid signature'
        : undefined,
  },
  deepseek: {
    ...common,
    ...errors({ credit: [402, 'Insufficient Balance'], 'unknown-model': [400, 'Model Not Exist'] }),
    base: '',
    fields: `${common.fields} thinking`,
    messageFields: 'reasoning_content',
    checkMessage: ({ role, reasoning_content: reasoning }) =>
      role === 'assistant' && reasoning === undefined ? 'reasoning_content must be passed back' : undefined,
    usageAs: ({ prompt_tokens_details: details, ...usage }) => ({
      usage: { ...usage, prompt_cache_hit_tokens: details.cached_tokens },
    }),
  },
  groq: {
    ...common,
    ...errors({
      'too-large': [
        413,
        'Request too large for model `x` on tokens per minute (TPM): Limit 8000, Requested 9120',
        'rate_limit_exceeded',
      ],
      overflow: [400, 'Please reduce the length of the messages or completion.'],
      'no-tools': [400, '`tool calling` is not supported with this model'],
    }),
    base: '/openai/v1',
    pictures: { count: 3, totalBytes: 4 * MB, minSide: 2 },
    fields: `${capped} reasoning_effort`,
    messageFields: 'reasoning',
    reasoningAs: 'reasoning',
    usageAs: (usage) => ({ x_groq: { usage } }),
    streamError: { choices: [], x_groq: { error: 'The model crashed.' } },
  },
  mistral: {
    ...common,
    ...errors({ 'unknown-model': [400, 'Invalid model: x'] }, (message, _code, status) =>
      status === 401
        ? { detail: message }
        : { object: 'error', message: status ? message : { detail: [{ msg: message }] } },
    ),
    rejectsWith: 422,
    pictures: { count: 8 },
    noPrefill: true,
    usageAs: ({ prompt_tokens_details: details, ...usage }) => ({
      usage: { ...usage, num_cached_tokens: details.cached_tokens },
    }),
    refusesHeaders: stainless,
    fields: 'max_tokens reasoning_effort',
    callId: /^[a-zA-Z0-9]{9}$/,
    reasoningAs: 'parts',
    checkMessage: ({ role }, previous) =>
      role === 'user' && previous?.role === 'tool' ? "Unexpected role 'user' after role 'tool'" : undefined,
  },
  xai: {
    ...common,
    ...errors(
      {
        key: [400, 'Incorrect API key provided'],
        credit: [429, 'Your team has used all available credits'],
        overflow: [400, "This model's maximum prompt length is 4096"],
      },
      (error) => ({ code: 'Client specified an invalid argument', error }),
    ),
    fields: `${capped} reasoning_effort`,
    messageFields: 'reasoning_content',
    pictures: { minSide: 8, types: ['png', 'jpeg'] },
    usageAs: ({ cost, ...usage }) => ({ usage: { ...usage, cost_in_usd_ticks: cost && cost * 1e10 } }),
  },
  ollama: {
    ...common,
    ...errors({ overflow: [400, 'prompt too long'], 'unknown-model': [404, "model 'x' not found"] }),
    refusesHeaders: (names) => names.some((name) => /^(x-(?!stainless)|http-)/.test(name)),
    messageFields: 'reasoning',
    reasoningAs: 'reasoning',
    callsAs: 'index-zero',
  },
  lmstudio: {
    ...common,
    ...errors(
      { overflow: [400, 'Trying to keep the first 5000 tokens when context the overflows.'] },
      (error) => ({ error }),
    ),
    messageFields: 'reasoning',
    reasoningAs: 'reasoning',
  },
  llamacpp: {
    ...common,
    ...errors({
      overloaded: [503, 'Loading model'],
      overflow: [400, 'request (5000 tokens) exceeds the available context size (4096 tokens)'],
      'no-tools': [500, 'tools param requires --jinja flag'],
    }),
    messageFields: 'reasoning_content',
  },
  vllm: {
    ...common,
    ...errors({ 'no-tools': [400, '"auto" tool choice requires --enable-auto-tool-choice to be set'] }),
    messageFields: 'reasoning',
    reasoningAs: 'reasoning',
    callsAs: 'slipping',
  },
};
