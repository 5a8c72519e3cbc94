import { expect, test } from 'vitest';
import { endpointOf } from './endpoint';
import { refused } from './failures';

const ENDPOINT = endpointOf(
  { id: 'a', name: 'Host', preset: 'custom', baseUrl: 'http://localhost/v1', models: [] },
  '',
);
const errorFor = (status: number | undefined, error: unknown) =>
  refused(ENDPOINT, { status, body: { error } });

test.each([
  'Trying to keep the first 9120 tokens when context the overflows. However, the model is loaded with 4096',
  'Input length 9120 exceeds the maximum allowed input length of 4096 tokens.',
  "The input (9120 tokens) is longer than the model's context length (4096 tokens).",
  'input length and `max_tokens` exceed context limit: 190000 + 64000 > 200000',
  'Context Window exceeded for given call.',
  'Context size has been exceeded.',
  'Input is too long for requested model.',
  'prompt token count of 9120 exceeds the limit of 4096',
  'Request payload size exceeds the limit: 20971520 bytes.',
  'Range of input length should be [1, 4096]',
])('"%s" is an overflow, with a status or inside a stream', (message) => {
  for (const status of [400, 500, undefined])
    expect(errorFor(status, { message })).toMatchObject({ kind: 'overflow', transient: false });
});

test.each([
  [500, { message: 'Oops' }, true],
  [408, 'Timed out', true],
  [524, '<html>', true],
  [undefined, { type: 'api_error', message: 'Unable to complete this request.' }, true],
  [undefined, { code: 'server_error', message: 'An error occurred.' }, true],
  [undefined, { code: 500, message: 'Upstream error' }, true],
  [400, { code: 'tool_use_failed', failed_generation: 'prompt is too long' }, true],
  [400, { message: 'Oops' }, false],
  [501, { message: 'Not implemented' }, false],
  [undefined, { code: 'invalid_prompt', message: 'No.' }, false],
  [undefined, { code: 403, message: 'No.' }, false],
])('status %s with %j is worth another try: %s', (status, error, transient) => {
  expect(errorFor(status, error)).toMatchObject({ kind: 'other', transient });
});

test.each([
  ['Quota exceeded for metric: free_tier_requests, limit: 0', 'credit', 'no credit'],
  ['Quota exceeded: GenerateRequestsPerDayPerProjectPerModel', 'rate-limit', 'daily limit'],
  ['Rate limit exceeded: free-models-per-day', 'rate-limit', 'daily limit'],
])('a short wait does not cure "%s"', (message, kind, words) => {
  const error = errorFor(429, { message, status: 'RESOURCE_EXHAUSTED' });
  expect(error).toMatchObject({ kind, transient: false, message: expect.stringContaining(words) });
});

test.each([
  ['820ms', 820],
  ['4.5s', 4500],
  ['1m26s', 86_000],
])('a wait of %s is read from the words', (span, retryAfterMs) => {
  expect(errorFor(429, `Rate limit reached. Please try again in ${span}.`)).toMatchObject({ retryAfterMs });
});

test('OpenRouter’s refusals name their own cause, and not the address', () => {
  const policy = errorFor(404, { code: 404, message: 'No endpoints found matching your data policy' });
  expect(policy.message).toMatch(/^The privacy settings of your Host account/);
  expect(errorFor(404, { message: 'No endpoints found for a/b.' }).message).toMatch(/^Host has no provider/);
  const raw = JSON.stringify({ error: { message: 'top_k is out of range' } });
  expect(errorFor(400, { message: 'Provider returned error', metadata: { raw } }).message).toContain(
    '“Provider returned error: top_k is out of range”',
  );
});
