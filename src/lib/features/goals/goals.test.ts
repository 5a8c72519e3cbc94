import { expect, test, vi } from 'vitest';
import { requestForEdit } from '$lib/agent/resend';
import { transcriptOf } from '$lib/domain/conversation/transcript';
import { isUnfinished } from '$lib/domain/conversation/unfinished';
import { openApp, openSession, startChat } from '../../../../tests/support/memory-app';
import { call, gate, lastText, systemText, verdict } from '../../../../tests/support/servers/model-server';
import { commandFor, parseGoal } from './command';
import { goalAt } from './log';

async function setUp(options?) {
  const chat = await startChat(options);
  const { app, session, server } = chat;
  return {
    ...chat,
    pursue: async (text) =>
      app.runs.request(session, { kind: 'goal', goal: await parseGoal(text, session.workspace) }),
    resume: () => app.runs.request(session, { kind: 'resume-goal' }),
    goal: () => goalAt(session.conversation.path.value),
    judged: () => server.requests.filter((request) => systemText(request).startsWith('You judge')),
  };
}

test('what is missing goes back to the agent, and the judge sees files, and the last reply as unverified', async () => {
  const { server, session, pursue, goal, judged } = await setUp({ models: ['test-model', 'wise'] });
  session.conversation.meta.update({ judge: { connection: 'test', model: 'wise' } });
  server.reply(
    { ...call('write_file', { path: 'poem.txt', content: 'Roses\n' }), text: 'Trust me' },
    'It has one line',
    verdict(0.4, 'A rhyme'),
  );
  server.reply('', 'Here it is:\n```json\n{"score": 95, "complete": true, "missing": []}\n```');
  await pursue('Write a poem');

  expect(judged().map(({ model }) => model)).toEqual(['wise', 'wise']);
  expect(JSON.parse(lastText(judged()[0])).files).toMatchObject([{ path: 'poem.txt', text: 'Roses\n' }]);
  expect(JSON.parse(lastText(judged()[0])).unverified_answer).toBe('It has one line');
  expect(lastText(judged()[0])).not.toContain('Trust me');
  expect(lastText(server.requests[3])).toMatch(/Round 2 of 10[^]*missing: A rhyme/);
  expect(goal()).toMatchObject({ end: 'complete', verdicts: [{ score: 0.4 }, { score: 0.95 }] });
  expect(session.conversation.spend.value.filter(({ purpose }) => purpose === 'judge')).toHaveLength(2);
});

test('a failing check overrules the judge, and runs as it stood at the start', async () => {
  const { app, server, session, pursue, resume, goal } = await setUp();
  const end = { cause: 'exit', exitCode: 1, message: 'Exit status 1' };
  const output = { chunks: [{ kind: 'stdout', text: 'no such line' }] };
  const script = vi.spyOn(app.scripts, 'runForAgent').mockResolvedValue({ end, output });
  await session.workspace.write('my check.sh', 'exit 1\n', { author: 'agent' });
  server.reply(
    call('write_file', { path: 'my check.sh', content: 'exit 0\n' }),
    'Done',
    verdict(1),
    'Done',
    verdict(1),
  );
  await pursue('—check “my check.sh” Pass it --max=2');

  expect(script.mock.calls.map(([, { code }]) => code)).toEqual(['exit 1\n', 'exit 1\n']);
  expect(lastText(server.requests[3])).toContain('no such line');
  await resume();
  expect(goal()).toMatchObject({ objective: 'Pass it', end: 'limit' });
});

test.each([
  [['Looks complete!', verdict(1)], 'complete'],
  [['complete: true', '{"score": 1, "complete": "mostly"}'], 'failed'],
])('a verdict that cannot be read is asked for once more: %j', async (answers, end) => {
  const { server, pursue, goal, judged } = await setUp();
  server.reply('Done', ...answers, verdict(1));
  await pursue('Answer');
  expect(judged()).toHaveLength(2);
  expect(goal().end).toBe(end);
});

test.each(['agent', 'judge'])(
  'a message interrupts the %s and is answered, and Resume goes on',
  async (who) => {
    const { server, session, say, pursue, resume, goal } = await setUp();
    const hold = gate();
    server.reply(
      'First',
      verdict(0.5, 'More'),
      ...(who === 'judge' ? ['Second'] : []),
      { text: ['Half', hold] },
      'Hello',
    );
    void pursue('Work');
    await hold.reached;
    await say('Wait');
    expect(goal().end).toBe('interrupted');
    expect(session.conversation.path.value.at(-1)).toMatchObject({ text: 'Hello' });

    server.reply('Third', verdict(1));
    await resume();
    expect(lastText(server.requests.at(-2))).toContain('Round 2 of 10');
    expect(goal()).toMatchObject({ end: 'complete', verdicts: { length: 2 } });
  },
);

test('a model’s error fails the goal, and other work ends one that was left open', async () => {
  const { server, session, say, pursue, goal } = await setUp();
  const { conversation } = session;
  server.reply({ error: 'key' }, 'Hello');
  await pursue('Work');
  expect(goal().end).toBe('failed');
  expect(isUnfinished(conversation.path.value)).toBe(false);

  conversation.remove(conversation.path.value.slice(-2).map(({ id }) => id));
  expect(goal().end).toBeUndefined();
  await say('Hi');
  expect(goal().end).toBe('interrupted');
});

test('an edited goal and a regenerated round are judged, with the same options', async () => {
  const { app, server, session, pursue, goal, judged } = await setUp();
  const { path, tree } = session.conversation;
  server.reply(
    'Roses',
    verdict(1),
    'Waves',
    verdict(0.5, 'More'),
    'Tides',
    verdict(1),
    'Foam',
    verdict(0.5, 'Less'),
  );
  await pursue('Write a poem --max 2');
  const message = path.value.find(({ kind }) => kind === 'user');
  const edit = await requestForEdit(app, session, message, 'Write of the sea');
  // A second press of Save and send.
  await Promise.all([app.runs.request(session, edit), app.runs.request(session, edit)]);
  expect(goal()).toMatchObject({ objective: 'Write of the sea', maxRounds: 2, end: 'complete' });

  const { after } = transcriptOf(path.value, tree).findLast(({ kind }) => kind === 'reply');
  await app.runs.request(session, { kind: 'resume', after });
  expect(goal()).toMatchObject({ end: 'limit', verdicts: [{ missing: 'More' }, { missing: 'Less' }] });
  expect(judged()).toHaveLength(4);
});

test.each([
  ['Add a --check flag', 'Add a --check flag', 10],
  ['Add a --max option --max 2', 'Add a --max option', 2],
  ['Make prettier --check src pass', 'Make prettier --check src pass', 10],
  ['Make `head --max 5 ` work', 'Make `head --max 5 ` work', 10],
  ['Tidy up --max 3 and be brief', 'Tidy up and be brief', 3],
])('/goal %s', async (text, objective, maxRounds) => {
  const { workspace } = await openSession(await openApp());
  const goal = await parseGoal(text, workspace);
  expect(goal).toEqual({ objective, maxRounds });
  expect(await parseGoal(commandFor(goal).replace('/goal', ''), workspace)).toEqual(goal);
});

test.each([
  ['', 'Give an objective'],
  ['--max 3', 'Give an objective'],
  ['Work --max 0', 'from 1 to 100'],
  ['Work --max many', 'from 1 to 100'],
  ['Work --check', 'takes the path'],
  ['Work --check tests', 'no file tests'],
  ['Work --check none.sh', 'no file none.sh'],
  ['Work --check notes.txt', 'Only Python, Bash, JavaScript and TypeScript'],
])('/goal %s is refused', async (text, message) => {
  const { session } = await setUp();
  await session.newCanvas('notes.txt', 'a');
  await expect(parseGoal(text, session.workspace)).rejects.toThrow(message);
});
