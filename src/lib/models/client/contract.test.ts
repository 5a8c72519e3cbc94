import { describe, expect, test } from 'vitest';
import { ask, connect, KEY, picture, type Session } from '../../../../tests/support/model-session';
import { gate, MODEL } from '../../../../tests/support/servers/model-server';
import { picturesIn } from '../../../../tests/support/servers/model-server/rules';
import type { ErrorName } from '../../../../tests/support/servers/model-server/script';
import type { ModelMessage } from '../model';
import { PRESETS } from '../presets';
import { listModels } from './index';

const IMAGE = picture();
/** Each part of it is one that some provider refuses. */
const UNTIDY_TOOL = {
  name: 'find',
  description: 'Finds.',
  parameters: {
    properties: { at: { type: 'array', items: [{ type: 'number' }] }, tags: { type: 'array' }, $top: {} },
    oneOf: [{ required: ['at'] }, { required: ['tags'] }],
  },
};
const ERRORS: ErrorName[] = [
  'key',
  'credit',
  'rate-limit',
  'overloaded',
  'unknown-model',
  'overflow',
  'too-large',
  'no-tools',
];
const SERVED = PRESETS.filter(({ protocol }) => protocol !== 'device').map(({ id }) => id);

/** Takes one step of a turn, and adds the reply and an answer to each of its calls to the history. */
async function step(session: Session, history: ModelMessage[]) {
  const reply = await session.send(history);
  const { text, reasoning, toolCalls, replay } = reply;
  // A history comes back from storage, so it holds only what JSON can.
  history.push(JSON.parse(JSON.stringify({ role: 'assistant', text, reasoning, toolCalls, replay })));
  for (const call of toolCalls) history.push({ role: 'tool', callId: call.id, tool: call.name, text: 'ok' });
  return reply;
}

describe.each(SERVED)('%s', (preset) => {
  test('runs a turn of several steps, each request extending the one before', async () => {
    const session = await connect(preset);
    const calls = [
      { name: 'read', arguments: { path: 'a rather long name.txt' } },
      { name: 'read', arguments: { path: 'b.txt' } },
    ];
    session.server.reply(
      { reasoning: 'Both files matter here.', text: 'Reading them both.', toolCalls: calls },
      { toolCalls: [{ name: 'read', arguments: '' }] },
      'All done 🙂',
    );
    const history = ask('Compare them');

    const first = await step(session, history);
    expect(first.text).toBe('Reading them both.');
    expect(first.toolCalls.map((call) => JSON.parse(call.arguments))).toEqual(
      calls.map((call) => call.arguments),
    );
    expect(first.streamedArguments).toEqual(first.toolCalls.map((call) => call.arguments));
    // A canvas fills in only if its text comes in pieces. These two send each call whole.
    expect(first.fragments > calls.length).toBe(!['gemini', 'ollama'].includes(preset));
    expect((await step(session, history)).toolCalls).toMatchObject([{ name: 'read', arguments: '{}' }]);
    expect(await step(session, history)).toMatchObject({ text: 'All done 🙂', end: 'done', toolCalls: [] });

    const [one, two, three] = session.server.requests.map((request) => request.input ?? request.messages);
    expect(two.slice(0, one.length)).toEqual(one);
    expect(three.slice(0, two.length)).toEqual(two);
    // Gemini shows no reasoning, and sends a signature in its place.
    expect(first.reasoning).toBe(preset === 'gemini' ? '' : 'Both files matter here.');
    expect(JSON.stringify(two)).toContain(
      preset === 'gemini' ? '"thought_signature":"sig-' : first.reasoning,
    );
  });

  test('takes over a history that other models wrote, with images', async () => {
    const session = await connect(preset);
    const id = `functions.read:0|${'x'.repeat(70)}`;
    const call = (args: string): ModelMessage => ({
      role: 'assistant',
      text: '',
      toolCalls: [{ id, name: 'read', arguments: args }],
    });
    session.server.reply('Taken over');
    const reply = await session.send(
      [
        { role: 'user', text: 'Half an emoji: \ud83d', images: [{ ...IMAGE, mediaType: 'image/jpeg' }] },
        call('{"path": '),
        { role: 'tool', callId: id, tool: 'read', text: '', failed: true },
        {
          role: 'assistant',
          text: '',
          toolCalls: ['a', 'b'].map((id) => ({ id, name: 'read', arguments: '{"path":"\\ud83d"}' })),
        },
        {
          role: 'tool',
          callId: 'a',
          tool: 'read',
          text: 'A plot, then an error',
          failed: true,
          images: [IMAGE],
        },
        { role: 'tool', callId: 'b', tool: 'read', text: 'A plot', images: [IMAGE] },
        { role: 'assistant', text: ' ' },
        { role: 'user', text: 'Go on' },
        { role: 'assistant', text: 'Half a' },
      ],
      { tools: [UNTIDY_TOOL] },
    );
    expect(reply.text).toBe('Taken over');
    expect(picturesIn(session.server.requests[0]!)).toHaveLength(3);
  });

  test('sends the newest picture, whatever came before it', async () => {
    const { server, send } = await connect(preset);
    const old = [
      ...Array.from({ length: 110 }, () => IMAGE),
      picture(9000, 50),
      picture(2500, 50),
      picture(1, 1),
    ];
    server.reply('Seen');
    await send([
      { role: 'user', text: 'These', images: [...old, { ...IMAGE, bytes: new Uint8Array(9) }] },
      { role: 'assistant', text: 'Yes' },
      { role: 'user', text: 'And this', images: [picture(640, 480)] },
    ]);
    expect(picturesIn(server.requests[0]!).at(-1)).toMatchObject({ width: 640 });
  });

  test('sends only the settings that the provider accepts, and reads usage', async () => {
    const session = await connect(preset);
    session.server.reply({
      text: 'Hi',
      usage: { input: 1000, output: 50, cached: 800, cacheWrite: 100, reasoning: 20 },
    });
    const reply = await session.send(ask('Hi'), {
      options: { effort: 'high', temperature: 0.3, maxOutput: 777 },
    });
    expect(reply.usage).toMatchObject({ input: 1000, output: 50, cached: 800, reasoning: 20 });
    expect(reply.usage!.cacheWrite).toBe(['deepseek', 'mistral'].includes(preset) ? undefined : 100);
    expect(JSON.stringify(session.server.requests[0])).toMatch(/effort":"high"/);
    expect(JSON.stringify(session.server.requests[0])).toMatch(/tokens":777/);
  });

  test('runs no tool from a reply that the output limit cut', async () => {
    const session = await connect(preset);
    session.server.reply({
      text: 'Writing',
      toolCalls: [{ name: 'read', arguments: '{"pa' }],
      end: 'length',
    });
    expect(await session.send(ask('Hi'))).toMatchObject({ text: 'Writing', end: 'length', toolCalls: [] });
  });

  test('tells each kind of failure apart, without retrying', async () => {
    const session = await connect(preset);
    for (const error of ERRORS) {
      session.server.reply({ error });
      const transient = error === 'rate-limit' || error === 'overloaded';
      const limit = error === 'too-large' ? 8000 : undefined;
      await expect(session.send(ask('Hi'))).rejects.toMatchObject({ kind: error, transient, limit });
    }
    session.server.reply({ text: 'Half', end: 'drop' }, { text: 'Half', end: 'error' }, { end: 'filter' });
    await expect(session.send(ask('Hi'))).rejects.toMatchObject({ kind: 'cut' });
    await expect(session.send(ask('Hi'))).rejects.toMatchObject({
      message: expect.stringContaining('The model crashed.'),
      transient: true,
    });
    await expect(session.send(ask('Hi'))).rejects.toThrow('A content filter');
    expect(session.server.requests).toHaveLength(ERRORS.length + 3);
    await session.server.close();
    await expect(session.send(ask('Hi'))).rejects.toMatchObject({ kind: 'unreachable' });
  });

  test('throws the reason for a stop', async () => {
    const session = await connect(preset);
    const hold = gate();
    const stop = new AbortController();
    session.server.reply({ text: ['Some', hold] });
    const reply = session.send(ask('Hi'), {}, stop.signal);
    await hold.reached;
    stop.abort('Stopped');
    await expect(reply).rejects.toBe('Stopped');
  });

  test('lists models with the window in effect, and checks the key', async () => {
    const { connection } = await connect(preset, { contextWindow: 4096 });
    expect(connection.models.map(({ id, contextWindow }) => [id, contextWindow])).toEqual([
      [MODEL, preset === 'openai' ? undefined : 4096],
    ]);
    await expect(listModels(connection, `${KEY}x`, new AbortController().signal)).rejects.toMatchObject({
      kind: 'key',
    });
  });
});
