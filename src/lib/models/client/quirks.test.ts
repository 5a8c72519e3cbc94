import { afterEach, describe, expect, test, vi } from 'vitest';
import { ask, connect, KEY } from '../../../../tests/support/model-session';
import { gate, startModelServer } from '../../../../tests/support/servers/model-server';
import { PRESETS } from '../presets';
import { generateImage, listImageModels } from './images';
import { fetchBalance, listModels } from './index';

const { signal } = new AbortController();
const delta = (fields: object, finish_reason?: string) => ({ choices: [{ delta: fields, finish_reason }] });
const STOP = delta({}, 'stop');

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

describe('reasoning written into the text', () => {
  test.each([
    ['<think>Hmm, a < b.</think>\n\nYes', 'Hmm, a < b.', 'Yes'],
    ['\n<think>Use `x</think>Yes', 'Use `x', 'Yes'],
    ['reasoning</think>answer', 'reasoning', 'answer'],
    ['<think>Never closed </th', 'Never closed </th', ''],
    ['Close it with `</think>`.', '', 'Close it with `</think>`.'],
    ['```\n</think>\n```', '', '```\n</think>\n```'],
    ['Write <think>x</think> first', '', 'Write <think>x</think> first'],
    ['<table>a <', '', '<table>a <'],
  ])('%j splits the same in pieces of any size', async (source, reasoning, text) => {
    const { server, send } = await connect('custom');
    for (const size of [1, 3, 7, 99]) {
      server.reply({ text: source.match(new RegExp(`[^]{1,${size}}`, 'g'))! });
      expect(await send(ask('Hi'))).toMatchObject({ reasoning, text });
    }
  });

  test('is left alone when the server separates reasoning itself', async () => {
    const { server, send } = await connect('custom');
    server.reply({ reasoning: 'Hmm', text: 'a</think>b' });
    expect(await send(ask('Hi'))).toMatchObject({ reasoning: 'Hmm', text: 'a</think>b' });
  });
});

describe('streamed tool calls', () => {
  const piece = (args: unknown, name?: string, id?: string) => ({
    index: 0,
    id,
    function: { name, arguments: args },
  });

  test.each([
    ['share an index', [piece('{"a":1}', 'read', 'x'), piece('{"a":2}', 'read', 'y')]],
    [
      'share an index and have no ids',
      [piece('', 'read'), piece('{"a":1}'), piece('', 'read'), piece('{"a":2}')],
    ],
    ['share an index and an id', [piece('{"a":1}', 'read', 'x'), piece('{"a":2}', 'read', 'x')]],
    [
      'repeat their names',
      [piece('{"a"', 'read', 'x'), piece(':1}', 'read', 'x'), piece('{"a":2}', 'read', 'y')],
    ],
    [
      'get their ids late',
      [piece('{"a"', 'read'), piece(':1}', undefined, 'x'), piece('{"a":2}', 'read', 'y')],
    ],
    [
      'have a new id for each piece',
      [piece('{"a"', 'read', 'w'), piece(':1}', undefined, 'x'), piece('{"a":2}', 'read', 'y')],
    ],
    ['open with empty arguments', [piece({}, 'read', 'x'), piece('{"a":1}'), piece('{"a":2}', 'read', 'y')]],
    [
      'come again when whole',
      [
        piece('{"a"', 'read', 'x'),
        piece(':1}'),
        piece('{"a":1}', 'read', 'x'),
        piece('{"a":2}', 'read', 'y'),
      ],
    ],
    ['give objects as arguments', [piece({ a: 1 }, 'read', 'x'), piece({ a: 2 }, 'read', 'y')]],
    [
      'interleave',
      [piece('{"a"', 'read', 'x'), { ...piece('{"a":2}', 'read', 'y'), index: 1 }, piece(':1}')],
    ],
  ])('stay two calls when they %s', async (_name, pieces) => {
    const { server, send } = await connect('custom');
    server.reply({ frames: [...pieces.map((call) => delta({ tool_calls: [call] })), STOP] });
    const { toolCalls } = await send(ask('Hi'));
    expect(toolCalls.map((call) => call.arguments)).toEqual(['{"a":1}', '{"a":2}']);
    expect(new Set(toolCalls.map((call) => call.id)).size).toBe(2);
  });

  test('keep arguments that do not parse, so that no tool runs with none', async () => {
    const { server, send } = await connect('custom');
    server.reply({ toolCalls: [{ name: 'read', arguments: '{"a":' }] });
    expect((await send(ask('Hi'))).toolCalls[0]!.arguments).toBe('{"a":');
  });

  test('keep a Gemini signature that arrives alone', async () => {
    const { server, send } = await connect('gemini');
    const extra_content = { google: { thought_signature: 'late' } };
    const call = { id: 'x', function: { name: 'read', arguments: '{}' } };
    server.reply({ frames: [delta({ tool_calls: [call] }), delta({ extra_content }), STOP] });
    expect((await send(ask('Hi'))).replay).toEqual({ extras: [extra_content] });
  });
});

describe('what gateways leave out', () => {
  const READ = { name: 'read', arguments: '{"a":1}' };
  const USAGE = { prompt_tokens: 9, completion_tokens: 2 };

  test.each<[string, (object | string)[], object]>([
    ['a reason for the end of a text', [delta({ content: 'Hi' }), '[DONE]'], { text: 'Hi' }],
    [
      'a reason, an id, an index and a type',
      [delta({ tool_calls: [{ function: READ }] }), '[DONE]'],
      { toolCalls: [READ] },
    ],
    [
      'a reason, and the arguments of a call that needs none',
      [delta({ tool_calls: [{ function: { name: 'list' } }] }), { usage: USAGE }, '[DONE]'],
      { toolCalls: [{ name: 'list', arguments: '{}' }] },
    ],
    ['the list of calls', [delta({ function_call: READ }, 'function_call')], { toolCalls: [READ] }],
    [
      'choices and deltas',
      [{}, 'null', 'ping', { choices: [{ delta: null }] }, delta({ content: 'Hi' }, 'eos')],
      { text: 'Hi' },
    ],
    [
      'the last delta',
      [delta({ content: 'Hi' }), { choices: [{ message: { content: 'Hi' } }] }, '[DONE]'],
      { text: 'Hi' },
    ],
    [
      'usage in its place',
      [{ choices: [{ usage: USAGE }] }, { ...STOP, usage: {} }],
      { usage: { input: 9 } },
    ],
    [
      'the usual word for a cut',
      [delta({ tool_calls: [{ function: READ }] }, 'MAX_TOKENS'), '[DONE]'],
      { end: 'length', toolCalls: [] },
    ],
  ])('Chat Completions without %s', async (_name, frames, reply) => {
    const { server, send } = await connect('custom');
    server.reply({ frames });
    expect(await send(ask('Hi'))).toMatchObject({ end: 'done', ...reply });
  });

  test.each(['{"path": "a.t', ''])('[DONE] alone does not make a whole call of %j', async (cut) => {
    const { server, send } = await connect('custom');
    const calls = [READ, { name: 'write', arguments: cut }].map((call, index) => ({ index, function: call }));
    server.reply({ frames: [delta({ tool_calls: calls }), '[DONE]'] });
    await expect(send(ask('Hi'))).rejects.toMatchObject({ kind: 'cut' });
  });

  test('a stream with the wrong type and no last blank line is read, and a web page is not', async () => {
    const { send } = await connect('custom');
    const bodies = [
      `data:${JSON.stringify(delta({ content: 'Hi' }))}\r\n\r\ndata: [DONE]`,
      'data: {"cho',
      '<html>',
    ];
    vi.stubGlobal(
      'fetch',
      async () => new Response(bodies.shift(), { headers: { 'content-type': 'application/json' } }),
    );
    expect(await send(ask('Hi'))).toMatchObject({ text: 'Hi', end: 'done' });
    await expect(send(ask('Hi'))).rejects.toMatchObject({ kind: 'cut' });
    await expect(send(ask('Hi'))).rejects.toThrow('did not answer like a model server');
  });

  test('Messages without deltas, usage or a reason for the end', async () => {
    const { server, send } = await connect('anthropic');
    const blocks = [
      { type: 'thinking', thinking: '' },
      { type: 'text', text: 'Hi' },
      { type: 'tool_use', id: 'x', name: 'read', input: { a: 1 } },
    ];
    const starts = blocks.map((content_block, index) => ({
      type: 'content_block_start',
      index,
      content_block,
    }));
    server.reply({
      frames: [
        { type: 'message_start', message: {} },
        ...starts,
        { type: 'message_delta', delta: {} },
        { type: 'message_stop' },
      ],
    });
    expect(await send(ask('Hi'))).toMatchObject({
      text: 'Hi',
      toolCalls: [READ],
      usage: { estimated: true },
      replay: [{ text: 2 }, { call: true }],
    });
  });

  test('Responses without anything but its last event, or without the end of a call', async () => {
    const { server, send } = await connect('openai');
    const call = { type: 'function_call', ...READ };
    const output = [
      { type: 'reasoning', id: 'rs_1' },
      { type: 'message', content: [{ type: 'output_text', text: 'Hi' }] },
      call,
    ];
    server.reply(
      { frames: [{ type: 'response.completed', response: { output } }] },
      {
        frames: [
          { type: 'response.output_item.added', item: call },
          { type: 'response.completed', response: {} },
        ],
      },
    );
    expect(await send(ask('Hi'))).toMatchObject({ text: 'Hi', toolCalls: [READ], replay: undefined });
    await expect(send(ask('Hi'))).rejects.toMatchObject({ kind: 'cut' });
  });
});

describe('failures', () => {
  test.each([
    ['function_call_filter: MALFORMED_FUNCTION_CALL', undefined, true],
    ['error', 'MALFORMED_FUNCTION_CALL', true],
    ['stop', 'MALFORMED_RESPONSE', true],
    ['insufficient_system_resource', undefined, true],
    ['content_filter: RECITATION', undefined, false],
  ])(
    'a reply that ends with %s (%s) failed, and is paid for',
    async (finish_reason, native_finish_reason, transient) => {
      const { server, send } = await connect('custom');
      server.reply({
        frames: [
          { choices: [{ finish_reason, native_finish_reason }], usage: { prompt_tokens: 9 } },
          '[DONE]',
        ],
      });
      await expect(send(ask('Hi'))).rejects.toMatchObject({
        transient: transient || undefined,
        usage: { input: 9 },
      });
    },
  );

  test('an organisation that OpenAI has not verified gets its replies, and is asked for summaries once', async () => {
    const { server, send } = await connect('openai', { unverified: true });
    server.reply('One', 'Two');
    for (const text of ['One', 'Two'])
      expect(await send(ask('Hi'), { options: { effort: 'low' } })).toMatchObject({ text });
    expect(server.requests.map(({ reasoning }) => reasoning.summary)).toEqual(['auto', undefined, undefined]);
  });

  test.each(['openai', 'anthropic'])(
    '%s does not get back reasoning that nothing follows',
    async (preset) => {
      const { server, send } = await connect(preset);
      server.reply({ reasoning: 'Hmm', text: 'Hi' }, 'Again');
      const { text, replay } = await send(ask('Hi'));
      const said = { role: 'assistant', text, replay: (replay as object[]).toReversed() } as const;
      expect((await send([...ask('Hi'), said, ...ask('More')])).text).toBe('Again');
    },
  );

  test('a stream that closes cleanly before its end is cut', async () => {
    const { server, send } = await connect('custom');
    server.reply({ frames: [delta({ content: 'Half' })] });
    await expect(send(ask('Hi'))).rejects.toMatchObject({ kind: 'cut' });
  });

  test('a plain JSON answer is read as the reply or the error that it is', async () => {
    const { server, send } = await connect('custom');
    server.reply(
      { status: 200, body: { choices: [{ message: { content: 'Whole' }, finish_reason: 'stop' }] } },
      { status: 200, body: { error: { code: 429, message: 'Busy' } } },
    );
    expect(await send(ask('Hi'))).toMatchObject({ text: 'Whole', usage: { estimated: true } });
    await expect(send(ask('Hi'))).rejects.toMatchObject({ kind: 'rate-limit' });
  });

  test('the wait comes from the header, or from the body', async () => {
    const { server, send } = await connect('gemini');
    server.reply(
      { error: 'rate-limit', retryAfter: 7 },
      { status: 429, body: [{ error: { details: [{ retryDelay: '1.5s' }] } }] },
    );
    await expect(send(ask('Hi'))).rejects.toMatchObject({ retryAfterMs: 7000 });
    await expect(send(ask('Hi'))).rejects.toMatchObject({ retryAfterMs: 1500 });
  });

  test('an organisation that forbids browsers is not a wrong key', async () => {
    const { server, send } = await connect('anthropic');
    const error = {
      type: 'authentication_error',
      message: 'CORS requests are not allowed for this Organization',
    };
    server.reply({ status: 401, body: { error } });
    await expect(send(ask('Hi'))).rejects.toMatchObject({ kind: 'cors' });
  });

  test('a missing route is a wrong address, not an unknown model', async () => {
    const { server, send } = await connect('custom');
    server.reply({ status: 404, body: { message: 'Route GET:/models not found' } });
    await expect(send(ask('Hi'))).rejects.toThrow('Check the address');
  });

  test('a message never repeats the key', async () => {
    const { server, send } = await connect('custom');
    server.reply({ status: 401, body: { error: { message: `Bad key ${KEY}` } } });
    await expect(send(ask('Hi'))).rejects.toThrow('Bad key …');
  });

  test('silence times out, but time asleep does not count', async () => {
    const { server, send } = await connect('custom');
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval', 'Date'] });
    const [nap, stall] = [gate(), gate()];
    server.reply({ text: [nap, 'Awake'] }, { text: [stall] });

    const woken = send(ask('Hi'));
    await nap.reached;
    vi.setSystemTime(Date.now() + 8 * 3600_000);
    vi.advanceTimersByTime(2000);
    nap.release();
    expect((await woken).text).toBe('Awake');

    const stalled = send(ask('Hi'));
    await stall.reached;
    vi.advanceTimersByTime(180_000);
    await expect(stalled).rejects.toMatchObject({ kind: 'stalled' });
  });

  test('being offline is named, unless the server is on this computer', async () => {
    vi.stubGlobal('navigator', { onLine: false });
    vi.stubGlobal('fetch', () => Promise.reject(new TypeError('Failed to fetch')));
    const list = (baseUrl: string) =>
      listModels({ id: 'a', name: 'A', preset: 'custom', baseUrl, models: [] }, undefined, signal);
    await expect(list('https://models.test/v1')).rejects.toMatchObject({ kind: 'offline' });
    await expect(list('http://localhost:1/v1')).rejects.toMatchObject({
      kind: 'unreachable',
      transient: false,
    });
    vi.stubGlobal('navigator', { onLine: true });
    await expect(list('https://models.test/v1')).rejects.toMatchObject({
      kind: 'unreachable',
      transient: true,
    });
  });
});

describe('what is known of a model', () => {
  test('the catalogue fills in what OpenAI leaves out, and models that cannot chat are dropped', async () => {
    const { connection } = await connect('openai', {
      models: ['gpt-4.1-2025-04-14', 'text-embedding-3-small'],
    });
    expect(connection.models).toMatchObject([
      { id: 'gpt-4.1-2025-04-14', contextWindow: 1_047_576, price: { input: 2 } },
    ]);
  });

  test('a local server added as Custom still reports its effective window, and gets no key header', async () => {
    const server = await startModelServer({ preset: 'ollama', contextWindow: 4096 });
    const models = await listModels(
      { id: 'a', name: 'A', preset: 'custom', baseUrl: `${server.url}/`, models: [] },
      '',
      signal,
    );
    await server.close();
    expect(models).toMatchObject([{ contextWindow: 4096, tools: true }]);
    expect(server.traffic.filter(({ headers }) => headers.authorization)).toEqual([]);
  });

  test('a model without vision is told that an image was left out', async () => {
    const { server, connection, send } = await connect('custom');
    connection.models[0]!.vision = false;
    server.reply('Fine');
    await send([
      { role: 'user', text: 'See', images: [{ mediaType: 'image/png', bytes: new Uint8Array(3) }] },
    ]);
    expect(server.requests[0]!.messages[1].content).toMatch(/^See\s+\[An image is left out/);
  });
});

describe('money', () => {
  test.each(PRESETS.filter(({ model }) => model))(
    'the default model of $id is priced',
    async ({ id, model }) => {
      const { connection } = await connect(id, { models: [model!] });
      expect(connection.models[0]!.price?.output).toBeGreaterThan(0);
    },
  );

  test.each([
    // At $2 for input, $0.10 for cached input, $2.50 for a write to the cache and $10 for output.
    ['anthropic', 'claude-sonnet-5-6', 200_000, 0.1 + 0.01 + 0.125 + 0.01],
    ['openai', 'gpt-6.2-sol', 272_000, 0.244 + 0.01 + 0.125 + 0.01],
    // Past 272,000 tokens, input costs twice as much, and output half as much again.
    ['openai', 'gpt-6.2-sol', 300_000, 0.6 + 0.02 + 0.25 + 0.015],
    ['gemini', 'gemini-3.8-flash', 200_000, 0.15 + 0.015 + 0.0075],
  ])('%s: %s with %i tokens has today’s price, whatever was stored', async (preset, id, input, cost) => {
    const { server, connection, send } = await connect(preset, { models: [id] });
    connection.models = [{ id, price: preset === 'anthropic' ? undefined : { input: 0.75, output: 3.75 } }];
    server.reply({ text: 'Hi', usage: { input, output: 1000, cached: 100_000, cacheWrite: 50_000 } });
    expect((await send(ask('Hi'))).usage!.cost).toBeCloseTo(cost, 6);
  });

  test.each([
    [{ cost: 0.01, is_byok: true, cost_details: { upstream_inference_cost: 0.2 } }, 0.21],
    [{ cost: 0.2, is_byok: false, cost_details: { upstream_inference_cost: 0.2 } }, 0.2],
    [{ cost: { total_cost: 1 } }, 0.003],
  ])('the report %j comes to $%d', async (report, cost) => {
    const { server, send } = await connect('openrouter');
    server.reply({ frames: [{ ...STOP, usage: { prompt_tokens: 1000, ...report } }] });
    expect((await send(ask('Hi'))).usage!.cost).toBeCloseTo(cost, 6);
  });

  test.each(['openrouter', 'xai'])('%s: a reported cost wins over the listed price', async (preset) => {
    const { server, send } = await connect(preset);
    const usage = { input: 1000, output: 100 };
    server.reply({ text: 'Hi', usage }, { text: 'Hi', usage: { ...usage, cost: 0.5 } });
    expect((await send(ask('Hi'))).usage!.cost).toBeCloseTo(0.0045, 6);
    expect((await send(ask('Hi'))).usage!.cost).toBe(0.5);
  });

  test.each([
    ['anthropic', 'test-model'],
    ['openrouter', 'anthropic/claude'],
  ])('%s is asked to cache the prompt of %s', async (preset, model) => {
    const { server, send } = await connect(preset, { models: [model] });
    server.reply('Hi');
    await send(ask('Hi'));
    expect(server.requests[0]!.cache_control).toEqual({ type: 'ephemeral' });
  });

  test.each([
    ['openrouter', { label: 'Left on this key', amount: 7.5, currency: 'USD' }],
    ['deepseek', { label: 'Balance', amount: 110, currency: 'CNY' }],
    ['groq', undefined],
  ])('the balance at %s', async (preset, balance) => {
    expect(await fetchBalance((await connect(preset)).connection, KEY, signal)).toEqual(balance);
  });
});

test.each(['openai', 'openrouter', 'gemini', 'xai'])('%s draws a picture', async (preset) => {
  const { connection } = await connect(preset);
  const [model] = await listImageModels(connection, KEY, signal);
  const image = await generateImage(connection, KEY, model!, 'A kite', signal);
  expect(image).toMatchObject({ mediaType: 'image/png', extension: 'png' });
  expect([...image.bytes.subarray(0, 2)]).toEqual([0x89, 0x50]);
});
