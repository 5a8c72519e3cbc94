import { expect, test, vi } from 'vitest';
import { approvalIn, startChat } from '../../../../tests/support/memory-app';
import { call } from '../../../../tests/support/servers/model-server';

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

test('a label joins the call’s line, on one line and cut short, and stays out of its approval', async () => {
  const { app, server, session, say } = await startChat();
  const end = { cause: 'exit', exitCode: 2, message: 'Exit status 2' };
  vi.spyOn(app.scripts, 'runForAgent').mockResolvedValue({ end, output: { chunks: [] } });
  const label = `Count\nthe rows ${'again '.repeat(100)}`;
  server.reply(call('run_code', { language: 'bash', code: 'false', label, network: true }), 'Done');
  const saying = say('Go');
  const approval = await approvalIn(app, session);
  expect(approval.label).toBe('Running Bash');
  app.runs.answer(session.id, approval.id, { approved: true });
  await saying;
  const [reply, result] = session.conversation.path.value.slice(-3);
  expect(reply.toolCalls[0].label).toMatch(/^Running Bash · Count the rows .{44}…$/);
  expect(result.title).toMatch(/^Ran Bash · Count the rows .*… · exit status 2$/);
});
