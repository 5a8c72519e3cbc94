import { afterEach, expect, test, vi } from 'vitest';
import type { Automation } from '$lib/domain/automations';
import { standingConsents } from '$lib/features/consents/standing-consents';
import { accept } from '$lib/store/device/accepted-automations';
import { openApp, startChat } from '../../../../tests/support/memory-app';
import { Device, pair, settle } from '../../../../tests/support/replicas';
import { backupOf, restoreInto } from '../../../../tests/support/stored-data';
import { resumeAutomation, saveAutomation } from './edit';
import { runWhatIsDue } from './scheduler';

const HOUR = 3_600_000;

afterEach(() => void vi.useRealTimers());

/** A desk with a model, and a phone that it has yet to sync with. */
async function devices() {
  vi.useFakeTimers({ toFake: ['Date', 'setInterval'], now: new Date('2027-01-04T09:00:10Z') });
  const { app, server } = await startChat();
  const { bucket, phone } = await pair();
  const desk = await Device.open(bucket.fetch, {}, app);
  server.when(() => true, 'Done');
  const automation: Automation = {
    id: 'a',
    kind: 'prompt',
    text: 'Report',
    schedule: '0 * * * *',
    missed: 'catch-up',
    device: app.store.deviceId,
    since: Date.now(),
  };
  const runsInAnHour = async (catchUp?: () => Promise<void>) => {
    const before = server.requests.length;
    vi.setSystemTime(Date.now() + HOUR);
    await runWhatIsDue(app, catchUp);
    return server.requests.length - before;
  };
  const onDesk = () => app.settings.automations.get('a')!;
  const changeOnPhone = async (changes: Partial<Automation>) => {
    phone.app.settings.automations.put({
      ...automation,
      ...phone.app.settings.automations.get('a'),
      ...changes,
    });
    await settle(phone, desk);
  };
  return { app, desk, phone, automation, runsInAnHour, onDesk, changeOnPhone };
}

test('an automation from another device waits for acceptance, and so does each change to it', async () => {
  const { app, runsInAnHour, onDesk, changeOnPhone } = await devices();
  await changeOnPhone({});
  expect(await runsInAnHour()).toBe(0);

  for (const changes of [{ text: 'Other' }, { profile: 'general' }, { schedule: '0 */1 * * *' }]) {
    await accept(app.store, onDesk());
    expect(await runsInAnHour()).toBe(1);
    await changeOnPhone(changes);
    expect(await runsInAnHour()).toBe(0);
  }
});

test('one that the device had before it synced goes on, but not with a change that arrives as it falls due', async () => {
  const { app, desk, phone, automation, runsInAnHour, changeOnPhone } = await devices();
  app.settings.automations.put(automation);
  await settle(desk, phone);
  expect(await runsInAnHour()).toBe(1);
  expect(await runsInAnHour(() => changeOnPhone({ text: 'Other' }))).toBe(0);
});

test('saving it here accepts what the form showed, and resuming accepts nothing new', async () => {
  const { app, desk, phone, automation, runsInAnHour, onDesk, changeOnPhone } = await devices();
  await settle(desk, phone);
  await saveAutomation(app, automation);
  await settle(desk, phone);
  await saveAutomation(app, { ...onDesk(), text: 'Two\n\nlines ', name: '', profile: undefined }, onDesk());
  app.settings.automations.put({ ...onDesk(), paused: 'user' });
  await resumeAutomation(app, onDesk());
  expect(await runsInAnHour()).toBe(1);

  const shown = onDesk();
  await settle(desk, phone);
  await changeOnPhone({ text: 'Other' });
  await saveAutomation(app, { ...shown, name: 'Renamed' }, shown);
  await resumeAutomation(app, onDesk());
  expect(onDesk()).toMatchObject({ name: 'Renamed', text: 'Other' });
  expect(await runsInAnHour()).toBe(0);
});

test('two forms that were open on this device at once need no acceptance', async () => {
  const { app, desk, automation, runsInAnHour, onDesk } = await devices();
  await settle(desk);
  await saveAutomation(app, automation);
  const shown = onDesk();
  await saveAutomation(app, { ...shown, text: 'Other' }, shown);
  await saveAutomation(app, { ...shown, name: 'Renamed' }, shown);
  expect(onDesk()).toMatchObject({ name: 'Renamed', text: 'Other' });
  expect(await runsInAnHour()).toBe(1);
});

test('one from a backup waits for acceptance once it is resumed', async () => {
  const { app, desk, automation, runsInAnHour, onDesk } = await devices();
  await settle(desk);
  const other = await openApp();
  other.settings.automations.put(automation);
  await restoreInto(app, await backupOf(other));
  await resumeAutomation(app, onDesk());
  expect(await runsInAnHour()).toBe(0);
  await accept(app.store, onDesk());
  expect(await runsInAnHour()).toBe(1);
});

test('Settings says that a change has ended an acceptance', async () => {
  const { app, onDesk, changeOnPhone } = await devices();
  await changeOnPhone({});
  await accept(app.store, onDesk());
  await changeOnPhone({ text: 'Other' });
  expect(await standingConsents(app)).toMatchObject([{ expired: 'changed' }]);
});

test('revoking the acceptance in Settings makes it wait again', async () => {
  const { app, desk, automation, runsInAnHour } = await devices();
  app.settings.automations.put(automation);
  await settle(desk);
  const [consent] = await standingConsents(app);
  expect(consent).toMatchObject({ kind: 'automation', name: 'Report' });
  await consent!.revoke();
  expect(await runsInAnHour()).toBe(0);
});
