import { expose } from 'comlink';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { explainProposal } from '$lib/domain/proposals';
import { diffWithTimeout } from '$lib/workspace/merging/line-diff';
import { startChat } from '../../../../tests/support/memory-app';
import { lastText } from '../../../../tests/support/servers/model-server';
import { stubWorkers } from '../../../../tests/support/workers';

const call = (name: string, input: object = {}) => ({ toolCalls: [{ name, arguments: input }] });
const results = ({ conversation }) => conversation.path.value.filter(({ kind }) => kind === 'tool-result');
const numbered = (count: number, word = 'line') =>
  Array.from({ length: count }, (_, at) => `${word} ${at + 1};\n`).join('');

describe('rewriting a file of the user’s', () => {
  const read = (start_line: number, end_line?: number) =>
    call('read_file', { path: 'a.txt', start_line, end_line });
  const edit = call('edit_file', { path: 'a.txt', edits: [{ old_text: 'line 7;', new_text: 'seven' }] });
  const rewrite = call('write_file', { path: 'a.txt', content: 'short\n' });

  async function start() {
    const chat = await startChat();
    const { id } = (await chat.session.workspace.write('a.txt', numbered(200), { author: 'user' })).change;
    return { ...chat, id, text: () => chat.session.workspace.readText(id) };
  }

  test.each([
    ['reading only the last line', [read(200)], '1-199'],
    ['one edit', [edit], '1-200'],
    ['reading both ends', [read(1, 50), read(151)], '51-150'],
  ])('is refused after %s', async (_, steps, unread) => {
    const { server, session, say, text } = await start();
    server.reply(...steps, rewrite, 'Sorry');
    await say('Go');
    expect(results(session).at(-1)).toMatchObject({
      failed: true,
      output: expect.stringContaining(`unread lines: ${unread})`),
    });
    expect(await text()).toContain('line 100;');
  });

  test('is allowed once every line has been read, in any order and while the user types', async () => {
    const { server, session, say, id, text } = await start();
    const { value: canvas } = await session.workspace.openCanvas(id);
    const typeThenRead = () => {
      canvas.text.insert(0, 'new\n');
      return read(1, 101);
    };
    server.reply(read(101), typeThenRead, rewrite, 'Done');
    await say('Go');
    expect(await text()).toBe('short\n');
  });

  test('needs no reading when only agents have written it', async () => {
    const { server, session, say } = await startChat();
    const { id } = (await session.workspace.write('a.txt', numbered(200), { author: 'agent' })).change;
    server.reply(rewrite, 'Done');
    await say('Go');
    expect(await session.workspace.readText(id)).toBe('short\n');
  });
});

describe('what is told of a write', () => {
  /** `authors` each change a word, of which the first clashes, after the model has read the file. */
  async function writeAfter(authors, new_content: string) {
    const { server, session, say } = await startChat();
    await session.newCanvas('a.md', 'One cat.\n\nTwo dogs.\n');
    server.reply(async () => {
      const texts = ['One fox.\n\nTwo dogs.\n', 'One fox.\n\nTwo hens.\n'];
      for (const [at, author] of authors.entries())
        await session.workspace.write('a.md', texts[at], { author });
      return call('edit_canvas', { new_content });
    }, 'Done');
    await say('Go');
    const bars = session.workspace.proposals(session.canvas!.id).map(explainProposal);
    return { title: results(session)[0].title, told: lastText(server.requests[1]), bars };
  }

  test('a change that is held back whole is no edit', async () => {
    expect(await writeAfter(['user'], 'One owl.\n\nTwo dogs.\n')).toEqual({
      title: 'Offered a change to a.md for review',
      told: expect.stringMatching(/^a.md was not changed.* The user changed some of the same lines/),
      bars: ['The agent touched lines that you had changed. Your text was kept.'],
    });
  });

  test('nor is writing the text that the file has', async () => {
    expect(await writeAfter([], 'One cat.\n\nTwo dogs.\n')).toMatchObject({
      title: 'Left a.md unchanged',
      told: expect.stringContaining('was not changed'),
    });
  });

  test.each([[['agent']], [['agent', 'user']]])(
    'the user is not blamed for another reply’s words (%j)',
    async (authors) => {
      expect(await writeAfter(authors, 'One owl.\n\nThree dogs.\n')).toEqual({
        title: expect.stringContaining('for review'),
        told: expect.stringContaining('An agent changed some of the same lines'),
        bars: [
          expect.stringContaining(
            authors.length > 1
              ? 'changed by another reply'
              : 'by another reply or child conversation. That text',
          ),
        ],
      });
    },
  );
});

describe('a large merge', () => {
  /** Stands in for the worker that compares long texts, and answers only through `answer`. */
  function stubWorker(onStart: (answer: () => void) => void) {
    const OtherWorker = Worker;
    vi.stubGlobal('Worker', function (url: URL) {
      if (!url.pathname.endsWith('/diff.worker.ts')) return new OtherWorker(url);
      const { port1, port2 } = new MessageChannel();
      onStart(() => expose(diffWithTimeout, port2));
      return Object.assign(port1, { terminate: () => port1.close() });
    });
    onTestFinished(stubWorkers);
  }

  async function start() {
    const chat = await startChat();
    await chat.session.newCanvas('a.txt', `${numbered(400)}\nnotes\n`);
    const { value: canvas } = await chat.session.workspace.openCanvas(chat.session.canvas!.id);
    chat.server.reply(
      call('read_canvas'),
      call('edit_canvas', { new_content: `${numbered(400, 'row')}\nnotes\n` }),
      'Done',
    );
    return { ...chat, canvas };
  }

  test('ends after one comparison, however long the user types', async () => {
    const { say, canvas } = await start();
    let comparisons = 0;
    stubWorker((answer) => {
      if (++comparisons < 20) canvas.text.insert(canvas.text.length, 'typed\n');
      answer();
    });
    await say('Go');
    expect(comparisons).toBe(1);
    expect(canvas.content).toBe(`${numbered(400, 'row')}\nnotes\ntyped\n`);
  });

  test('is ended by Stop, and changes nothing', async () => {
    const { app, session, say, canvas } = await start();
    stubWorker(() => queueMicrotask(() => app.runs.stop(session.id)));
    await say('Go');
    expect(results(session).at(-1).title).toContain('stopped');
    expect(canvas.content).toBe(`${numbered(400)}\nnotes\n`);
  });
});

test('a small model cannot replace the user’s file with the line that it meant to add', async () => {
  const { app, server, session, say } = await startChat();
  app.connections.learn(app.settings.preferences.value.defaultModel!, { contextWindow: 4096 });
  await session.newCanvas('list.md', '- Passport\n- Tickets\n- Charger\n');
  server.reply(
    call('open_canvas', { filename: 'list.md', content: '- Hat\n' }),
    call('edit_canvas', { old_text: 'List: Charger', new_text: '' }),
    call('edit_canvas', { old_text: '- Charger', new_text: '- Charger\n- Hat' }),
    'Added',
  );
  await say('Add a hat');
  expect(lastText(server.requests[1])).toContain('would drop most of list.md');
  expect(lastText(server.requests[2])).toMatch(/From line 3 the file reads:\n- Charger$/);
  expect(await session.workspace.readText(session.canvas!.id)).toBe(
    '- Passport\n- Tickets\n- Charger\n- Hat\n',
  );
});
