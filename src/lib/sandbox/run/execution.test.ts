import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { MAX_FILE_BYTES } from '$lib/domain/files';
import type { RunReport } from '../worker/protocol';
import { Execution, type RunRequest } from './execution';
import type { RunListener } from './interpreter';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const pass = (seconds: number) => vi.advanceTimersByTimeAsync(seconds * 1000);
const GET = { url: 'http://127.0.0.1:9/data', method: 'GET', headers: [], body: null };

/** Starts a run in which the test plays the worker. */
function start(request: Partial<RunRequest> = {}) {
  let worker!: RunListener;
  let finish!: (report: RunReport) => void;
  const close = vi.fn();
  const link = { request: vi.fn(), close: vi.fn() };
  const execution = new Execution(
    {
      language: 'python',
      script: { path: 'main.py', code: '', files: new Map() },
      limits: { idleSeconds: 60, totalSeconds: 300 },
      files: { readRows: vi.fn(), readPack: vi.fn(), git: vi.fn() },
      packageAddress: '',
      network: () => 'allow',
      ...request,
    },
    {
      close,
      run(_language, _script, listener) {
        worker = listener;
        return new Promise((resolve) => (finish = resolve));
      },
    },
    link,
  );
  worker.setLoading(null);
  const print = () => worker.write({ chunks: [{ kind: 'stdout', text: '.' }], truncated: false });
  return { execution, worker, finish, close, link, print, end: () => execution.state.value.end };
}

describe('time limits', () => {
  test('a minute with no output and no keystroke stops a run', async () => {
    const { execution, print, end, close } = start();
    await pass(59);
    print();
    await pass(59);
    execution.noteKeystroke();
    await pass(59);
    expect(end()).toBeUndefined();
    await pass(1);
    expect(end()?.message).toBe('Stopped after 60 seconds with no output and no input.');
    expect(close).toHaveBeenCalled();
  });

  test('five minutes stop a busy run', async () => {
    const { print, end } = start();
    for (let step = 0; step < 10; step++) {
      expect(end()).toBeUndefined();
      print();
      await pass(30);
    }
    expect(end()?.message).toBe('Stopped after 5 minutes, the limit for one run.');
  });

  test('loading counts toward neither', async () => {
    const { worker, end } = start();
    worker.setLoading('pandas');
    await pass(600);
    worker.setLoading(null);
    await pass(60);
    expect(end()).toMatchObject({ cause: 'idle', ms: 60_000 });
  });

  test('nor does time asleep', async () => {
    const { end } = start();
    const now = performance.now.bind(performance);
    const clock = vi.spyOn(performance, 'now').mockImplementation(() => now() + 3_600_000);
    await pass(30);
    clock.mockRestore();
    expect(end()).toBeUndefined();
  });
});

describe('the network', () => {
  const to = (host: string) => ({ ...GET, url: `http://${host}/data` });

  test('is asked for once for each host, one at a time, with the clock stopped', async () => {
    const { execution, worker, link, end } = start({ network: () => 'ask' });
    const [first, second, again] = ['127.0.0.1:9', '127.0.0.1:7', '127.0.0.1:9'].map((host) =>
      worker.request(to(host)),
    );
    await pass(600);
    expect(execution.state.value.networkQuestion).toBe('127.0.0.1:9');
    expect(link.request).not.toHaveBeenCalled();
    execution.answerNetwork('127.0.0.1:9', true);
    await first;
    await pass(1);
    // A repeated answer is not taken for the next question's.
    execution.answerNetwork('127.0.0.1:9', true);
    await Promise.all([again, worker.request(GET)]);
    expect(execution.state.value.networkQuestion).toBe('127.0.0.1:7');
    expect(link.request.mock.calls).toEqual(Array(3).fill([GET, ['127.0.0.1:9']]));

    execution.answerNetwork('127.0.0.1:7', false);
    await expect(second).rejects.toThrow('denied');
    await expect(worker.request(to('127.0.0.1:7'))).rejects.toThrow('Access to 127.0.0.1:7 was denied');
    expect(link.request).toHaveBeenCalledTimes(3);
    expect(end()).toBeUndefined();
  });

  test('stays shut if it is switched off during the question', async () => {
    let rule: ReturnType<RunRequest['network']> = 'ask';
    const { execution, worker, link } = start({ network: () => rule });
    const request = worker.request(GET);
    await pass(1);
    rule = { refuse: 'It is off.' };
    execution.answerNetwork('127.0.0.1:9', true);
    await expect(request).rejects.toThrow('It is off.');
    expect(link.request).not.toHaveBeenCalled();
  });

  test('says why it refuses', async () => {
    const off = start({ network: () => ({ refuse: 'It is off.' }) });
    await expect(off.worker.request(GET)).rejects.toThrow(
      'The request to 127.0.0.1:9 was blocked. It is off.',
    );
  });
});

test.each([
  ['', [null]],
  ['\n', ['', null]],
  ['a\r\n\nb\n', ['a', '', 'b', null]],
])('given input %j is read to its end', async (stdin, lines) => {
  const { worker } = start({ stdin });
  for (const line of lines) expect(await worker.readLine()).toBe(line);
});

test('an output may be as large as any file, and one that is larger costs no other', async () => {
  const { execution, finish } = start();
  finish({
    exitCode: 0,
    refused: [],
    changed: new Map([
      ['old.bin', null],
      ['large.bin', new Uint8Array(MAX_FILE_BYTES)],
      ['huge.bin', new Uint8Array(MAX_FILE_BYTES + 1)],
      ['small.txt', new Uint8Array(1)],
    ]),
  });
  const { changed, refused } = await execution.outcome;
  expect([...changed.keys()]).toEqual(['large.bin', 'small.txt']);
  expect(refused).toEqual([
    'Not kept, as the limit for one file is 100 MB: huge.bin.',
    'Not deleted, as some files were not kept: old.bin.',
  ]);
});

test.each([
  ['idle', () => pass(60)],
  ['stopped', ({ execution }: ReturnType<typeof start>) => execution.stop()],
  ['failed', ({ finish }: ReturnType<typeof start>) => finish(Promise.reject(new Error('Crashed')) as never)],
])('a run that ends as %s has the files that it had written', async (cause, cut) => {
  const run = start();
  const bytes = new Uint8Array(1);
  run.worker.noteFiles({
    changed: new Map([
      ['a', bytes],
      ['scratch', bytes],
    ]),
    reverted: [],
    refused: [],
  });
  run.worker.noteFiles({ changed: new Map([['b', null]]), reverted: ['scratch'], refused: [] });
  void run.worker.readLine();
  await cut(run);
  const { end, changed } = await run.execution.outcome;
  expect([end.cause, Object.fromEntries(changed)]).toEqual([cause, { a: bytes, b: null }]);
});

test('an answer for one prompt is not given to the next', async () => {
  const { execution, worker } = start();
  const first = worker.readLine();
  execution.sendInput('Ada', 0);
  expect(await first).toBe('Ada');
  const second = worker.readLine();
  execution.sendInput('Ada', 0);
  expect(execution.state.value).toMatchObject({ input: 'waiting', lateAnswer: 'Ada' });
  execution.sendInput('36', 1);
  expect(await second).toBe('36');
});
