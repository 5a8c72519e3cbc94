import { afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { until } from '$lib/base/signal';
import type { Automation } from '$lib/domain/automations';
import { openApp, openSession, startChat } from '../../../../tests/support/memory-app';
import { call, gate, systemText, verdict } from '../../../../tests/support/servers/model-server';
import { saveAutomation } from './edit';
import { launchAutomation, runsOf } from './launch';
import { scheduleError, presetOf, scheduleOf } from './schedule';
import { runWhatIsDue } from './scheduler';
import { didNotFinish } from './status';

const MINUTE = 60_000;

beforeAll(() => void vi.stubEnv('TZ', 'America/New_York'));
afterEach(() => void vi.useRealTimers());

async function withAutomation(start: string, fields: Partial<Automation>) {
  vi.useFakeTimers({ toFake: ['Date', 'setInterval'], now: new Date(start) });
  const { app, server } = await startChat();
  const automation: Automation = {
    id: 'a',
    kind: 'prompt',
    text: 'Report',
    schedule: '0 9 * * *',
    missed: 'skip',
    device: app.store.deviceId,
    since: Date.now(),
    ...fields,
  };
  app.settings.automations.put(automation);
  await app.store.saved();
  const tabs = [app, await openApp(app.store.db.name)];
  server.when(({ tools }) => !!tools, 'Done');
  const checkAt = (time: number | string) => {
    vi.setSystemTime(time);
    return Promise.all(tabs.map((tab) => runWhatIsDue(tab)));
  };
  const runTimes = async () =>
    (await app.store.db.list.toArray())
      .map(({ createdAt }) => new Date(createdAt!).toISOString().slice(5, 16))
      .sort();
  return { app, tabs, server, automation, checkAt, runTimes };
}

describe('with two tabs open', () => {
  test.each([
    [
      'a time that the clocks skip',
      '30 2 * * *',
      '2027-03-13T05:00Z',
      ['03-13T07:30', '03-14T07:00', '03-15T06:30'],
    ],
    [
      'a time that the clocks repeat',
      '30 1 * * *',
      '2027-11-06T04:00Z',
      ['11-06T05:30', '11-07T05:30', '11-08T06:30'],
    ],
  ])('%s fires once a day', async (_, schedule, start, expected) => {
    const { checkAt, runTimes } = await withAutomation(start, { schedule, missed: 'catch-up' });
    for (let minutes = 0; minutes < 60 * 60; minutes += 30)
      await checkAt(Date.parse(start) + minutes * MINUTE);
    expect(await runTimes()).toEqual(expected);
  });

  test('the repeated hour never fires a run before its time', async () => {
    const start = '2027-11-07T06:00Z';
    const { checkAt, runTimes } = await withAutomation(start, {
      schedule: '*/20 * * * *',
      missed: 'catch-up',
    });
    for (let minutes = 1; minutes < 15; minutes++) await checkAt(Date.parse(start) + minutes * MINUTE);
    expect(await runTimes()).toEqual([]);
  });

  test.each([
    ['catch-up', ['01-08T20:00', '01-09T14:01']],
    ['skip', ['01-09T14:01']],
  ] as const)('missed runs: %s', async (missed, expected) => {
    const { checkAt, runTimes } = await withAutomation('2027-01-01T00:00Z', { missed });
    for (const time of ['2027-01-08T20:00Z', '2027-01-08T20:01Z', '2027-01-09T14:01Z']) await checkAt(time);
    expect(await runTimes()).toEqual(expected);
  });

  test.each([{ paused: 'user' }, { device: 'another' }] as const)('%j does not run', async (fields) => {
    const { checkAt, runTimes } = await withAutomation('2027-01-01T00:00Z', fields);
    await checkAt('2027-01-01T14:00Z');
    expect(await runTimes()).toEqual([]);
  });
});

test.each(['before', 'after'])(
  'a tab that ends %s its run is saved leaves exactly one run',
  async (moment) => {
    const { app, tabs, runTimes } = await withAutomation('2027-01-01T00:00Z', {});
    vi.setSystemTime('2027-01-01T14:00Z');
    const end = () => Promise.reject(new Error('The tab has ended'));
    if (moment === 'after') vi.spyOn(app.store.db.device, 'bulkDelete').mockImplementation(end);
    await runWhatIsDue(app, moment === 'before' ? end : undefined).catch(() => undefined);
    await until(tabs[1]!.runs.states, ({ size }) => size === 0);
    await runWhatIsDue(tabs[1]!);
    await runWhatIsDue(tabs[1]!);
    expect(await runTimes()).toEqual(['01-01T14:00']);
  },
);

test('a run never overlaps the one before', async () => {
  const { app, server, automation, checkAt, runTimes } = await withAutomation('2027-01-01T00:00Z', {});
  const hold = gate();
  server.when(({ tools }) => !!tools, { text: ['Slow', hold] });
  const first = launchAutomation(app, automation);
  await hold.reached;
  await checkAt('2027-01-01T14:00Z');
  expect(await launchAutomation(app, automation)).toBe(false);
  hold.release();
  await first;
  expect(await runTimes()).toHaveLength(1);
});

describe('a run waits three days for approval', () => {
  async function wait(missed: Automation['missed']) {
    const scene = await withAutomation('2027-01-01T00:00Z', { missed });
    const { app, server, checkAt } = scene;
    server.when(({ tools }) => !!tools, call('run_code', { language: 'bash', code: 'true', network: true }));
    const first = checkAt('2027-01-01T14:00Z');
    const states = await until(app.runs.states, (all) => [...all.values()].some(({ approval }) => approval));
    server.when(({ tools }) => !!tools, 'Done');
    for (const day of [2, 3, 4])
      for (const time of ['14:00', '20:00']) await checkAt(`2027-01-0${day}T${time}Z`);
    const skipped = async () => {
      await Promise.all(scene.tabs.map(({ store }) => store.saved()));
      await app.store.refresh();
      return app.settings.automations.get('a')!.skipped;
    };
    const answer = async () => {
      for (const [id, { approval }] of states) app.runs.answer(id, approval!.id, { approved: false });
      await first;
      await Promise.all(scene.tabs.map(({ runs }) => until(runs.states, ({ size }) => size === 0)));
    };
    return { ...scene, skipped, answer };
  }

  test.each([
    ['catch-up', ['01-01T14:00', '01-04T21:00'], true],
    ['skip', ['01-01T14:00'], undefined],
  ] as const)('the later ones are shown as skipped, and then: %s', async (missed, runs, caughtUp) => {
    const { checkAt, runTimes, skipped, answer } = await wait(missed);
    const three = { first: Date.parse('2027-01-02T14:00Z'), count: 3 };
    expect(await skipped()).toEqual(three);
    await answer();
    for (const time of ['2027-01-04T21:00Z', '2027-01-04T21:01Z']) await checkAt(time);
    expect(await runTimes()).toEqual(runs);
    expect(await skipped()).toEqual({ ...three, caughtUp });
    await checkAt('2027-01-05T14:00Z');
    expect(await skipped()).toBeUndefined();
  });

  test('pausing and resuming cancels the catching up', async () => {
    const { app, automation, tabs, checkAt, runTimes, answer } = await wait('catch-up');
    app.settings.automations.put({ ...automation, since: Date.now() + 1 });
    await app.store.saved();
    await tabs[1]!.store.refresh();
    await answer();
    await checkAt('2027-01-04T21:00Z');
    expect(await runTimes()).toHaveLength(1);
  });
});

test('three failures in a row pause it', async () => {
  const { app, server, checkAt } = await withAutomation('2027-01-01T00:00Z', {});
  const outcomes = [{ error: 'key' }, 'Fine', { error: 'key' }, { error: 'key' }, { error: 'key' }] as const;
  const paused = [];
  for (const [day, outcome] of outcomes.entries()) {
    server.when(({ tools }) => !!tools, outcome);
    await checkAt(`2027-01-0${day + 1}T14:00Z`);
    await app.store.saved();
    paused.push((await openApp(app.store.db.name)).settings.automations.get('a')!.paused);
  }
  expect(paused).toEqual([undefined, undefined, undefined, undefined, 'failures']);
});

test('it pauses when its profile is gone, and does not run as another', async () => {
  const { app, automation, runTimes } = await withAutomation('2027-01-01T00:00Z', { profile: 'deleted' });
  await expect(launchAutomation(app, automation)).rejects.toThrow('was deleted');
  expect(app.settings.automations.get('a')!.paused).toBe('profile');
  expect(await runTimes()).toEqual([]);

  const paused = app.settings.automations.get('a')!;
  await saveAutomation(app, { ...paused, profile: 'coder' }, paused);
  expect(app.settings.automations.get('a')!.paused).toBeUndefined();
});

test('a goal takes its options from its text, and three runs that reach the round limit pause it', async () => {
  const fields = { kind: 'goal', text: 'Report --max 2' } as const;
  const { app, server, automation } = await withAutomation('2027-01-01T00:00Z', fields);
  server.when((request) => systemText(request).startsWith('You judge'), verdict(0.5, 'More'));
  for (let run = 0; run < 3; run++) await launchAutomation(app, automation);
  expect(server.requests.filter(({ tools }) => tools)).toHaveLength(6);
  expect(app.settings.automations.get('a')!.paused).toBe('failures');
  await expect(saveAutomation(app, { ...automation, text: 'Report --max 0' })).rejects.toThrow('1 to 100');
});

test('a goal finds its check in the project, and fails with the reason when that is missing', async () => {
  const fields = { kind: 'goal', text: 'Report --check project/ok.sh', project: 'p' } as const;
  const { app, server, automation } = await withAutomation('2027-01-01T00:00Z', fields);
  app.settings.projects.put({ id: 'p', name: 'Garden' });
  await launchAutomation(app, automation);
  await app.store.saved();
  const session = await openSession(app, (await runsOf(app, automation))[0].id);
  const { conversation, workspace } = session;
  const retry = () => app.runs.request(session, { kind: 'resume' });
  expect(conversation.path.value.at(-1).message).toContain('There is no file project/ok.sh');
  await retry();
  expect(server.requests).toEqual([]);

  await workspace.write('project/ok.sh', 'true\n', { author: 'user' });
  server.when(({ tools }) => !!tools, { error: 'key' });
  await retry();
  await launchAutomation(app, automation);
  expect(server.requests).toHaveLength(2);
  for (const request of server.requests)
    expect(JSON.stringify(request)).toContain('The script project/ok.sh');
});

test('runs that a reload cut short did not finish, and three of them pause it', async () => {
  const { app, automation, checkAt, runTimes } = await withAutomation('2027-01-01T00:00Z', {});
  for (let run = 0; run < 3; run++) {
    const { conversation } = await openSession(app);
    conversation.meta.update({ automation: { id: 'a', name: 'Report' } });
    conversation.begin();
    conversation.append(null, { kind: 'user', text: 'Report' });
  }
  await app.store.saved();
  expect((await runsOf(app, automation)).map(didNotFinish)).toEqual([true, true, true]);
  await checkAt('2027-01-01T14:00Z');
  await app.store.refresh();
  expect(app.settings.automations.get('a')!.paused).toBe('failures');
  expect(await runTimes()).toHaveLength(3);
});

test('presets survive a round trip, and a bad schedule says why', () => {
  for (const repeat of ['daily', 'weekdays', 'weekly', 'monthly'] as const) {
    expect(presetOf(scheduleOf({ repeat, time: '07:05', weekday: '3' }))).toMatchObject({
      repeat,
      time: '07:05',
    });
  }
  expect(presetOf('*/5 * * * *').repeat).toBe('cron');
  expect(scheduleError('* * *')).toContain('five fields');
  expect(scheduleError('0 0 30 2 *')).toContain('never');
  expect(scheduleError('61 * * * *')).toMatch(/minute/);
});

test('a tab that a newer version has shut out leaves due runs to that version', async () => {
  const { app, server, runTimes } = await withAutomation('2027-01-04T13:00Z', {});
  app.store.state.set({ status: 'failed', cause: 'newer-format', message: '' });
  vi.setSystemTime('2027-01-04T14:00Z');
  await runWhatIsDue(app);
  expect(server.requests).toEqual([]);

  await runWhatIsDue(await openApp(app.store.db.name));
  expect(await runTimes()).toEqual(['01-04T14:00']);
});

test.each([
  ['paused', { paused: 'user' }, 0],
  ['moved', { device: 'another' }, 0],
  ['left alone', {}, 1],
] as const)('a missed run first hears from other devices: %s there', async (_, changes, runs) => {
  const { app, automation, runTimes } = await withAutomation('2027-01-05T12:00Z', { missed: 'catch-up' });
  vi.setSystemTime('2027-01-08T20:00Z');
  await runWhatIsDue(app, async () => app.settings.automations.put({ ...automation, ...changes }));
  expect(await runTimes()).toHaveLength(runs);
});
