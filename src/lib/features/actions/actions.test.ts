import { expect, test } from 'vitest';
import { until } from '$lib/base/signal';
import { changesIn } from '$lib/domain/conversation/folds';
import { resultsOf, transcriptOf } from '$lib/domain/conversation/transcript';
import { chosenText, startReview, finishReview } from '$lib/workspace/files/review';
import { openApp, openSession, startChat } from '../../../../tests/support/memory-app';
import { call, gate, lastText, type Reply } from '../../../../tests/support/servers/model-server';
import { ACTIONS, ASK_ABOUT_SELECTION, type AgentAction } from './definitions';
import { actionMessage } from './message';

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
    transcriptOf(conversation.path.value, conversation.tree).flatMap((item) =>
      item.kind === 'reply' ? resultsOf(item).map(({ title }) => title) : [],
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

const MEAN = 'def mean(xs):\n    total = sum(xs)\n    count = len(xs) - 1\n    return total / count';
const CODE = `import sys\n\n${MEAN}\n\nvalues = [float(word) for word in sys.argv[1:]]\nprint(mean(values))\n`;
const fix = (code: string) => code.replace(' - 1', '').trimEnd();

test('an unclear answer is asked for again, and a clear one is then written', async () => {
  const { act, text, lines, server } = await start('a.py', CODE);
  await act('Fix Bugs', [block(fix(MEAN)), block(fix(CODE))]);
  expect(lastText(server.requests[1])).toMatch(/only a part[^]*first line to its last/);
  expect(await text()).toBe(`${fix(CODE)}\n`);
  expect(lines()).toEqual(['Asked again for a clear result', 'Edited a.py']);
});

test.each([block(fix(MEAN)), 'Sorry.'])('a second unclear answer, %j, leaves a proposal', async (second) => {
  const { act, text, lines, workspace, file } = await start('a.py', CODE);
  await act('Fix Bugs', [block(fix(MEAN)), second]);
  expect(await text()).toBe(CODE);
  expect(lines().at(-1)).toBe('Offered a change to a.py for review');
  const offered = await startReview(workspace, workspace.proposals(file.id)[0]);
  await finishReview(
    workspace,
    offered,
    chosenText(offered, (place) => (place === 1 ? 'theirs' : 'mine')),
  );
  expect(await text()).toBe(`${fix(CODE)}\n`);
});

test('an answer with nothing to use ends in a notice', async () => {
  const { act, lines, workspace, file } = await start('a.py', CODE);
  await act('Fix Bugs', [`It is fine. Call it so:\n${block('mean([1, 2])')}`, 'No changes.']);
  expect(lines().at(-1)).toBe('Left a.py unchanged');
  expect(workspace.proposals(file.id)).toEqual([]);
});

test('a reply that is cut at the output limit is written once Continue has brought the rest', async () => {
  const { act, text, app, server, session } = await start('a.py', CODE);
  const [head, tail] = block(fix(CODE)).split('return total');
  await act('Fix Bugs', [{ text: `${head}return total`, end: 'length' }]);
  expect(await text()).toBe(CODE);
  server.reply(`    return total${tail}`);
  await app.runs.request(session, { kind: 'resume' });
  expect(await text()).toBe(`${fix(CODE)}\n`);
});

test.each([
  ['with an elision', '', `import sys\n\n${fix(MEAN)}\n\n# ... rest unchanged`],
  ['with only the selection', MEAN, fix(MEAN)],
])('a tool call that rewrites the file %s is refused', async (_, selected, new_content) => {
  const { act, text } = await start('a.py', CODE);
  const whole = call('edit_canvas', { new_content: fix(CODE) });
  const held = async () => (expect(await text()).toBe(CODE), whole);
  await act('Fix Bugs', [call('edit_canvas', { new_content }), held, 'Done'], { selected });
  expect(await text()).toBe(`${fix(CODE)}\n`);
});

test('a rewrite is held to the same rules when the user has opened another canvas', async () => {
  const { act, text, session } = await start('a.py', CODE);
  const part = call('edit_canvas', { new_content: fix(MEAN) });
  await act('Fix Bugs', [async () => (await session.newCanvas('b.py', 'mine'), part), 'Oh.', 'No changes.']);
  expect(await text()).toBe(CODE);
});

test('edit_canvas does not put the result in another canvas that is open by then', async () => {
  const { act, text, session, workspace } = await start('a.py', CODE);
  await session.newCanvas('b.py', '');
  await act('Fix Bugs', [call('edit_canvas', { new_content: fix(CODE) }), block(fix(CODE))]);
  expect(await workspace.readText(workspace.find('b.py').id)).toBe('');
  expect(await text()).toBe(`${fix(CODE)}\n`);
});

test.each([
  ['writes another file', call('write_file', { path: 'out.txt', content: '2' })],
  ['starts a task', call('start_task', { goal: 'Mend it', steps: ['Read', 'Mend'] })],
])('the answer is written though the agent first %s', async (_, first) => {
  const { act, text, lines } = await start('a.py', CODE);
  await act('Fix Bugs', [first, block(fix(CODE))]);
  expect(lines()[0]).not.toContain('failed');
  expect(await text()).toBe(`${fix(CODE)}\n`);
});

test('actions and messages that are queued together each get their own answer', async () => {
  const { act, text, server, say, session } = await start('a.md', 'One.\n\nTwo.\n');
  const hold = gate();
  server.reply({ text: [hold], ...call('list_files', {}) }, 'Hello');
  const requests = [say('Hi')];
  await hold.reached;
  for (const [selected, answer] of Object.entries({ 'One.': 'Uno.', 'Two.': 'Dos.' })) {
    requests.push(act('Translate…', [block(answer)], { choice: 'Spanish', selected }));
    await until(session.conversation.inbox, ({ length }) => length === requests.length - 1);
  }
  server.reply('Welcome');
  requests.push(say('Thanks'));
  hold.release();
  await Promise.all(requests);
  expect(await text()).toBe('Uno.\n\nDos.\n');
});

test('in a team, the last speaker is asked, asked again, and regenerated from a second tab', async () => {
  const { act, text, app, server, say, session, workspace } = await start('a.py', CODE);
  const { meta, path } = session.conversation;
  meta.update({ members: ['coder'] });
  server.reply('Hello');
  await say('@coder Hi');
  await act('Fix Bugs', [block(fix(MEAN)), block(fix(CODE))]);
  await workspace.undo(changesIn(path.value));
  expect(await text()).toBe(CODE);

  await app.store.saved();
  const tab = await openApp(app.store.db.name);
  const there = await openSession(tab, session.id);
  const other = CODE.replace('len(xs) - 1', 'max(len(xs), 1)');
  server.reply(block(other.trimEnd()));
  const after = path.value.findLast(({ kind }) => kind === 'assistant').parent;
  await tab.runs.request(there, { kind: 'resume', after });
  await app.store.refresh();
  expect(await text()).toBe(other);
  expect(path.value.flatMap(({ author }) => author?.name ?? [])).toEqual(['Coder', 'Coder', 'Coder']);
});

test('an answer that names a teammate is written, and the teammate’s words are not', async () => {
  const { act, text, session } = await start('a.py', CODE);
  session.conversation.meta.update({ members: ['coder'] });
  const other = CODE.replace('len(xs) - 1', '7');
  await act('Fix Bugs', [`${block(fix(CODE))}\n\n@coder, please look.`, block(other.trimEnd())]);
  expect(await text()).toBe(`${fix(CODE)}\n`);
});

test('selected rows go out with their header, and come back without it', async () => {
  const { act, text, server } = await start('a.csv', 'name,age\nAnn,30\nbob,41\ncy,52\n');
  const about = { choice: 'Capitalise the names', selected: 'bob,41\ncy,52' };
  await act('Ask about selection', [block('name,age\nBob,41\nCy,52', 'csv')], about);
  expect(lastText(server.requests[0])).toMatch(/header.*\nname,age/);
  expect(await text()).toBe('name,age\nAnn,30\nBob,41\nCy,52\n');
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

test.each([
  ['What does this print?', 0],
  ['explain', 0],
  ['它输出什么？', 0],
  ['output', 1],
  ['Can you make it shorter?', 1],
])('%j never edits, by a code block or by a tool', async (choice, proposals) => {
  const content = 'print(sorted(range(1, 4), reverse=True))\n';
  const { act, text, workspace, file } = await start('a.py', content);
  const replies = [call('edit_canvas', { new_content: '[3, 2, 1]' }), block('[3, 2, 1]')];
  await act('Ask about selection', replies, { choice, selected: content });
  expect(await text()).toBe(content);
  expect(workspace.proposals(file.id)).toHaveLength(proposals);
});

test('an instruction about a selection changes it', async () => {
  const { act, text } = await start('a.md', 'One two three.\n');
  await act('Ask about selection', [block('2')], { choice: 'Make it a digit', selected: 'two ' });
  expect(await text()).toBe('One 2 three.\n');
});

test('Fix Grammar takes an answer without a fence', async () => {
  const { act, text } = await start('a.md', 'She go to school every day. They was late.\n');
  await act('Fix Grammar', ['Here is the corrected text:\n\nShe goes to school every day. They were late.']);
  expect(await text()).toBe('She goes to school every day. They were late.\n');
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
  expect(long.seen).toBeUndefined();
});
