import { describe, expect, test } from 'vitest';
import { until } from '$lib/base/signal';
import type { Session } from '$lib/workspace/session';
import { openApp, openSession, startChat } from '../../../../tests/support/memory-app';
import { gate, lastText } from '../../../../tests/support/servers/model-server';

const call = (name: string, input: object | string = {}) => ({ toolCalls: [{ name, arguments: input }] });
const shown = ({ conversation }: Session) => conversation.path.value.filter(({ kind }) => kind !== 'context');
const results = (session: Session) => shown(session).filter((event) => event.kind === 'tool-result');
const canvasText = (session: Session) => session.workspace.readText(session.canvas!.id);
const streamed = ({ conversation }: Session) => until(conversation.streams, ([stream]) => !!stream?.text);

describe('a turn', () => {
  test('runs parallel calls in order, answers each and names the conversation', async () => {
    const { server, session, say } = await startChat();
    const open = {
      name: 'open_canvas',
      arguments: { filename: 'a.py', language: 'python', content: 'x = 1\n' },
    };
    const edit = { name: 'edit_canvas', arguments: { edits: [{ old_text: '1', new_text: '2' }] } };
    server.reply({ toolCalls: [open, edit, { name: 'read_canvas', arguments: {} }] }, 'Done');
    await say('Write it');

    expect(results(session).map(({ title }) => title)).toEqual(['Created a.py', 'Edited a.py', 'Read a.py']);
    expect(lastText(server.requests[1])).toBe('a.py, revision 2, 1 line:\nx = 2\n');
    await until(session.conversation.meta, ({ title }) => title === 'Test conversation');
  });

  test('over 30 steps with the user typing, each request begins with the whole one before', async () => {
    const { server, session, say } = await startChat();
    await session.newCanvas('a.txt', 'step 0\n\nnotes\n');
    const { text } = (await session.workspace.openCanvas(session.canvas!.id)).value;
    for (let step = 0; step < 30; step++) {
      server.reply(() => {
        text.insert(text.length, `typed ${step}\n`);
        return call('edit_canvas', { edits: [{ old_text: `step ${step}`, new_text: `step ${step + 1}` }] });
      });
    }
    server.reply('Done');
    await say('Count');

    expect(text.toJSON()).toMatch(/^step 30\n\nnotes\n(typed \d+\n){30}$/);
    expect(server.requests).toHaveLength(31);
    server.requests.slice(1).forEach((request, index) => {
      const before = server.requests[index];
      expect({ ...request, messages: request.messages.slice(0, before.messages.length) }).toEqual(before);
    });
  });

  test('tells the model of the user’s edits and of another canvas, which is then the one it changes', async () => {
    const { server, session, say } = await startChat();
    server.reply(call('open_canvas', { filename: 'old.md', content: 'old\n' }), 'ok');
    await say('One');
    const old = session.canvas!.id;
    server.reply(call('open_canvas', { filename: 'new.md', content: 'new\n' }), 'ok');
    await say('Two');

    session.activate(old);
    (await session.workspace.openCanvas(old)).value.text.insert(0, 'typed\n');
    server.reply(call('edit_canvas', { new_content: 'typed\nchanged' }), 'ok');
    await say('Three');
    const told = JSON.stringify(server.requests[4].messages.slice(-2));
    expect(told).toContain('The user edited old.md (now revision 2)');
    expect(told).toContain('+typed');
    expect(told).toContain('The canvas now shows old.md');
    expect(await session.workspace.readText(old)).toBe('typed\nchanged\n');
  });

  test.each([
    [
      'a missing match',
      call('edit_canvas', {
        edits: [
          { old_text: 'b = 2', new_text: '' },
          { old_text: 'zzz', new_text: '' },
        ],
      }),
      /Nothing was changed. Edit 2: old_text was not found/,
    ],
    [
      'wrong indentation',
      call('edit_canvas', { edits: [{ old_text: '\tb = 2', new_text: '' }] }),
      /From line 3 the file reads/,
    ],
    [
      'an ambiguous match',
      call('edit_canvas', { edits: [{ old_text: 'a = 1', new_text: '' }] }),
      /matches 2 places/,
    ],
    ['neither argument', call('edit_canvas'), /either edits or new_content/],
    ['broken JSON', call('edit_canvas', '{"new_content": "x'), /not valid JSON/],
    ['a wrong type', call('read_file', { path: 3 }), /expected string/],
    ['an unknown tool', call('launch'), /no tool named launch. Use one of: open_canvas/],
    ['a path outside', call('write_file', { path: '../x', content: '' }), /outside the workspace/],
  ])('%s changes nothing and says how to mend the call', async (_, reply, advice) => {
    const { server, session, say } = await startChat();
    await session.newCanvas('a.py', 'a = 1\na = 1\nb = 2\n');
    server.reply(reply, 'Sorry');
    await say('Edit');
    expect(lastText(server.requests[1])).toMatch(advice);
    expect(await canvasText(session)).toBe('a = 1\na = 1\nb = 2\n');
  });

  test('keeps a file’s line ends and lack of a final newline', async () => {
    const { server, session, say } = await startChat();
    await session.newCanvas('a.txt', 'a\r\nb');
    server.reply(call('edit_canvas', { edits: [{ old_text: 'a\nb', new_text: 'a\nc' }] }));
    server.reply(call('edit_canvas', { new_content: 'a\nc\nd\n' }), 'ok');
    await say('Edit');
    expect(results(session).map(({ failed }) => failed)).toEqual([undefined, undefined]);
    expect(await canvasText(session)).toBe('a\r\nc\r\nd');
  });

  test('never overwrites a file of the user’s that it has not read', async () => {
    const { server, session, say } = await startChat();
    const { change } = await session.workspace.write('mine.txt', 'precious', { author: 'user' });
    server.reply(call('write_file', { path: 'mine.txt', content: 'gone' }), 'ok');
    await say('Write');
    expect(lastText(server.requests[1])).toContain('you have not read it');
    expect(await session.workspace.readText(change.id)).toBe('precious');
  });

  test('reading the start of a file is not enough to rewrite it', async () => {
    const { server, session, say } = await startChat();
    const { change } = await session.workspace.write('mine.txt', 'one\ntwo\n', { author: 'user' });
    server.reply(
      call('read_file', { path: 'mine.txt', end_line: 1 }),
      call('write_file', { path: 'mine.txt', content: 'ONE' }),
      'ok',
    );
    await say('Write');
    expect(await session.workspace.readText(change.id)).toBe('one\ntwo\n');
  });

  test('lists, searches, and reads a long file in parts', async () => {
    const { server, session, say } = await startChat();
    const lines = Array.from({ length: 5000 }, (_, index) => `Line ${index + 1}\n`);
    await session.workspace.write('data/long.txt', lines.join(''), { author: 'user' });
    server.reply(call('list_files', { path: 'data' }), call('search_files', { query: 'LINE 4999' }));
    server.reply(
      call('read_file', { path: 'data/long.txt' }),
      call('read_file', { path: 'data/long.txt', start_line: 7, end_line: 8 }),
      'ok',
    );
    await say('Look');
    const [list, search, start, range] = results(session).map(({ output }) => output);
    expect(list).toMatch(/^data\/long.txt \(\d+ bytes\)$/);
    expect(search).toBe('data/long.txt:4999: Line 4999');
    expect(start).toMatch(/call read_file with start_line \d+/);
    expect(range).toBe('data/long.txt, revision 1, lines 7-8 of 5000:\nLine 7\nLine 8\n');
  });
});

describe('guards', () => {
  test('it pauses at the step limit, and Continue goes on', async () => {
    const { app, server, session, say } = await startChat();
    app.settings.preferences.update({ stepLimit: 2 });
    server.reply(call('list_files'), call('list_files'), 'Finished');
    await say('Go');
    expect(shown(session).at(-1)).toMatchObject({ kind: 'error', cause: 'steps' });
    await app.runs.request(session, { kind: 'resume' });
    expect(shown(session).at(-1)).toMatchObject({ text: 'Finished' });
  });

  test('it pauses when the same call keeps failing', async () => {
    const { server, session, say } = await startChat();
    server.when(() => true, call('read_canvas'));
    await say('Go');
    expect(server.requests).toHaveLength(3);
    expect(shown(session).at(-1)).toMatchObject({ kind: 'error', cause: 'loop' });
  });

  test('a model that refuses tools still chats, and is told what it cannot do', async () => {
    const { server, session, say } = await startChat();
    server.reply({ error: 'no-tools' }, 'Hello');
    await say('Hi');
    expect(server.requests[1].tools).toBeUndefined();
    expect(JSON.stringify(server.requests[1].messages[0])).toContain('You have no tools');
    expect(shown(session).at(-1)).toMatchObject({ text: 'Hello' });
  });

  test('a rate limit is waited out', async () => {
    const { server, session, say } = await startChat();
    server.reply({ error: 'rate-limit', retryAfter: 0.01 }, 'Hello');
    await say('Hi');
    expect(shown(session).map(({ kind }) => kind)).toEqual(['user', 'assistant']);
  });
});

describe('the inbox', () => {
  test('a message from another tab steers the run between two steps', async () => {
    const { app, server, session, say } = await startChat();
    const hold = gate();
    server.reply({ text: ['Looking', hold], ...call('list_files') }, 'In French then');
    const running = say('Go');
    await hold.reached;
    await app.store.saved();
    const other = await openApp(app.store.db.name);
    const asked = other.runs.request(await openSession(other, session.id), {
      kind: 'message',
      message: { text: 'In French' },
    });
    await until(session.conversation.inbox, (entries) => entries.length === 1);
    hold.release();
    await Promise.all([running, asked]);
    expect(shown(session).map(({ kind }) => kind)).toEqual([
      'user',
      'assistant',
      'tool-result',
      'user',
      'assistant',
    ]);
  });

  test('Stop keeps what arrived, and Continue asks for the rest', async () => {
    const { app, server, session, say } = await startChat();
    server.reply({ text: ['Half', gate(), 'never'] }, ' the rest');
    const running = say('Go');
    await streamed(session);
    app.runs.stop(session.id);
    await running;
    expect(shown(session).at(-1)).toMatchObject({ text: 'Half', end: 'stopped' });
    await app.runs.request(session, { kind: 'resume' });
    expect(lastText(server.requests[1])).toContain('cut off');
  });

  test('Dismiss removes a message that never got an answer, however often it failed', async () => {
    const { app, server, session, say } = await startChat();
    server.reply('Fine', { error: 'key' }, { error: 'key' });
    await say('First');
    await say('Second');
    await app.runs.request(session, { kind: 'resume' });
    await app.runs.request(session, { kind: 'dismiss', error: shown(session).at(-1)!.id });
    expect(shown(session)).toMatchObject([{ text: 'First' }, { text: 'Fine' }]);
  });

  test('an emoji split between two writes is stored whole', async () => {
    const { app, session } = await startChat();
    const { streams } = session.conversation;
    streams.start({
      id: 's',
      parent: null,
      time: 1,
      device: 'other',
      model: { connection: 'c', model: 'm' },
    });
    streams.write('s', { text: 'a\ud83d', reasoning: '' });
    streams.write('s', { text: 'a😀', reasoning: '' });
    await app.store.saved();
    const later = await openSession(await openApp(app.store.db.name), session.id);
    expect(later.conversation.streams.value[0].text).toBe('a😀');
  });
});
