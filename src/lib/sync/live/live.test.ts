import { afterEach, describe, expect, test, vi } from 'vitest';
import type { App } from '$lib/app';
import { openApp, openSession, startChat } from '../../../../tests/support/memory-app';
import { ACCESS, MemoryBucket } from '../../../../tests/support/memory-bucket';
import { SECRET } from '../../../../tests/support/replicas';
import { openBucket } from '../backends/backends';
import { MIN_INTERVAL_MS, nextInterval } from '../leader/poll-interval';
import { Rounds } from '../leader/rounds';
import { CONFIG_SLOT } from '../membership/config';
import { Membership } from '../membership/membership';
import { Replica } from '../replication/replica';
import { Vault } from '../vault/vault';
import { shownRuns, type Presence, type RemoteRequest } from './presence';

const MINUTE = 60_000;
const START: RemoteRequest = { type: 'start', conversation: 'c', file: 'f' };
const APPROVE: RemoteRequest = {
  type: 'run',
  command: { type: 'verdict', id: 'c', approval: 'a', verdict: { approved: true } },
};
const STOP: RemoteRequest = { type: 'run', command: { type: 'stop', id: 'c' } };

afterEach(() => vi.useRealTimers());

/** Each device's rounds are run at its own time of day. */
async function devices({ remoteRuns = true, phoneClock = 0 } = {}) {
  vi.useFakeTimers({ toFake: ['Date'] });
  const bucket = new MemoryBucket();
  const clock = { now: Date.now() };
  bucket.now = () => clock.now;
  const vault = await Vault.open(openBucket(ACCESS, bucket.fetch), SECRET);
  const start = async (app: App, name: string, error: number) => {
    const config = {
      access: ACCESS,
      secret: SECRET,
      name,
      remoteRuns: remoteRuns && name === 'Desk',
      keepAllFiles: false,
    };
    await app.sync.ready();
    await app.store.db.device.put(config, CONFIG_SLOT);
    const rounds = new Rounds(
      app,
      config,
      new Replica<Presence>(app.store, vault),
      new Membership(app.store, vault),
      () => undefined,
    );
    const at = <T>(job: () => T) => (vi.setSystemTime(clock.now + error), job());
    return { app, at, rounds, round: () => at(() => rounds.run()) };
  };
  const [desk, phone] = [
    await start(await openApp(), 'Desk', 0),
    await start(await openApp(), 'Phone', phoneClock),
  ];
  const runFile = vi.spyOn(desk.app.scripts, 'runFile').mockResolvedValue();
  const send = vi.spyOn(desk.app.runs, 'send');
  let commands = 0;
  async function sendCommand(...requests: RemoteRequest[]) {
    for (const request of requests)
      phone.at(() =>
        phone.rounds.commands.add({ ...request, id: `${commands++}`, to: desk.app.store.deviceId }),
      );
    await phone.round();
  }
  await desk.round();
  await phone.round();
  return {
    bucket,
    clock,
    desk,
    phone,
    sendCommand,
    runFile,
    send,
    reopenDesk: () => start(desk.app, 'Desk', 0),
  };
}

describe('a command', () => {
  test.each([0, 600 * MINUTE, -600 * MINUTE])(
    'is handled once, with the phone’s clock out by %i ms',
    async (phoneClock) => {
      const { desk, phone, sendCommand, runFile, send } = await devices({ phoneClock });
      await sendCommand(START, APPROVE);
      for (let round = 0; round < 3; round++) await desk.round();
      expect(runFile).toHaveBeenCalledTimes(1);
      expect(send).toHaveBeenCalledTimes(1);
      expect(phone.at(() => phone.rounds.devices)).toMatchObject([{ name: 'Desk', online: true }]);
    },
  );

  test('is not handled by a computer that was asleep', async () => {
    const { clock, desk, phone, sendCommand, send } = await devices();
    await sendCommand(APPROVE);
    clock.now += 4 * MINUTE;
    expect(phone.at(() => phone.rounds.devices)).toMatchObject([{ online: false }]);
    await desk.round();
    expect(send).not.toHaveBeenCalled();
  });

  test('is not handled again by a computer that has opened Easel anew', async () => {
    const { desk, sendCommand, send, reopenDesk } = await devices();
    await sendCommand(APPROVE);
    await desk.round();
    await (await reopenDesk()).round();
    expect(send).toHaveBeenCalledTimes(1);
  });

  test('can only stop a run on a device that does not allow remote runs', async () => {
    const { desk, sendCommand, runFile, send } = await devices({ remoteRuns: false });
    await sendCommand(START, APPROVE, STOP);
    await desk.round();
    await desk.round();
    expect(runFile).not.toHaveBeenCalled();
    expect(send.mock.calls).toEqual([[{ type: 'stop', id: 'c' }]]);
  });
});

test('a tab that loses the leadership during a round leaves the sending to the tab that took it', async () => {
  const { bucket, desk, reopenDesk } = await devices();
  (await openSession(desk.app)).conversation.begin();
  const before = structuredClone(bucket.objects);
  const lost = new AbortController();
  const round = (await reopenDesk()).rounds.run(lost.signal);
  lost.abort();
  await round;
  expect(bucket.objects).toEqual(before);
  expect(await desk.round()).toMatchObject({ sent: true });
});

test('an approval is shown elsewhere only where it can be answered', () => {
  const approval = { id: 'a', tool: 'run_code', label: 'Run', reasons: [], detail: 'print(1)' };
  const runs = new Map([['c', { approval }]]);
  expect(shownRuns(runs, { name: 'Desk', remoteRuns: true })).toEqual({ c: { approval } });
  expect(shownRuns(runs, { name: 'Desk', remoteRuns: false })).toEqual({
    c: { activity: 'Waiting for approval on Desk' },
  });
});

test.each([true, false])(
  'a run that goes on awaiting approval lets polling back off (remote runs: %s)',
  async (remoteRuns) => {
    const { clock, desk, phone } = await devices({ remoteRuns });
    const live = async () => {
      for (const device of [desk, phone]) await device.round();
      return [desk, phone].map(({ rounds }) => rounds.isLive);
    };
    const approval = { id: 'a', tool: 'run_code', label: 'Run', reasons: [], detail: 'print(1)' };
    desk.app.runs.here.set(new Map([['c', { approval }]]));
    expect(await live()).toEqual([true, true]);
    clock.now += 3 * MINUTE;
    expect(await live()).toEqual([false, false]);
    desk.app.runs.here.set(new Map([['c', { activity: 'Running' }]]));
    expect(await live()).toEqual([true, true]);
  },
);

test('a message waits for another device’s run in its conversation, and Stop is passed on', async () => {
  const { app, server, session, say } = await startChat();
  const relay = vi.fn();
  app.runs.showElsewhere(new Map([[session.id, { activity: 'Thinking' }]]), relay);
  server.reply('Other', 'Mine');
  const waiting = say('Later');
  await app.runs.request(await openSession(app), { kind: 'message', message: { text: 'Elsewhere' } });
  expect(session.conversation.inbox.value).toHaveLength(1);

  app.runs.stop(session.id);
  expect(relay).toHaveBeenCalledWith({ type: 'stop', id: session.id });
  app.runs.showElsewhere(new Map(), relay);
  await waiting;
  expect(session.conversation.path.value.at(-1)).toMatchObject({ text: 'Mine' });
});

test('polling backs off when idle, less so where remote runs are allowed, and is quick again when busy', () => {
  const after = (rounds: number, remoteRuns: boolean) =>
    Array.from({ length: rounds }).reduce<number>(
      (pause) => nextInterval(pause, 'idle', remoteRuns),
      MIN_INTERVAL_MS,
    );
  expect([after(50, false), after(50, true)]).toEqual([30_000, 10_000]);
  expect(after(2, false)).toBeLessThan(after(3, false));
  expect(nextInterval(30_000, 'busy', false)).toBe(2000);
});
