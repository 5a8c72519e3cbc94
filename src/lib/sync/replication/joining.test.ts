import { describe, expect, test } from 'vitest';
import { deleteConversations } from '$lib/store/conversations/delete';
import { resetLedger } from '$lib/store/sync-ledger/documents';
import { deleteProject } from '$lib/workspace/projects';
import { Device, pair, settle, write } from '../../../../tests/support/replicas';
import { backupOf, restoreInto } from '../../../../tests/support/stored-data';

const instructions = ({ app }: Device) => app.settings.preferences.value.instructions;
const asked = ({ replica }: Device) => replica.joining?.conflicts.map(({ name }) => name);

async function turnOn(device: Device, sameVault = false) {
  await device.app.store.saved();
  await resetLedger(device.app.store, { sameVault });
  device.restart();
}

function answerAll({ replica }: Device, answer: 'ours' | 'theirs' | 'both') {
  return replica.resolveConflicts(
    Object.fromEntries(replica.joining!.conflicts.map(({ key }) => [key, answer])),
  );
}

describe('a device with instructions of its own', () => {
  test.each([
    ['ours', ['The phone’s']],
    ['theirs', ['The desk’s']],
    ['both', ['The desk’s', 'The phone’s']],
  ] as const)('changes nothing anywhere until it is answered: %s', async (answer, lines) => {
    const { desk, phone } = await pair();
    desk.app.settings.preferences.update({ instructions: 'The desk’s', showModels: true });
    await desk.say('c', 'Hello');
    await desk.round();
    phone.app.settings.preferences.update({ instructions: 'The phone’s', showTags: true });
    await turnOn(phone);
    await settle(phone, desk);
    phone.restart();
    await phone.replica.repair();
    await settle(phone, desk);
    expect(phone.replica.joining?.conflicts).toMatchObject([
      { name: 'Personal instructions', values: { ours: 'The phone’s', theirs: 'The desk’s' } },
    ]);
    expect([desk, phone].map(instructions)).toEqual(['The desk’s', 'The phone’s']);
    expect(await phone.listed()).toEqual(['c']);

    await answerAll(phone, answer);
    await settle(phone, desk);
    expect(asked(phone)).toEqual([]);
    for (const device of [desk, phone]) {
      expect(instructions(device)?.split('\n').sort()).toEqual(lines);
      expect(device.app.settings.preferences.value).toMatchObject({ showModels: true, showTags: true });
    }
  });
});

test('where nothing clashes but the choice of model, the others’ is taken and nothing is asked', async () => {
  const { desk, phone } = await pair();
  const defaultModel = { connection: 'a', model: 'desk' };
  desk.app.settings.preferences.update({ defaultModel, stepLimit: 9 });
  await desk.round();
  phone.app.settings.preferences.update({ defaultModel: { connection: 'b', model: 'phone' }, stepLimit: 9 });
  await turnOn(phone);
  await settle(phone, desk);
  expect(asked(phone)).toEqual([]);
  for (const { app } of [desk, phone])
    expect(app.settings.preferences.value.defaultModel).toEqual(defaultModel);
});

test('a preference that a feature has added is asked about too', async () => {
  const { desk, phone } = await pair();
  desk.app.settings.preferences.update({ wordsPerMinute: 200 });
  await desk.round();
  phone.app.settings.preferences.update({ wordsPerMinute: 300 });
  await turnOn(phone);
  await settle(phone, desk);
  expect(asked(phone)).toEqual(['Words per minute']);
});

describe('what a device deleted while sync was off', () => {
  async function rejoined() {
    const { desk, phone } = await pair();
    for (const id of ['cleared', 'deleted', 'restored']) await desk.say(id, `About ${id}`);
    await desk.in('cleared', write('old.md', 'Old'));
    desk.app.settings.preferences.update({ instructions: 'Before' });
    desk.app.settings.projects.put({ id: 'p', name: 'Garden' });
    const backup = await backupOf(desk.app);
    await deleteConversations(desk.app.store, ['restored']);
    await desk.round();
    await restoreInto(desk.app, backup, { revive: true });
    await settle(desk, phone);

    await deleteConversations(phone.app.store, ['cleared']);
    await deleteProject(phone.app.store, phone.app.settings, 'p', 'keep');
    await phone.say('restored', 'While sync was off');
    phone.app.settings.preferences.update({ instructions: 'While sync was off' });
    await deleteConversations(desk.app.store, ['deleted']);
    await turnOn(phone, true);
    await settle(phone, desk);
    return { desk, phone };
  }

  test('is listed, and neither returns nor spreads, while what the others deleted is followed', async () => {
    const { desk, phone } = await rejoined();
    expect(asked(phone)).toEqual(['About cleared', 'Project “Garden”']);
    expect([await desk.listed(), await phone.listed()]).toEqual([['cleared', 'restored'], ['restored']]);
    expect(await desk.texts('restored')).toHaveLength(2);
    expect(await phone.rescued()).toEqual([]);
  });

  test('can be brought back', async () => {
    const { desk, phone } = await rejoined();
    await answerAll(phone, 'theirs');
    for (const id of ['cleared', 'restored']) await phone.in(id, write('new.md', 'Can be written'));
    await settle(phone, desk);
    for (const device of [desk, phone]) {
      expect(await device.listed()).toEqual(['cleared', 'restored']);
      expect(await device.in('cleared', ({ workspace }) => workspace.files.value)).toHaveLength(2);
      expect([instructions(device), device.app.settings.projects.value.length]).toEqual([
        'While sync was off',
        1,
      ]);
    }
  });

  test('can be deleted on every device', async () => {
    const { desk, phone } = await rejoined();
    await answerAll(phone, 'ours');
    await settle(phone, desk);
    for (const device of [desk, phone]) {
      expect([await device.listed(), device.app.settings.projects.value]).toEqual([['restored'], []]);
      expect([await device.app.store.db.blobs.count(), await device.rescued()]).toEqual([0, []]);
    }
  });
});
