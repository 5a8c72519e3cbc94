import {
  BlobReader,
  Uint8ArrayReader,
  Uint8ArrayWriter,
  ZipReader,
  ZipWriter,
} from '@zip.js/zip.js/lib/zip-core.js';
import Dexie from 'dexie';
import fc from 'fast-check';
import { describe, expect, test, vi } from 'vitest';
import type { App } from '$lib/app';
import { withHandle } from '$lib/base/pool';
import { encodeText } from '$lib/base/text';
import { largestConversations } from '$lib/store/conversations/conversation-sizes';
import { deleteConversations } from '$lib/store/conversations/delete';
import { deleteProject, moveToProject } from '$lib/workspace/projects';
import { noteAuthorship } from '$lib/workspace/scripts/authorship';
import { Snapshot } from '$lib/workspace/scripts/snapshot';
import { openApp, openSession } from '../../../tests/support/memory-app';
import { zipOf } from '../../../tests/support/samples/zip';
import { everythingIn, restoreInto } from '../../../tests/support/stored-data';
import { typeIn } from '../../../tests/support/type-in';
import { BackupArchive, WrongPassphrase } from './backup-archive';
import { deriveBackupKey } from './encryption';
import { changedSinceBackup, isBackupOverdue, recordBackup } from './last-backup';
import { restorableKindOf } from './recognise';
import { planRestore, restore } from './restore';
import { backupBlob, type BackupOptions } from './write';

const backUp = async (app: App, options?: BackupOptions) => (await backupBlob(app, options)).blob;
const titlesIn = async (app: App) => (await everythingIn(app)).map(({ title }) => title).sort();
const model = { connection: 'c', model: 'm' };

function say(app: App, id: string, text: string, file?: string) {
  return withHandle(app.sessions.open(id), async ({ conversation, workspace }) => {
    conversation.begin();
    conversation.append(conversation.path.value.at(-1)?.id ?? null, { kind: 'user', text });
    if (file) await workspace.write('notes.md', file, { author: 'user' });
  });
}

async function unzip(file: Blob) {
  const files = new Map<string, Uint8Array>();
  for (const entry of await new ZipReader(new BlobReader(file)).getEntries())
    if (!entry.directory) files.set(entry.filename, await entry.getData(new Uint8ArrayWriter()));
  return files;
}

async function rezip(file: Blob, change: (files: Map<string, Uint8Array>) => unknown, folder = '') {
  const files = await unzip(file);
  change(files);
  const zip = new ZipWriter(new Uint8ArrayWriter());
  for (const [name, bytes] of [...files].reverse()) await zip.add(folder + name, new Uint8ArrayReader(bytes));
  return new Blob([await zip.close()]);
}

test('backup, wipe and restore gives identical conversations, files and revisions', async () => {
  const text = fc.string({ unit: 'grapheme' });
  const step = fc.record({
    id: fc.constantFrom('a', 'b', 'c'),
    kind: fc.constantFrom('message', 'message', 'choose', 'text', 'bytes', 'type', 'remove', 'organise'),
    pick: fc.nat(),
    text,
    bytes: fc.uint8Array(),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 8, maxLength: 25 }), async (steps) => {
      const app = await openApp();
      app.settings.projects.put({ id: 'p', name: 'Project' });
      for (const { id, kind, pick, text, bytes } of steps) {
        await withHandle(app.sessions.open(id), async ({ conversation, workspace }) => {
          conversation.begin();
          const event = conversation.tree.all()[pick % (conversation.tree.size + 1)];
          const file = workspace.files.value[pick % workspace.files.value.length];
          const path = `${pick % 3 ? '' : 'project/'}${pick % 2}.txt`;
          if (kind === 'message') conversation.append(event?.id ?? null, { kind: 'user', text });
          if (kind === 'choose') conversation.meta.update({ head: event?.id });
          if (kind === 'organise')
            conversation.meta.update({ title: text, pinned: pick % 2 > 0, project: 'p' });
          if (kind === 'text') await workspace.write(path, `${text}\r\n`, { author: 'agent' });
          if (kind === 'bytes')
            await workspace.write(`${pick % 2}.bin`, Uint8Array.of(255, ...bytes), { author: 'script' });
          if (kind === 'remove' && file) workspace.delete(file.id);
          if (kind === 'type' && file && !file.revision.binary)
            await withHandle(workspace.openCanvas(file.id), (canvas) => canvas.text.insert(0, text));
        });
      }
      const backup = await backUp(app);
      const wiped = await openApp();
      await restoreInto(wiped, backup);
      expect(await everythingIn(wiped)).toEqual(await everythingIn(app));
      expect(await wiped.store.db.list.toArray()).toEqual(await app.store.db.list.toArray());
      expect((await restoreInto(wiped, backup)).conversations).toMatchObject({ added: 0, updated: 0 });
    }),
    { seed: 1, numRuns: 8 },
  );
});

describe('backing up', () => {
  test('holds readable Markdown and what another tab has just written, and no key', async () => {
    const app = await openApp();
    await app.connections.save(
      { id: 'c', name: 'C', preset: 'custom', baseUrl: 'http://127.0.0.1:1', models: [] },
      'sk-secret',
    );
    await say(app, 'a', 'Plan: ../the trip');
    const other = await openApp(app.store.db.name);
    await app.store.saved();
    await say(other, 'a', 'سلام’');
    await other.store.saved();
    const files = [...(await unzip(await backUp(app)))].map(([name, bytes]) => [
      name,
      Buffer.from(bytes).toString(),
    ]);
    expect(Object.fromEntries(files)['conversations/Plan-the-trip-2.md']).toContain('سلام’');
    expect(files.join()).not.toContain('sk-secret');
  });

  test('has the events of features in its readable transcripts', async () => {
    const app = await openApp();
    await withHandle(app.sessions.open('a'), ({ conversation }) => {
      conversation.begin();
      conversation.append(null, { kind: 'task', change: { action: 'start', goal: 'Ship it', steps: [] } });
    });
    const [, transcript] = [...(await unzip(await backUp(app)))].find(([name]) => name.endsWith('.md'))!;
    expect(Buffer.from(transcript).toString()).toMatch(/## Task.*Ship it/s);
  });

  test('works while storage is full, and holds the work that could not be saved', async () => {
    const app = await openApp();
    const full = new DOMException('Full', 'QuotaExceededError');
    const spy = vi.spyOn(app.store.db.updates, 'add').mockImplementation(() => Dexie.Promise.reject(full));
    await say(app, 'a', 'While full', 'A file');
    const wiped = await openApp();
    await restoreInto(wiped, await backUp(app));
    spy.mockRestore();
    expect(await everythingIn(wiped)).toMatchObject([
      { title: 'While full', files: [{ content: btoa('A file') }] },
    ]);
  });

  test('names a damaged conversation and holds the rest', async () => {
    const app = await openApp();
    await say(app, 'a', 'Damaged');
    await say(app, 'b', 'Sound');
    await app.store.saved();
    await app.store.db.updates.add({ doc: 'conversation/a', data: Uint8Array.of(9, 9, 9) });
    const { blob, damaged } = await backupBlob(app);
    expect(damaged).toEqual(['Damaged']);
    const wiped = await openApp();
    await restoreInto(wiped, blob);
    expect(await titlesIn(wiped)).toEqual(['Sound']);
  });

  test('one conversation or project takes its children, and nothing else', async () => {
    const app = await openApp();
    app.settings.projects.put({ id: 'p', name: 'Project' });
    app.settings.preferences.update({ instructions: 'Private' });
    for (const id of ['parent', 'child', 'member']) await say(app, id, id);
    (await openSession(app, 'child')).conversation.meta.update({ parent: 'parent' });
    (await openSession(app, 'member')).conversation.meta.update({ project: 'p' });
    const [first, second] = [await openApp(), await openApp()];
    await restoreInto(first, await backUp(app, { scope: { conversations: ['parent'] } }));
    await restoreInto(second, await backUp(app, { scope: { project: 'p' } }));
    expect([await titlesIn(first), await titlesIn(second)]).toEqual([['child', 'parent'], ['member']]);
    expect([first, second].map(({ settings }) => settings.projects.value.length)).toEqual([0, 1]);
    expect(second.settings.preferences.value.instructions).toBeUndefined();
  });

  test('a passphrase hides everything, titles too', async () => {
    const app = await openApp();
    await say(app, 'a', 'Diagnosis', 'Results');
    const backup = await backUp(app, { key: await deriveBackupKey('caf\u00e9') });
    expect(await backup.text()).not.toMatch(/Diagnosis|Results/);
    const wiped = await openApp();
    await expect(restoreInto(wiped, backup, { passphrase: 'cafe' })).rejects.toThrow(WrongPassphrase);
    await restoreInto(wiped, backup, { passphrase: 'cafe\u0301' });
    expect(await everythingIn(wiped)).toEqual(await everythingIn(app));
  });

  test('is overdue once many conversations are in no backup, and sizes count files', async () => {
    const app = await openApp();
    await say(app, 'large', 'Large', crypto.getRandomValues(new Uint32Array(500)).join());
    await app.store.saved();
    expect(await isBackupOverdue(app.store)).toBe(false);
    for (let at = 0; at < 20; at++) await say(app, `c${at}`, 'Hello');
    await app.store.saved();
    expect(await isBackupOverdue(app.store)).toBe(true);
    await recordBackup(app.store, (await backupBlob(app)).seq);
    expect(await changedSinceBackup(app.store)).toEqual([]);
    expect(await largestConversations(app.store, 1)).toMatchObject([{ title: 'Large' }]);
  });
});

describe('restoring', () => {
  test('keeps newer work', async () => {
    const app = await openApp();
    await say(app, 'a', 'First', 'one');
    const backup = await backUp(app);
    await say(app, 'a', 'Second', 'two');
    await say(app, 'b', 'New');
    const before = await everythingIn(app);
    expect((await restoreInto(app, backup)).conversations.unchanged).toBe(1);
    expect(await everythingIn(app)).toEqual(before);
  });

  test('brings back what was deleted only when told to, and it can be written to again', async () => {
    const app = await openApp();
    app.settings.projects.put({ id: 'p', name: 'Project' });
    await say(app, 'a', 'With a file', 'one');
    await say(app, 'b', 'With none');
    const [before, backup] = [await everythingIn(app), await backUp(app)];
    const stale = await openSession(await openApp(app.store.db.name), 'a');
    await deleteConversations(app.store, ['a', 'b']);
    await deleteProject(app.store, app.settings, 'p', 'keep');

    expect((await restoreInto(app, backup)).deleted).toEqual(['With a file', 'With none', 'Project']);
    expect([await titlesIn(app), app.settings.projects.value, await app.store.db.blobs.count()]).toEqual([
      [],
      [],
      0,
    ]);

    await restoreInto(app, backup, { revive: true });
    stale.conversation.append(null, { kind: 'user', text: 'From before the deletion' });
    await stale.workspace.volume.store.saved();
    expect(await everythingIn(app)).toEqual(before);
    expect(await app.store.db.docs.get('workspace/p')).toMatchObject({ deleted: false, generation: 1 });
    await say(app, 'b', 'Again', 'two');
    await app.store.saved();
    expect((await everythingIn(await openApp(app.store.db.name)))[1]?.files).toHaveLength(1);
  });

  test('sets nothing running, and sends nothing anywhere new', async () => {
    const [app, here] = [await openApp(), await openApp()];
    const connection = { id: 'c', name: 'C', preset: 'custom', baseUrl: 'http://127.0.0.1:1', models: [] };
    await here.connections.save(connection, 'key');
    app.settings.connections.put({ ...connection, baseUrl: 'http://127.0.0.1:2' });
    app.settings.connections.put({ ...connection, id: 'd', baseUrl: 'http://127.0.0.1:3' });
    app.settings.preferences.update({
      helperModel: model,
      packageAddress: 'http://127.0.0.1:4',
      stepLimit: 7,
      instructions: 'Be brief.',
    });
    app.settings.profiles.put({ id: 'general', name: 'General', approval: 'never' });
    const device = here.store.deviceId;
    app.settings.automations.put({
      id: 'x',
      kind: 'prompt',
      text: 'Go',
      schedule: '* * * * *',
      missed: 'catch-up',
      device,
      since: 0,
    });
    const { conversation } = await openSession(app, 'a');
    conversation.meta.update({ createdAt: 1, approval: 'never' });
    conversation.inbox.put({ id: 'i', kind: 'resume', time: 1, device });
    conversation.streams.start({ id: 's', parent: null, time: 1, device, model });
    const backup = await backUp(app);

    const { notes } = await restoreInto(here, backup);
    const { settings } = here;
    expect(settings.connections.get('c')).toEqual(connection);
    expect(notes.join()).toMatch(/127\.0\.0\.1:3.*Personal instructions/);
    expect(settings.preferences.value).toMatchObject({ packageAddress: '', stepLimit: 7 });
    expect(settings.preferences.value.helperModel).toBeUndefined();
    expect(settings.profiles.get('general')?.approval).toBeUndefined();
    expect(settings.automations.value).toMatchObject([{ paused: 'user' }]);
    const { inbox, streams, meta } = (await openSession(here, 'a')).conversation;
    expect([inbox.value, streams.value, meta.value.approval]).toEqual([[], [], 'risky']);

    await restoreInto(app, backup);
    expect([conversation.inbox.value.length, conversation.streams.value.length]).toEqual([1, 1]);
  });

  const lastOf = (files: Map<string, unknown>, folder: string) =>
    [...files.keys()].findLast((name) => name.startsWith(folder))!;
  test.each<[string, (file: Blob) => Blob | Promise<Blob>]>([
    ['cut short', (file) => file.slice(0, file.size - 200)],
    [
      'newer version',
      (file) => rezip(file, (files) => files.set('easel-backup.json', encodeText('{"format":99}'))),
    ],
    ['is missing', (file) => rezip(file, (files) => files.delete(lastOf(files, 'contents')))],
    [
      'has been changed',
      (file) => rezip(file, (files) => files.set(lastOf(files, 'contents'), encodeText('x'))),
    ],
    [
      'cannot be read',
      (file) => rezip(file, (files) => files.set(lastOf(files, 'documents'), Uint8Array.of(9, 9))),
    ],
    ['is not JSON', (file) => rezip(file, (files) => files.set('index.json', encodeText('{')))],
    ['wrong value', (file) => rezip(file, (files) => files.set('index.json', encodeText('{"settings":7}')))],
  ])('a backup refused with “%s” changes nothing', async (message, spoil) => {
    const [app, wiped] = [await openApp(), await openApp()];
    await say(app, 'a', 'Hello', 'A file');
    const spoiled = await spoil(await backUp(app));
    expect(await restorableKindOf(spoiled)).toBe('backup');
    await expect(restoreInto(wiped, spoiled)).rejects.toThrow(message);
    expect([await wiped.store.db.docs.count(), await wiped.store.db.blobs.count()]).toEqual([0, 0]);
  });

  test('takes a backup that was unpacked and zipped again, and no other zip', async () => {
    const [app, wiped] = [await openApp(), await openApp()];
    await say(app, 'a', 'Hello', 'A file');
    await restoreInto(wiped, await rezip(await backUp(app), () => {}, 'My backup/'));
    expect(await everythingIn(wiped)).toEqual(await everythingIn(app));
    expect(await restorableKindOf(new Blob([await zipOf({ 'conversations.json': '[]' })]))).toBeUndefined();
    expect(await restorableKindOf(new Blob(['[]']))).toBeUndefined();
  });

  test('can be cancelled', async () => {
    const [app, wiped] = [await openApp(), await openApp()];
    await say(app, 'a', 'Hello');
    const plan = await planRestore(wiped.store, await BackupArchive.open(await backUp(app)));
    await expect(restore(wiped.store, plan, { signal: AbortSignal.abort() })).rejects.toThrow('aborted');
    expect(await titlesIn(wiped)).toEqual([]);
  });
});

test('a restored script is not taken for the user’s own, though it is edited or moved', async () => {
  const [theirs, mine] = await Promise.all([openApp(), openApp()]);
  const written = await openSession(theirs);
  written.conversation.begin();
  const id = await typeIn(written.workspace, 'job.py', 'import urllib');
  const backup = await backUp(theirs);
  await Promise.all([restoreInto(theirs, backup), restoreInto(mine, backup)]);
  const restored = await openSession(mine, written.id);
  const asks = async ({ workspace }: typeof written, path = 'job.py') =>
    (await noteAuthorship(await Snapshot.take(workspace), workspace.find(path)!)()) !== '';
  expect([await asks(written), await asks(restored)]).toEqual([false, true]);

  await restored.workspace.write('job.py', 'import urllib.request', { author: 'user' });
  restored.conversation.meta.update({ project: 'p' });
  await moveToProject(mine.sessions, restored, id);
  await vi.waitFor(() => expect(restored.workspace.find('project/job.py')).toBeDefined());
  expect(await asks(restored, 'project/job.py')).toBe(true);
});

test('a backup carries the documents, maps and fields that a later release added, and nothing local', async () => {
  const app = await openApp();
  const ids = ['memory/a', 'settings', 'conversation/c', 'local/a'];
  await say(app, 'c', 'Hello');
  for (const id of ids) {
    const hash = await app.store.blobs.put(id, `Content of ${id}`);
    await withHandle(app.store.open(id), ({ doc }) => doc.getMap('later').set('key', hash));
  }
  app.settings.projects.put({ id: 'p', name: 'Plans', later: true } as never);

  const other = await openApp();
  await restoreInto(other, await backUp(app));
  const contents = ids.map((id) =>
    withHandle(other.store.open(id), ({ doc }) => {
      const hash = doc.getMap<string>('later').get('key');
      return hash && other.store.blobs.text(hash);
    }),
  );
  expect(await Promise.all(contents)).toEqual([
    ...ids.slice(0, -1).map((id) => `Content of ${id}`),
    undefined,
  ]);
  expect(other.settings.projects.get('p')).toMatchObject({ later: true });
});
