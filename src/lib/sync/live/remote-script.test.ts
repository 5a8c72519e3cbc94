import { afterEach, expect, test, vi } from 'vitest';
import { Signal, until } from '$lib/base/signal';
import { STARTING } from '$lib/sandbox/run/execution-state';
import type { ConsoleState } from '$lib/workspace/scripts/consoles';
import { plainOutput } from '$lib/workspace/scripts/output-text';
import { openApp, openSession } from '../../../../tests/support/memory-app';
import type { RemoteRequest } from './presence';
import { followRemoteRuns, runOn } from './remote-script';

afterEach(() => vi.useRealTimers());

/** A phone, with the test as the computer that runs its script. */
async function phone() {
  const app = await openApp();
  const session = await openSession(app);
  const desk = { id: 'desk', name: 'Desk', online: true, scripts: {} };
  const commands: RemoteRequest[] = [];
  const view = new Signal({ devices: [desk] });
  const sync = {
    host: app,
    view,
    sendCommand: (_: string, request: RemoteRequest) => (commands.push(request), 'script'),
  };
  const console = app.scripts.console(session, 'file');
  return {
    start: () => runOn(sync, desk, session, 'file'),
    follow: () => followRemoteRuns(sync, session, 'file'),
    prompt(text: string, answers: number) {
      const state: ConsoleState = {
        ...STARTING,
        startedAt: 1,
        input: 'waiting',
        answers,
        output: { chunks: [{ kind: 'stdout', text }], truncated: false },
        source: { conversation: session.id, file: 'file' },
      };
      view.set({ devices: [{ ...desk, scripts: { script: state } }] });
    },
    reportNothing: () => view.set({ devices: [desk] }),
    prompted: () => until(console, (state) => state?.input === 'waiting'),
    answer: (text: string) => app.scripts.send(session, 'file', { type: 'input', text }),
    shown: () => plainOutput(console.value!.output),
    sent: () => commands.flatMap((request) => (request.type === 'console' ? request.command : [])),
    console,
  };
}

test('an answer is echoed at once, sent once, and names its prompt', async () => {
  const { start, prompt, prompted, answer, shown, sent } = await phone();
  await start();
  prompt('Name: ', 0);
  await prompted();
  answer('Ada');
  expect(shown()).toBe('Name: Ada\n');
  prompt('Name: ', 0);
  answer('Ada');
  expect(shown()).toBe('Name: Ada\n');

  prompt('Name: Ada\nAge: ', 1);
  answer('36');
  expect(shown()).toBe('Name: Ada\nAge: 36\n');
  expect(sent()).toEqual([
    { type: 'input', text: 'Ada', after: 0 },
    { type: 'input', text: '36', after: 1 },
  ]);
});

test('an answer that never arrives is taken back, and its prompt asks again', async () => {
  const { start, prompt, prompted, answer, shown, console } = await phone();
  await start();
  prompt('Name: ', 0);
  await prompted();
  answer('Ada');
  vi.setSystemTime(Date.now() + 120_000);
  prompt('Name: ', 0);
  expect([shown(), console.value]).toMatchObject(['Name: ', { input: 'waiting', lateAnswer: 'Ada' }]);
});

test('a device that was reloaded finds the run of its file, and answers it', async () => {
  const { follow, prompt, prompted, answer, sent } = await phone();
  follow();
  prompt('Name: Ada\nAge: ', 1);
  await prompted();
  answer('36');
  expect(sent()).toEqual([{ type: 'input', text: '36', after: 1 }]);
});

test('a run that the other device never starts ends with the likely cause', async () => {
  const { start, reportNothing, console } = await phone();
  await start();
  await until(console, Boolean);
  vi.setSystemTime(Date.now() + 120_000);
  reportNothing();
  expect(console.value?.end).toMatchObject({
    cause: 'failed',
    message: 'Desk did not answer. Easel must be open there, with remote runs allowed.',
  });
});
