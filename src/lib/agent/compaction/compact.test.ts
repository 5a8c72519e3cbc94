import { describe, expect, test } from 'vitest';
import type { ConversationEvent } from '$lib/domain/conversation/events';
import { summariesIn } from '$lib/domain/conversation/summaries';
import { startChat } from '../../../../tests/support/memory-app';
import {
  gate,
  lastText,
  MODEL,
  systemText,
  type ChatRequest,
} from '../../../../tests/support/servers/model-server';
import { setupOf } from '../prompt/setup';
import { estimateTokens } from '../tokens';
import { measureContext } from './measure';
import { canCompact, splitAt } from './split';

const model = { connection: 'test', model: MODEL };
const call = (name: string, input: object = {}) => ({ toolCalls: [{ name, arguments: input }] });
const isSummary = (request: ChatRequest) => systemText(request).startsWith('Summarise');
const filler = (tokens: number) => ' abc'.repeat(tokens);

async function start(contextWindow?: number) {
  const chat = await startChat();
  const { app, server, session } = chat;
  app.connections.learn(model, { contextWindow });
  const path = () => session.conversation.path.value;
  return {
    ...chat,
    path,
    compact: () => app.runs.request(session, { kind: 'compact' }),
    sent: () => JSON.stringify(server.requests.at(-1)!.messages),
    measure: async () => measureContext(path(), await setupOf({ services: app, session, path: path() })),
  };
}

describe('the meter', () => {
  test('takes the provider’s count, and is an estimate after a summary or a change of model', async () => {
    const { server, session, say, compact, measure } = await start(100_000);
    server.reply({ text: filler(3000), usage: { input: 5000, output: 3500, reasoning: 500 } });
    await say('Hi');
    const full = await measure();
    expect(full).toMatchObject({ used: 8000, estimated: false });
    expect(full.parts.messages).toBeGreaterThan(full.parts.tools);

    session.conversation.meta.update({ model: { ...model, model: 'other' } });
    expect((await measure()).estimated).toBe(true);
    session.conversation.meta.update({ model });

    server.reply('Short');
    await compact();
    expect((await measure()).estimated).toBe(true);
    expect((await measure()).used).toBeLessThan(2500);
  });
});

describe('compacting', () => {
  test('replaces older turns for the model alone, lets it search them, and can be undone', async () => {
    const { app, server, session, say, compact, sent, path } = await start();
    server.reply(`Noted.${filler(500)}`, 'Second answer', 'THE SUMMARY');
    await say(`${filler(300)} The locker code is 7741 (a+b).`);
    await say('Second question');
    const before = path();
    await compact();
    expect(path().slice(0, before.length)).toEqual(before);
    expect(lastText(server.requests[2])).toContain('7741');

    server.reply(call('search_history', { query: 'what was the LOCKER code? (a+' }), 'ok');
    await say('Which code?');
    const asked = JSON.stringify(server.requests[3].messages);
    expect(asked).toMatch(/THE SUMMARY.*Second question.*Second answer.*Which code/);
    expect(asked).not.toContain('7741');
    expect(lastText(server.requests[4])).toMatch(/^\[User\] ….*The locker code is 7741/);

    await app.runs.request(session, { kind: 'undo-summary', summary: summariesIn(path())[0].id });
    server.reply('ok');
    await say('And now?');
    expect(sent()).toContain('Noted.');
    expect(sent()).not.toContain('THE SUMMARY');
  });

  test('tells the model again which files there are and what the canvas holds, once', async () => {
    const { server, say, compact, sent } = await start();
    server.reply(call('open_canvas', { filename: 'a.py', content: 'x = 41\n' }), filler(500), 'S');
    await say('Write it');
    await compact();
    server.reply(call('edit_canvas', { edits: [{ old_text: '41', new_text: '42' }] }), 'ok');
    await say('Change it');
    expect(sent()).toContain('Files: a.py.\\nThe canvas now shows a.py.\\nThe text of a.py:\\nx = 41');
    expect(sent().match(/The canvas now/g)).toHaveLength(1);
    expect(lastText(server.requests.at(-1)!)).toContain('Saved a.py');
  });

  test('keeps a long run of tool calls within a 4k window', async () => {
    const { server, session, say, path } = await start(4096);
    await session.workspace.write('big.txt', `${filler(20)}\n`.repeat(2000), { author: 'user' });
    server.when(isSummary, 'Reading big.txt.');
    for (let step = 0; step < 8; step++)
      server.reply(call('read_file', { path: 'big.txt', start_line: step * 40 + 1 }));
    server.reply('Done');
    await say('Read it all');

    expect(path().at(-1)).toMatchObject({ kind: 'assistant', text: 'Done' });
    expect(summariesIn(path()).length).toBeGreaterThan(1);
    expect(session.workspace.files.value).toHaveLength(1);
    for (const request of server.requests) expect(estimateTokens(JSON.stringify(request))).toBeLessThan(4096);
  });

  test.each([4096, undefined])(
    'reads a history larger than the window in pieces (window: %s)',
    async (window) => {
      const { app, server, say, compact, path } = await start();
      server.reply(Array.from({ length: 1500 }, (_, n) => `fact-${n} 漢字😀`).join('\n'));
      await say('List');
      app.connections.learn(model, { contextWindow: window });
      const read: string[] = [];
      server.when(isSummary, (request) =>
        estimateTokens(JSON.stringify(request)) > 4096
          ? { error: 'overflow' }
          : `Part ${read.push(lastText(request))}`,
      );
      await compact();

      expect(read.length).toBeGreaterThan(1);
      expect(read[1]).toContain('<earlier_summary>\nPart 1');
      const joined = read.map((text) => /<conversation>\n(.*)\n<\/conversation>/s.exec(text)![1]).join('');
      expect(joined.match(/fact-\d+ 漢字😀/g)).toHaveLength(1500);
      expect(summariesIn(path())).toMatchObject([{ text: `Part ${read.length}` }]);
    },
  );

  test('happens once after an overflow, and never replaces the waiting message', async () => {
    const { server, say, path, sent } = await start();
    server.when(isSummary, 'S');
    server.reply(filler(500), { error: 'overflow' }, 'Fits');
    await say('One');
    await say(`Two${filler(500)}`);
    expect(path().at(-1)).toMatchObject({ text: 'Fits' });
    expect(sent()).toContain('Two abc');

    server.reply({ error: 'overflow' }, { error: 'overflow' });
    await say('Three');
    expect(path().at(-1)).toMatchObject({ kind: 'error', cause: 'overflow' });
    expect(server.requests.filter(isSummary)).toHaveLength(2);
  });

  test('does not happen by itself when that is switched off', async () => {
    const { app, server, say, path } = await start(4096);
    app.settings.preferences.update({ autoCompact: false });
    server.reply(filler(4000), 'Fits');
    await say('One');
    await say('Two');
    expect(server.requests).toHaveLength(2);
    expect(path().slice(-2)).toMatchObject([{ kind: 'omission', cause: 'window' }, { text: 'Fits' }]);
  });

  test('is not offered until a summary would free room', async () => {
    const { server, say, path } = await start();
    server.reply('Hello', filler(400));
    await say('Hi');
    expect(canCompact(path())).toBe(false);
    await say('Tell me more');
    expect(canCompact(path())).toBe(true);
  });

  test.each([{ status: 400 }, { text: 'Half a summ', end: 'drop' as const }, { text: ' ' }])(
    'changes nothing when the model fails: %o',
    async (failure) => {
      const { app, server, session, say, compact, path } = await start();
      server.reply('Answer', failure);
      await say('One');
      const before = path();
      await compact();
      expect(path()).toEqual([...before, expect.objectContaining({ kind: 'error', cause: 'summary' })]);
      await app.runs.request(session, { kind: 'dismiss', error: path().at(-1)!.id });
      expect(path()).toEqual(before);
    },
  );

  test.each([
    ['Whole', ['Whole']],
    [{ text: 'Still too lo', end: 'length' as const }, []],
  ])('asks once for a shorter summary when the output limit cuts one: %o', async (second, kept) => {
    const { server, say, compact, path } = await start();
    server.reply(filler(5000), { text: 'Too lo', end: 'length' }, second);
    await say('One');
    await compact();
    expect(summariesIn(path()).map(({ text }) => text)).toEqual(kept);
    expect(
      server.requests.filter(isSummary).map((request) => /\d+ words/.exec(systemText(request))![0]),
    ).toEqual(['1000 words', '500 words']);
  });

  test('counts the cost of a summary that broke off', async () => {
    const { server, session, say, compact } = await start();
    server.reply('Answer', { text: 'Half a summ', end: 'drop' });
    await say('One');
    await compact();
    expect(session.conversation.spend.value.filter(({ purpose }) => purpose === 'summary')).toMatchObject([
      { usage: { estimated: true } },
    ]);
  });

  test('changes nothing when it is stopped', async () => {
    const { app, server, session, say, compact, path } = await start();
    const hold = gate();
    server.reply('Answer', { text: ['Half', hold] });
    await say('One');
    const before = path();
    const compacting = compact();
    await hold.reached;
    app.runs.stop(session.id);
    await compacting;
    expect(path()).toEqual(before);
  });

  test('lets the reply try when a summary near the limit fails', async () => {
    const { server, say, path } = await start(4096);
    server.when(isSummary, { status: 400 });
    server.reply(filler(3000), call('read_file', { path: 'none' }), 'Still fits');
    await say('One');
    await say('Two');
    expect(path().at(-1)).toMatchObject({ text: 'Still fits' });
    expect(path().filter(({ kind }) => kind === 'summary-failed')).toMatchObject([
      { message: expect.stringContaining('(400)') },
    ]);
    expect(server.requests.filter(isSummary)).toHaveLength(1);
  });

  test('never parts a call from its result, whatever the room', () => {
    const kinds = ['user', 'assistant', 'tool-result', 'tool-result', 'context', 'assistant', 'tool-result'];
    const events = [...kinds, ...kinds].map(
      (kind) =>
        ({ kind, text: filler(6), output: filler(6), note: filler(6) }) as unknown as ConversationEvent,
    );
    const firstKept = Array.from({ length: 150 }, (_, room) => events[splitAt(events, room)]?.kind);
    expect(new Set(firstKept)).toEqual(new Set([undefined, 'assistant', 'user']));
  });
});
