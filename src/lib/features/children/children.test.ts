import { expect, test, vi } from 'vitest';
import { until } from '$lib/base/signal';
import { deleteConversations } from '$lib/store/conversations/delete';
import { approvalIn, openSession, startChat } from '../../../../tests/support/memory-app';
import {
  call,
  childScript,
  gate,
  lastText,
  launch,
  verdict,
} from '../../../../tests/support/servers/model-server';
import { childrenIn } from './log';

const edit = (old_text, new_text) => call('edit_file', { path: 'a.txt', edits: [{ old_text, new_text }] });
const outputs = ({ conversation }) => conversation.tree.ofKind('tool-result').map(({ output }) => output);

async function setUp() {
  const chat = await startChat();
  const { app, session, server } = chat;
  const children = () => childrenIn(session.conversation.path.value, session.id);
  return {
    ...chat,
    children,
    script: (task, ...replies) => childScript(server, task, ...replies),
    open: (index = 0) => openSession(app, children()[index].child),
    waiting: () =>
      until(app.runs.states, (states) => !!states.get(session.id)?.activity?.startsWith('Waiting')),
  };
}

test('three children run at once, and the parent merges two that edited one file', async () => {
  const { server, session, say, script, children, waiting } = await setUp();
  await session.newCanvas('a.txt', 'top\nmiddle\nend\n');
  const holds = [gate(), gate(), gate()];
  script('One', edit('top', 'TOP'), { text: [holds[0], 'Did the top'] });
  script('Two', edit('end', 'END'), { text: [holds[1], 'Did the end'] });
  script('Three', call('write_file', { path: 'b.txt', content: 'b\n' }), { text: [holds[2], 'Wrote b'] });
  server.reply(launch({ task: 'One' }, { task: 'Two' }, { task: 'Three', workspace: 'shared' }), 'Waiting');
  server.reply(
    call('apply_child_changes', { child: 'One' }),
    call('apply_child_changes', { child: 'Two' }),
    'Merged',
  );
  const done = say('Split it');
  await Promise.all([...holds.map(({ reached }) => reached), waiting()]);
  expect(await session.workspace.readText(session.canvas.id)).toBe('top\nmiddle\nend\n');
  expect(session.workspace.find('b.txt')).toBeDefined();
  for (const hold of holds) hold.release();
  await done;

  expect(children().map(({ report }) => [report.status, report.answer, report.files])).toEqual([
    ['done', 'Did the top', ['a.txt']],
    ['done', 'Did the end', ['a.txt']],
    ['done', 'Wrote b', ['b.txt']],
  ]);
  expect(JSON.stringify(server.requests.at(-3).messages)).toContain('Did the end');
  expect(await session.workspace.readText(session.canvas.id)).toBe('TOP\nmiddle\nEND\n');
  expect(session.conversation.spend.value.filter(({ purpose }) => purpose === 'child')).toHaveLength(6);
});

test('a failed, a stopped and a deleted child are each reported, and the user is heard meanwhile', async () => {
  const { app, server, say, script, children, waiting } = await setUp();
  const holds = [gate(), gate()];
  script('Fails', { error: 'key' });
  script('Stops', { text: ['Half', holds[0]] });
  script('Goes', { text: [holds[1]] });
  server.reply(launch({ task: 'Fails' }, { task: 'Stops' }, { task: 'Goes' }), 'Waiting');
  const done = say('Go');
  await Promise.all([...holds.map(({ reached }) => reached), waiting()]);
  server.reply('Still waiting', 'Pity');
  void say('How is it going?');
  await vi.waitUntil(() => lastText(server.requests.at(-1)) === 'How is it going?');
  await waiting();
  app.runs.stop(children()[1].child);
  await deleteConversations(app.store, [children()[2].child]);
  await done;
  expect(children().map(({ report }) => report.status)).toEqual(['failed', 'stopped', 'deleted']);
  expect(JSON.stringify(server.requests.at(-1).messages)).toContain('was deleted');
});

test('Stop reaches grandchildren, which go no deeper, and a child that is continued wakes its parent', async () => {
  const { app, server, session, say, script, children, open, waiting } = await setUp();
  const hold = gate();
  script('Child', launch({ task: 'Grandchild' }), 'Waiting', 'Did it myself');
  script('Grandchild', launch({ task: 'Deeper' }), { text: [hold] });
  server.reply(launch({ task: 'Child' }), 'Waiting');
  const done = say('Go');
  await Promise.all([hold.reached, waiting()]);
  await until(
    app.runs.states,
    (states) => !!states.get(children()[0].child)?.activity?.startsWith('Waiting'),
  );
  app.runs.stop(session.id);
  await done;
  expect(app.runs.states.value.size).toBe(0);
  expect(children()[0].report.status).toBe('stopped');
  expect(server.requests.map(lastText)).toContain(
    'Children go at most 2 levels deep. Do this work yourself.',
  );

  server.reply('Thanks');
  await app.runs.request(await open(), { kind: 'resume' });
  await until(session.conversation.path, (path) => path.at(-1).text === 'Thanks');
  expect(children()[0].report).toMatchObject({ status: 'done', answer: 'Did it myself' });
});

test('a goal is judged only once its children have reported', async () => {
  const { app, server, session, script, waiting } = await setUp();
  const hold = gate();
  script('Part', { text: [hold, 'Did it'] });
  server.reply(launch({ task: 'Part' }), 'Waiting', 'All done', verdict(1));
  const done = app.runs.request(session, { kind: 'goal', goal: { objective: 'Work', maxRounds: 1 } });
  await waiting();
  hold.release();
  await done;
  expect(session.conversation.path.value.at(-1).change.status).toBe('complete');
});

test('a fifth child is refused while four run', async () => {
  const { app, server, session, say, script, children, waiting } = await setUp();
  script('Work', { text: [gate()] });
  server.reply(launch(...Array(5).fill({ task: 'Work' })), 'Waiting');
  const done = say('Go');
  await waiting();
  expect(children()).toHaveLength(4);
  expect(outputs(session).at(-1)).toContain('At most 4');
  app.runs.stop(session.id);
  await done;
});

test('a profile gives a child no more permission than its parent has', async () => {
  const { app, server, session, say, script, open } = await setUp();
  app.settings.profiles.put({
    id: 'bold',
    name: 'Bold',
    approval: 'never',
    tools: ['read', 'code'],
    plugins: ['shell'],
  });
  session.conversation.meta.update({ tools: ['read', 'write', 'children'] });
  script('Work', 'Done');
  server.reply(launch({ task: 'Work', profile: 'bold', branch: '' }), 'Waiting', 'Good');
  await say('Go');
  expect((await open()).conversation.meta.value).toMatchObject({
    profile: 'bold',
    approval: 'risky',
    tools: ['read'],
    plugins: [],
  });
});

test.each(['isolated', 'shared'])(
  'a child with %s files is given the project’s instructions once',
  async (workspace) => {
    const { app, server, session, say, script } = await setUp();
    app.settings.projects.put({ id: 'p', name: 'Project', instructions: 'Use metric units.' });
    session.conversation.meta.update({ project: 'p' });
    script('Work', 'Done');
    server.reply(launch({ task: 'Work', workspace }), 'Waiting', 'Good');
    await say('Go');
    const request = server.requests.find((each) => lastText(each).includes('Another conversation'));
    expect(JSON.stringify(request).match(/Use metric units/g)).toHaveLength(1);
  },
);

test('what the parent is forbidden after a launch, its child is forbidden from its next call on', async () => {
  const { app, server, session, say, script, open } = await setUp();
  session.conversation.meta.update({ approval: 'never' });
  const hold = gate();
  script(
    'Work',
    { ...call('write_file', { path: 'a.txt', content: 'a' }), text: [hold, 'Writing'] },
    call('run_code', { language: 'bash', code: 'true' }),
    'Done',
  );
  server.reply(launch({ task: 'Work' }), 'Waiting', 'Good');
  const saying = say('Go');
  await hold.reached;
  session.conversation.meta.update({ approval: 'always', tools: ['code', 'children'] });
  hold.release();
  const child = await open();
  app.runs.answer(child.id, (await approvalIn(app, child)).id, { approved: false });
  await saying;
  expect(outputs(child)).toEqual([
    expect.stringContaining('no tool named write_file'),
    'The user denied this call.',
  ]);
});

test.each([
  [{ task: ' ' }, 'Give the child a task'],
  [{ workspace: 'cloud' }, 'arguments of launch_child_conversation are wrong'],
  [{ profile: 'Nobody' }, 'Use one of: General'],
  [{ branch: 'main' }, 'only with workspace "repository"'],
  [{ workspace: 'repository' }, 'Give the repository'],
])('%j is refused, and nothing is made', async (input, message) => {
  const { app, server, session, say } = await setUp();
  server.reply(launch({ task: 'Work', ...input }), 'Oh');
  await say('Go');
  await app.store.saved();
  expect(outputs(session)).toEqual([expect.stringContaining(message)]);
  expect(await app.store.db.docs.where('id').startsWith('conversation/').count()).toBe(1);
});
