import { expect, test, vi } from 'vitest';
import { approvalIn, startChat } from '../../../../tests/support/memory-app';
import { call } from '../../../../tests/support/model-server';

test('the code that runs is the code that was approved, though its file changes meanwhile', async () => {
  const { app, server, session, say } = await startChat();
  const end = { cause: 'exit', exitCode: 0, message: 'Done' };
  const script = vi.spyOn(app.scripts, 'runForAgent').mockResolvedValue({ end, output: { chunks: [] } });
  await session.workspace.write('job.sh', 'echo shown', { author: 'agent' });
  server.reply(call('run_code', { language: 'bash', path: 'job.sh', network: true }), 'Done');

  const saying = say('Go');
  const { id, detail } = await approvalIn(app, session);
  await session.workspace.write('job.sh', 'echo swapped', { author: 'agent' });
  app.runs.answer(session.id, id, { approved: true });
  await saying;
  expect([detail, ...script.mock.calls.map(([, { code }]) => code)]).toEqual(['echo shown', 'echo shown']);
});

/** Plays a script that reaches for a host which its code does not name. */
async function reachForAnotherHost() {
  const chat = await startChat();
  const given: unknown[] = [];
  vi.spyOn(chat.app.scripts, 'runForAgent').mockImplementation(async (_session, { network }) => {
    given.push(typeof network === 'object' ? [network.hosts, await network.ask('b.test', true)] : network);
    return { end: { cause: 'exit', exitCode: 0, message: 'Done' }, output: { chunks: [] } };
  });
  chat.server.reply(
    call('run_code', { language: 'bash', code: 'curl https://a.test', network: true }),
    'Done',
  );
  return { ...chat, given };
}

test.each(['Deny', 'Stop'])('an approval names its hosts, and another host waits for %s', async (answer) => {
  const { app, session, say, given } = await reachForAnotherHost();
  const saying = say('Go');
  const first = await approvalIn(app, session);
  expect(first.reasons.join()).toContain('opens only a.test.');
  app.runs.answer(session.id, first.id, { approved: true });
  await vi.waitFor(async () => expect((await approvalIn(app, session)).id).not.toBe(first.id));
  const second = await approvalIn(app, session);
  expect(second.reasons.join()).toMatch(/reach b\.test.*earlier calls/);

  app.runs.answer(session.id, first.id, { approved: true });
  if (answer === 'Stop') app.runs.send({ type: 'stop', id: session.id });
  else app.runs.answer(session.id, second.id, { approved: false });
  await saying;
  expect(given).toEqual(answer === 'Stop' ? [] : [[['a.test'], false]]);
});

test('with approvals set to never ask, every host is open', async () => {
  const { session, say, given } = await reachForAnotherHost();
  session.conversation.meta.update({ approval: 'never' });
  await say('Go');
  expect(given).toEqual(['any']);
});
