import { expect, test } from 'vitest';
import { startChat } from '../../../../tests/support/memory-app';
import { gate, lastText, type Reply } from '../../../../tests/support/model-server';
import { stepsOf, transcriptOf, type ReplyItem } from '$lib/domain/transcript';
import { actionMessage } from './message';
import { ACTIONS, ASK_ABOUT_SELECTION, type AgentAction } from './table';

const block = (code: string, language = '') => `\`\`\`${language}\n${code}\n\`\`\``;
const named = (label: string) =>
  [...Object.values(ACTIONS).flat(), ASK_ABOUT_SELECTION].find(
    (action) => action.label === label,
  ) as AgentAction;

async function start(path: string, content: string) {
  const chat = await startChat();
  const { app, server, session } = chat;
  const { workspace, conversation } = session;
  await session.newCanvas(path, content);
  const file = session.canvas!;
  async function act(label: string, replies: Reply[], { choice = '', selected = '' } = {}) {
    const from = content.indexOf(selected);
    const range = selected ? { from, to: from + selected.length } : undefined;
    server.reply(...replies);
    const message = await actionMessage(session, named(label), { file, content, range }, choice);
    await app.runs.request(session, { kind: 'message', message });
  }
  const lines = () =>
    stepsOf(transcriptOf(conversation.path.value, conversation.tree).at(-1) as ReplyItem).flatMap(
      ({ calls }) => calls.map(({ result }) => result?.title),
    );
  return { ...chat, workspace, file, act, lines, text: () => workspace.readText(file.id) };
}

test('a code block becomes a revision in the file’s own line ends, and later edits start from it', async () => {
  const { act, text, lines, server, say, workspace, file } = await start('a.py', 'x = 1\r\ny = 2\r\n');
  await act('Add Comments', [
    `Here:\n\n${block('x = 1  # one\ny = 2', 'python')}\n\nRun it:\n\n${block('python a.py')}`,
  ]);
  expect(lastText(server.requests[0])).toMatch(/Add comments to a\.py\.[^]*x = 1/);
  expect(await text()).toBe('x = 1  # one\r\ny = 2\r\n');
  expect(lines()).toEqual(['Edited a.py']);

  server.reply({ toolCalls: [{ name: 'edit_canvas', arguments: { new_content: 'x = 3\n' } }] }, 'Done');
  await say('Again');
  expect(await text()).toBe('x = 3\r\n');
  expect(workspace.proposals(file.id)[0]).toBeUndefined();
});

test('after a tool call has changed the file, a code block is only a quotation', async () => {
  const { act, text } = await start('a.py', 'x = 1\n');
  await act('Refactor', [
    { toolCalls: [{ name: 'edit_canvas', arguments: { new_content: 'y = 1\n' } }] },
    block('z'),
  ]);
  expect(await text()).toBe('y = 1\n');
});

test('a fragment or a cut reply does not replace the file', async () => {
  const content = 'a\nb\nc\nd\ne\n';
  const { act, text, lines } = await start('a.py', content);
  await act('Fix Bugs', [block('c2')]);
  expect(lines()).toEqual(['Left a.py unchanged']);
  await act('Fix Bugs', [{ text: '```\na\nb\nc\nd', end: 'length' }]);
  expect(await text()).toBe(content);
});

test('a port is a new canvas, and never overwrites a file', async () => {
  const { act, text, session, workspace } = await start('src/a.py', 'print(1)\n');
  await workspace.write('src/a.go', 'mine', { author: 'user' });
  await act('Port to Language…', [block('package main', 'go')], { choice: 'Go' });
  expect(session.canvas?.path).toBe('src/a-2.go');
  expect(await workspace.readText(session.canvas!.id)).toBe('package main\n');
  expect(await text()).toBe('print(1)\n');
});

test.each([
  ['indented', '    b = 3\n    c = 4'],
  ['without its indentation', 'b = 3\nc = 4'],
])(
  'a selection is replaced alone, by an answer that comes %s, while the user types elsewhere',
  async (_, answer) => {
    const { act, text, workspace, file } = await start(
      'a.py',
      'def f():\n    a = 1\n    b = 2\n    return a\n',
    );
    const hold = gate();
    const acting = act('Refactor', [{ text: [hold, block(answer)] }], { selected: '    b = 2\n' });
    await hold.reached;
    (await workspace.openCanvas(file.id)).value.text.insert(0, '# Typed\n');
    hold.release();
    await acting;
    expect(await text()).toBe('# Typed\ndef f():\n    a = 1\n    b = 3\n    c = 4\n    return a\n');
  },
);

test('an explanation with an example changes nothing, and a bare replacement does', async () => {
  const { act, text } = await start('a.md', 'One two three.\n');
  const about = { choice: 'What is it?', selected: 'two ' };
  await act('Ask about selection', [`${'It is a number. '.repeat(20)}\n\n${block('1 + 1')}`], about);
  expect(await text()).toBe('One two three.\n');
  await act('Ask about selection', [block('2')], about);
  expect(await text()).toBe('One 2 three.\n');
});

test('Markdown with fences of its own goes out and comes back whole', async () => {
  const content = `Teh code:\n\n${block('x', 'js')}\n`;
  const { act, text, server } = await start('a.md', content);
  await act('Fix Grammar', [block(content.replace('Teh', 'The').trim(), 'markdown')]);
  expect(lastText(server.requests[0])).toContain(`\`\`\`\`markdown\n${content}\`\`\`\``);
  expect(await text()).toBe(content.replace('Teh', 'The'));
});

test('an empty file is refused, and a long one is left to be read with tools', async () => {
  const { session, file } = await start('a.py', '');
  const ask = (content: string) => actionMessage(session, named('Refactor'), { file, content });
  await expect(ask(' \n')).rejects.toThrow('a.py is empty');
  const long = await ask('x = 1\n'.repeat(10_000));
  expect(long.instruction).toMatch(/read_file[^]{0,100}$/);
  expect(long.target).toBeUndefined();
});
