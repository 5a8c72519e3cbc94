/** Long work that meets a limit, a refusal or a failure part-way. */
import { expect, test } from 'vitest';
import { until } from '$lib/base/signal';
import { childrenIn } from '$lib/features/children/log';
import { goalAt } from '$lib/features/goals/log';
import { openSession, startChat } from '../../../../tests/support/memory-app';
import { childScript, gate, launch, verdict } from '../../../../tests/support/servers/model-server';

async function start() {
  const chat = await startChat();
  const { app, session } = chat;
  const path = () => session.conversation.path.value;
  session.conversation.meta.update({ title: 'Named' });
  return {
    ...chat,
    path,
    pursue: () => app.runs.request(session, { kind: 'goal', goal: { objective: 'Work', maxRounds: 3 } }),
  };
}

test('a judge waits out a rate limit, and its cut verdict is asked for again', async () => {
  const { server, path, pursue } = await start();
  server.reply(
    'Done',
    { error: 'rate-limit', retryAfter: 0 },
    { text: verdict(0, 'All'), end: 'length' },
    verdict(1),
  );
  await pursue();
  expect(goalAt(path())).toMatchObject({ end: 'complete', verdicts: [{ score: 1 }] });
});

test('Continue after a spending limit goes on with the goal', async () => {
  const { app, server, session, path, pursue } = await start();
  session.conversation.meta.update({ limit: { tokens: 50_000 } });
  server.reply({ text: 'Half', usage: { input: 50_000, output: 1 } }, 'Done', verdict(1));
  await pursue();
  expect(path().at(-1)).toMatchObject({ cause: 'limit' });
  await app.runs.request(session, { kind: 'resume', pastLimit: true });
  expect(goalAt(path()).end).toBe('complete');
});

test('a message that waits on another device does not interrupt a goal', async () => {
  const { server, session, path, pursue } = await start();
  session.conversation.inbox.put({
    id: 'm',
    time: 1,
    device: 'other',
    kind: 'message',
    message: { text: 'Hi' },
  });
  server.reply('Done', verdict(1));
  await pursue();
  expect(goalAt(path()).end).toBe('complete');
});

test('dismissing a failure keeps what a child reported just before it', async () => {
  const { app, server, session, say, path } = await start();
  const hold = gate();
  childScript(server, 'Count', { text: [hold, 'There are 7741'] });
  server.reply(launch({ task: 'Count' }), 'Waiting', { status: 400 }, 'Seen');
  const done = say('Go');
  await until(app.runs.states, (states) => !!states.get(session.id)?.activity?.startsWith('Waiting'));
  hold.release();
  await done;
  await app.runs.request(session, { kind: 'dismiss', error: path().at(-1).id });
  await say('How many?');
  expect(JSON.stringify(server.requests.at(-1).messages)).toContain('7741');
});

test('Stop reaches a grandchild whose own parent has failed', async () => {
  const { app, server, session, say, path } = await start();
  const holds = [gate(), gate()];
  childScript(server, 'Fails', launch({ task: 'Grandchild' }), { error: 'key' });
  childScript(server, 'Grandchild', { text: [holds[0]] });
  childScript(server, 'Slow', { text: [holds[1]] });
  server.reply(launch({ task: 'Fails' }, { task: 'Slow' }), 'Waiting');
  const done = say('Go');
  await Promise.all(holds.map(({ reached }) => reached));
  const failed = await openSession(app, childrenIn(path(), session.id)[0].child);
  await until(failed.conversation.path, (events) => events.at(-1).kind === 'error');
  await until(app.runs.states, (states) => !states.has(failed.id));
  app.runs.stop(session.id);
  await done;
  expect(app.runs.states.value.size).toBe(0);
});
