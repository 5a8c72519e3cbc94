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
