/** The agent's calls through the real runner, gate and notebooks. Only the workers are played. */
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import type { App } from '$lib/app';
import { until } from '$lib/base/signal';
import { launchAutomation } from '$lib/features/automations/launch';
import { LIMITS } from '$lib/sandbox/limits';
import type { Script } from '$lib/sandbox/runtime';
import type { WorkerHost } from '$lib/sandbox/worker/protocol';
import { openApp, startChat } from '../../../../tests/support/memory-app';
import { call, childScript, launch, lastText } from '../../../../tests/support/servers/model-server';

const workers = vi.hoisted(() => ({
  reached: [] as string[],
  running: new Set<object>(),
  started: 0,
  heldBytes: 0,
}));

/** A script is a list of hosts, which it requests in turn. It spells one out by giving its scheme. */
vi.mock('$lib/sandbox/frame/spawn', () => ({
  spawnWorker(asset: string, _network: unknown, host: WorkerHost) {
    const request = (word: string) =>
      host
        .request({ url: word.replace(/^(http:\/\/)?/, 'http://'), method: 'GET', headers: [], body: null })
        .catch(({ message }) =>
          host.write({ chunks: [{ kind: 'stderr', text: message }], truncated: false }),
        );
    const api = {
      request: async ({ url }) => void workers.reached.push(new URL(url).host),
      async run(_language: string, { code }: Script) {
        host.setLoading(null);
        for (const word of code.split(' ')) await request(word);
        const memory = { bytes: workers.heldBytes, exhausted: false };
        return { exitCode: 0, changed: new Map(), refused: [], memory };
      },
    };
    if (asset === 'script-worker') {
      workers.running.add(api);
      workers.started++;
    }
    return {
      call: (use) => use(api),
      hasCrashed: () => false,
      remove: () => workers.running.delete(api),
    };
  },
}));

beforeEach(() => void Object.assign(workers, { reached: [], running: new Set(), started: 0, heldBytes: 0 }));
afterEach(() => void vi.useRealTimers());

const reach = (code: string) => call('run_code', { language: 'python', code, network: true });

/** Waits for a card with this text, in any conversation. */
async function card({ runs }: App, text: string) {
  const find = () =>
    [...runs.states.value].find(([, { approval }]) => approval?.reasons.join().includes(text));
  await until(runs.states, () => Boolean(find()));
  const [conversation, { approval }] = find()!;
  const answer = (approved: boolean, reason?: string) =>
    runs.answer(conversation, approval!.id, { approved, reason });
  return { conversation, text: approval!.reasons.join(' '), answer };
}

/** Approves a call that names a.test, and gives the card about b.test. */
async function secondCard(app: App) {
  (await card(app, 'opens only a.test.')).answer(true);
  const second = await card(app, 'wants to reach b.test');
  expect(workers.reached).toEqual(['a.test']);
  return second;
}

async function setUp() {
  const chat = await startChat();
  /** Resolves with what the model is told of the call. */
  const run = async (code: string) => {
    chat.server.reply(reach(code), 'Done');
    await chat.say('Go');
    return lastText(chat.server.requests.findLast(({ tools }) => tools)!);
  };
  return { ...chat, run };
}

describe('a host that the approval did not name', () => {
  test('can be allowed in another tab, for that call alone', async () => {
    const { app, run } = await setUp();
    const tab = await openApp(app.store.db.name);
    const first = run('http://a.test b.test b.test');
    const question = await secondCard(tab);
    expect(question.text).not.toContain('earlier calls');
    question.answer(true);
    await first;

    const second = run('b.test');
    (await card(app, 'names no host')).answer(true);
    (await card(app, 'wants to reach b.test')).answer(false, 'Once is enough');
    expect(await second).toMatch(/b\.test was blocked.*Their reason: Once is enough/s);
    expect(await second).not.toContain('started anew');
    expect(workers.reached).toEqual(['a.test', 'b.test', 'b.test']);
  });

  test('is asked about in a child', async () => {
    const { app, server, session, say } = await setUp();
    childScript(server, 'Fetch', reach('http://a.test b.test'), 'Fetched');
    server.reply(launch({ task: 'Fetch' }), 'Waiting', 'Done');
    const saying = say('Go');
    const question = await secondCard(app);
    expect(question.conversation).not.toBe(session.id);
    question.answer(true);
    await saying;
    expect(workers.reached).toEqual(['a.test', 'b.test']);
  });

  test('is asked about in an automation, whose script waits past its time limits', async () => {
    const { app, server } = await setUp();
    vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval', 'performance'] });
    server.reply(reach('http://a.test b.test'), 'Done');
    const running = launchAutomation(app, {
      id: 'a',
      kind: 'prompt',
      text: 'Fetch',
      schedule: '0 * * * *',
      missed: 'catch-up',
      device: app.store.deviceId,
      since: 0,
    });
    const question = await secondCard(app);
    vi.advanceTimersByTime(3_600_000);
    question.answer(true);
    await running;
    expect(workers.reached).toEqual(['a.test', 'b.test']);
  });

  test('stays closed after Stop, which ends the script and takes the card away', async () => {
    const { app, session, run } = await setUp();
    const running = run('http://a.test b.test');
    const question = await secondCard(app);
    app.runs.stop(session.id);
    await running;
    question.answer(true);
    await app.store.saved();
    expect([workers.reached, workers.running.size, app.runs.states.value.size]).toEqual([['a.test'], 0, 0]);
  });

  test('is open with approvals set to never ask', async () => {
    const { session, run } = await setUp();
    session.conversation.meta.update({ approval: 'never' });
    await run('b.test');
    expect(workers.reached).toEqual(['b.test']);
  });
});

test('Python is kept when the network changes, and each call has only its own', async () => {
  const { app, server, say, run } = await setUp();
  const offline = async () => {
    server.reply(call('run_code', { language: 'python', code: 'a.test' }), 'Done');
    await say('Go');
    return lastText(server.requests.findLast(({ tools }) => tools)!);
  };
  const told = [await offline()];
  for (const host of ['a.test', 'b.test']) {
    const running = run(`http://${host}`);
    const question = await card(app, `opens only ${host}.`);
    expect(question.text).toContain('code that earlier calls loaded');
    question.answer(true);
    told.push(await running);
  }
  told.push(await offline());
  expect(told.map((text) => text.includes('was blocked'))).toEqual([true, false, false, true]);
  expect(told.join()).not.toContain('started anew');
  expect([workers.reached, workers.started]).toEqual([['a.test', 'b.test'], 1]);
});

test('only a large notebook is shut down after a rest, and the agent is told', async () => {
  const { session, run } = await setUp();
  session.conversation.meta.update({ approval: 'never' });
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
  const rest = (share: number) => vi.advanceTimersByTime(share * LIMITS.largeNotebookIdleMs);
  await run('a.test');
  rest(2);
  workers.heldBytes = LIMITS.largeNotebookBytes + 1;
  for (let calls = 0; calls < 3; calls++) {
    expect(await run('a.test')).not.toContain('started anew');
    rest(0.6);
  }
  rest(0.4);
  expect(workers.running.size).toBe(0);
  expect(await run('a.test')).toContain('Python started anew');
});
