import { describe, expect, test } from 'vitest';
import { branch } from '$lib/agent/branch';
import { transcriptOf } from '$lib/domain/conversation/transcript';
import { isUnfinished } from '$lib/domain/conversation/unfinished';
import { openApp, openSession, startChat } from '../../../../tests/support/memory-app';
import { call, lastText } from '../../../../tests/support/servers/model-server';
import { artifactsOf } from './artifacts';
import { tasksAt } from './log';
import { openTaskOf, parseSteps } from './model';

const tasksOf = (session) => tasksAt({ session, path: session.conversation.path.value });
const openTask = (session) => openTaskOf(tasksOf(session));
const start = call('start_task', { goal: 'Ship it', steps: ['Draft', 'Check'] });
const write = (path) => call('write_file', { path, content: 'text\n' });
const reminders = (request) => JSON.stringify(request.messages).split('Task (open): Ship it').length - 1;
const results = ({ conversation }) => conversation.path.value.filter(({ kind }) => kind === 'tool-result');
const paths = (session) => artifactsOf(session.workspace, tasksOf(session).at(-1)).map(({ path }) => path);

async function withTask() {
  const chat = await startChat();
  chat.server.reply(
    start,
    write('draft.md'),
    call('update_task_step', { step: 1, status: 'done' }),
    'So far',
  );
  await chat.say('Go');
  const change = (action) =>
    chat.app.runs.request(chat.session, {
      kind: 'task',
      change: { task: openTask(chat.session).id, ...action },
    });
  return { ...chat, change };
}

describe('the reminder', () => {
  test('comes once a turn, with the steps and the files', async () => {
    const { server, say } = await withTask();
    expect(server.requests.map(reminders)).toEqual([0, 1, 1, 1]);
    server.reply('Yes');
    await say('And?');
    expect(reminders(server.requests[4])).toBe(2);
    expect(JSON.stringify(server.requests[4].messages.slice(-2))).toContain(
      String.raw`1. [done] Draft\n2. [pending] Check\nFiles produced: draft.md.`,
    );
  });

  test('outlasts a summary and a restart', async () => {
    const { app, server, session } = await withTask();
    server.reply('A summary that forgets', 'Yes');
    await app.runs.request(session, { kind: 'compact' });
    await app.store.saved();
    const again = await openApp(app.store.db.name);
    await again.runs.request(await openSession(again, session.id), {
      kind: 'message',
      message: { text: 'And?' },
    });
    expect(JSON.stringify(server.requests.at(-1).messages.slice(-2))).toContain('1. [done] Draft');
  });

  test('outlasts editing a later message, and a branch from there', async () => {
    const { app, server, session, say } = await withTask();
    const after = session.conversation.path.value.at(-1).id;
    server.reply(call('stop_task'), 'Stopped', 'Other', 'Branched');
    await say('Drop it');
    await app.runs.request(session, { kind: 'message', message: { text: 'Edited' }, after });
    expect(reminders(server.requests.at(-1))).toBe(2);

    const copy = await openSession(
      app,
      await branch(app, session, session.conversation.path.value.at(-1).id),
    );
    await app.runs.request(copy, { kind: 'message', message: { text: 'And?' } });
    expect(openTask(copy).steps.map(({ status }) => status)).toEqual(['done', 'pending']);
    expect(paths(copy)).toEqual(['draft.md']);
  });
});

describe('editing a message from before the task', () => {
  const edit = ({ app, session }, text) =>
    app.runs.request(session, { kind: 'message', message: { text }, after: null });

  test('keeps it open with its steps, through another edit and in a branch', async () => {
    const chat = await startChat();
    const { app, server, session, say } = chat;
    server.reply('Hi', start, call('update_task_step', { step: 1, status: 'done' }), 'Drafted');
    await say('Helo');
    await say('Plan');
    for (const text of ['Hello', 'Hello there']) {
      server.reply('Hi');
      await edit(chat, text);
      expect(reminders(server.requests.at(-1))).toBe(1);
      expect(lastText(server.requests.at(-1))).toContain('1. [done] Draft');
    }
    server.reply(call('update_task_step', { step: 2, status: 'skipped' }), 'Skipped');
    await say('Skip the check');
    const last = session.conversation.path.value.at(-1).id;
    const copy = await openSession(app, await branch(app, session, last));
    server.reply('Hi');
    await edit({ app, session: copy }, 'Hey');
    for (const each of [session, copy])
      expect(tasksOf(each)).toMatchObject([
        { status: 'open', steps: [{ status: 'done' }, { status: 'skipped' }] },
      ]);
  });

  test('leaves behind the plan that answered that message', async () => {
    const chat = await withTask();
    chat.server.reply(call('start_task', { goal: 'Another way' }), 'Planned');
    await edit(chat, 'Something else');
    expect(tasksOf(chat.session)).toMatchObject([{ goal: 'Another way', status: 'open' }]);
  });

  test('lost no task in a conversation from when all versions shared one', async () => {
    const { session } = await withTask();
    const { conversation } = session;
    const task = openTask(session).id;
    const reminder = conversation.append(null, { kind: 'context', note: 'Task (open): Ship it', task });
    const { id } = conversation.append(reminder.id, { kind: 'user', text: 'Edited' });
    conversation.append(id, { kind: 'task', change: { task, action: 'step', step: 1, status: 'done' } });
    conversation.meta.update({ head: id });
    expect(openTask(session)).toMatchObject({ steps: [{ status: 'done' }, { status: 'pending' }] });
  });
});

test('another version of the reply that started a task can start its own, and each version keeps its plan', async () => {
  const { app, server, session } = await withTask();
  const { path, tree, meta } = session.conversation;
  const first = transcriptOf(path.value, tree).find(({ kind }) => kind === 'reply');
  server.reply(call('start_task', { goal: 'Another way' }), 'Planned');
  await app.runs.request(session, { kind: 'resume', after: first.after });
  expect(tasksOf(session)).toMatchObject([{ goal: 'Another way', status: 'open' }]);
  expect(reminders(server.requests.at(-1))).toBe(0);
  meta.update({ head: first.id });
  expect(tasksOf(session)).toMatchObject([{ goal: 'Ship it', status: 'open' }]);
});

test('a call that does not fit says why and changes nothing', async () => {
  const { server, session, say } = await withTask();
  server.reply(
    start,
    call('update_task_step', { step: 3, status: 'done' }),
    call('get_task_status'),
    call('stop_task', { reason: 'No need' }),
    call('complete_task', { summary: 'Done' }),
    'Oh',
  );
  await say('Again');
  expect(
    results(session)
      .slice(3)
      .map(({ output }) => output),
  ).toEqual([
    '“Ship it” is still open. Complete or stop it first.',
    'Give a step from 1 to 2.',
    expect.stringContaining('2. [pending] Check'),
    'The task is stopped.',
    'No task is open. start_task opens one.',
  ]);
  expect(tasksOf(session)).toMatchObject([
    { status: 'stopped', ending: { by: 'General', reason: 'No need' } },
  ]);
});

test('artifacts are what anyone wrote between the start and the end', async () => {
  const { server, session, say } = await startChat();
  await session.newCanvas('before.txt', 'a');
  (await session.workspace.openCanvas(session.canvas.id)).value.text.insert(0, 'typed before ');
  await session.newCanvas('typed.txt', 'a');
  server.reply(start, 'Open');
  await say('Go');
  (await session.workspace.openCanvas(session.canvas.id)).value.text.insert(0, 'typed during ');
  await session.workspace.write('plot.png', new Uint8Array([0, 1]), { author: 'script' });
  await session.workspace.write('disk.txt', 'a', { author: 'folder' });
  server.reply(call('complete_task', { summary: 'Done' }), write('after.txt'), 'Closed');
  await say('Finish');
  expect(paths(session)).toEqual(['plot.png', 'typed.txt']);
});

describe('the user', () => {
  test('sets the agent to work by retrying a step, but not by skipping one or by completing', async () => {
    const { server, session, say, change } = await withTask();
    await change({ action: 'step', step: 2, status: 'skipped' });
    expect(server.requests).toHaveLength(4);
    server.reply('Redone', 'Noted');
    await change({ action: 'step', step: 1, status: 'pending', note: 'Shorter' });
    expect(lastText(server.requests[4])).toMatch(/Draft \(Shorter\)\n2. \[skipped\][^]*retry step 1/);

    await change({ action: 'complete', reason: 'Good enough' });
    await say('Thanks');
    expect(JSON.stringify(server.requests[5].messages)).toContain('✅ Task completed by @user: Good enough');
    expect(openTask(session)).toBeUndefined();
  });

  test('is heard between two steps of a turn', async () => {
    const { server, say, change } = await withTask();
    server.reply(
      () => (void change({ action: 'step', step: 2, status: 'skipped' }), call('list_files')),
      'Fine',
    );
    await say('Go on');
    expect(lastText(server.requests[5])).toContain('2. [skipped] Check');
  });

  test('names a new conversation by starting a task in it', async () => {
    const { app, server, session } = await startChat();
    server.reply('On it');
    await app.runs.request(session, {
      kind: 'task',
      change: { task: 't', action: 'start', goal: 'Ship it', steps: [] },
    });
    expect(lastText(server.requests[0])).toContain('The user started this task');
    expect(session.conversation.title).toBe('Ship it');

    // What a reload before the first word would have left, in which Continue must be offered.
    expect(isUnfinished(session.conversation.path.value.slice(0, -1))).toBe(true);
  });
});

test.each([
  ['off', false, [write('a.txt'), 'Done'], 'open'],
  ['after a call and an answer', true, [write('a.txt'), 'Done'], 'completed'],
  ['after a call and silence', true, [write('a.txt'), ''], 'completed'],
  ['after no call', true, ['Which one?'], 'open'],
  ['after a question', true, [write('a.txt'), 'I wrote a.txt. Is that **right?**'], 'open'],
  ['after code with a question mark', true, [write('a.txt'), 'See /a?b=1 and `c ? d : e`'], 'completed'],
  ['after a failed step', true, [call('update_task_step', { step: 2, status: 'failed' }), 'Stuck'], 'open'],
  [
    'after a failed call and a good one',
    true,
    [{ toolCalls: [...call('read_file', { path: 'none' }).toolCalls, ...write('a.txt').toolCalls] }, 'Done'],
    'open',
  ],
  ['after a failed call', true, [call('read_file', { path: 'none' }), 'Stuck'], 'open'],
])('auto-complete: %s', async (_, autoComplete, replies, status) => {
  const { server, session, say } = await withTask();
  session.conversation.meta.update({ autoComplete });
  server.reply(...replies);
  await say('Go on');
  expect(tasksOf(session)[0].status).toBe(status);
  expect(isUnfinished(session.conversation.path.value)).toBe(false);
});

test('steps can be pasted as any kind of list', () => {
  expect(parseSteps('1. One\r\n\r\n- [ ] Two\r • Three \n-\n3.5 litres')).toEqual([
    'One',
    'Two',
    'Three',
    '3.5 litres',
  ]);
});
