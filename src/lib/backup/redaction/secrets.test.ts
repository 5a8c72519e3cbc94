import { readFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import type { App } from '$lib/app';
import { fromBase64 } from '$lib/base/bytes';
import { sha256 } from '$lib/base/ids';
import { withHandle } from '$lib/base/pool';
import { readBase, copyWorkspace, setBase, currentVersions } from '$lib/features/children/copies/changes';
import { documentFrom } from '$lib/store/read-document';
import { prune } from '$lib/workspace/files/prune';
import type { Session } from '$lib/workspace/session';
import { openApp, openSession } from '../../../../tests/support/memory-app';
import { readableUnsavedWork, readableZip } from '../../../../tests/support/readable';
import { Device, pair, settle } from '../../../../tests/support/replicas';
import { backupOf, everythingIn, restoreInto } from '../../../../tests/support/stored-data';
import { planUnsavedWork } from '../unsaved-work/plan';
import { restoreUnsavedWork } from '../unsaved-work/restore';
import { writeUnsavedWork } from '../unsaved-work/write';
import { backupBlob } from '../write';
import { copyOf, mapsOf, mergeCopy } from './document-copy';
import { rawUpdates } from './raw-updates';

const KEY = 'sk-Qx7Lm2Vb9Tz4Kd8Rw1Yh6Nc3';
const BLANK = '(key removed)'.padEnd(KEY.length, '*');
const ADDRESS = 'http://127.0.0.1:9/mcp?token=Jw4Hs8Pe2Ua6';
const FILLER = 'A line that makes later revisions patches.\n'.repeat(20);
const connection = {
  id: 'c',
  name: 'Hosted',
  preset: 'custom',
  baseUrl: 'http://127.0.0.1:9/v1',
  models: [],
};

const textOf = ({ workspace }: Session, path: string) => workspace.readText(workspace.find(path)!.id);
const said = ({ conversation }: Session) =>
  conversation.path.value.flatMap((event) => (event.kind === 'user' ? event.text : []));

function say({ conversation }: Session, text: string) {
  conversation.begin();
  return conversation.append(conversation.path.value.at(-1)?.id ?? null, { kind: 'user', text });
}

/** Key by key, with a revision after every fifth, and none of the last. */
function type({ workspace }: Session, path: string, text: string) {
  return withHandle(workspace.openCanvas(workspace.find(path)!.id), async (canvas) => {
    for (const [at, character] of [...text].entries()) {
      if (at % 5 === 0) await workspace.checkpoint();
      canvas.text.insert(canvas.text.length, character);
    }
  });
}

async function quoteEverywhere(app: App) {
  const { settings } = app;
  await app.connections.save(connection, KEY);
  settings.plugins.put({ kind: 'server', id: 's', name: 'Notes', url: ADDRESS, auth: 'none', tools: [] });
  settings.projects.put({ id: 'p', name: 'Project', instructions: `Use ${KEY}` });
  settings.preferences.update({ instructions: `Mine is ${KEY}` });
  const session = await openSession(app, 'chat');
  const { conversation, workspace } = session;
  conversation.meta.update({ project: 'p', instructions: `Sign with ${KEY}`, tags: [KEY] });
  const first = say(session, `Please remember that my key for this is ${KEY}`);
  await vi.waitFor(() => expect(workspace.volumes).toHaveLength(2));
  const write = async (path: string, text: string) =>
    (await workspace.write(path, text, { author: 'agent' })).change;
  const changes = [await write('env.txt', FILLER + KEY), await write('project/env.txt', KEY)];
  changes.push(await write('env.txt', `${FILLER}${KEY}\nMore`), await write('plain.txt', FILLER));
  const output = `${ADDRESS} is not a server`;
  conversation.append(first.id, {
    kind: 'tool-result',
    callId: 'a',
    tool: 'run',
    title: 'Ran',
    output,
    changes,
  });
  await write('typed.txt', FILLER);
  await type(session, 'typed.txt', `${KEY} typed`);
  await type(session, 'plain.txt', 'Nothing secret');
  return session;
}

test('a backup holds no key that is quoted, nor one in an address', async () => {
  const app = await openApp();
  await quoteEverywhere(app);
  const readable = await readableZip(await backupOf(app));
  expect(readable).toContain('Nothing secret');
  expect([KEY.slice(0, 15), 'Jw4Hs8Pe2Ua6'].filter((secret) => readable.includes(secret))).toEqual([]);
});

test('a key that is only the name of a server, a model or a user blanks out nothing', async () => {
  const [app, fresh] = [await openApp(), await openApp()];
  const named = { ...connection, baseUrl: 'http://homeserver.test/v1', models: [{ id: 'qwen2.5-coder' }] };
  await app.connections.save(named, 'homeserver');
  await app.connections.save({ ...connection, id: 'd' }, 'qwen2.5-coder');
  await app.connections.save({ ...connection, id: 'e' }, 'lm-studio');
  await app.store.db.device.put({ access: { accessKeyId: 'family-photos' } }, 'bucket');
  say(await openSession(app, 'chat'), 'Sort family-photos with lm-studio');
  await restoreInto(fresh, await backupOf(app));
  expect(fresh.settings.connections.get('c')).toEqual(named);
  expect(said(await openSession(fresh, 'chat'))).toEqual(['Sort family-photos with lm-studio']);
});

describe('a backup that had keys blanked out', () => {
  test('restores whole, and says what the user has to do', async () => {
    const [app, fresh] = [await openApp(), await openApp()];
    const original = await quoteEverywhere(app);
    const child = await openSession(app, 'child');
    say(child, 'Copy');
    child.conversation.meta.update({ parent: 'chat', files: { workspace: 'isolated' } });
    await copyWorkspace(original.workspace, child);
    await child.workspace.write('new.txt', 'Applied', { author: 'agent' });
    await setBase(child, currentVersions(child.workspace));
    await type(original, 'typed.txt', '!');
    const backup = await backupOf(app);
    const { notes } = await restoreInto(fresh, backup);
    expect(notes).toContain(
      'The address of Notes held a secret, which no backup has. Enter the whole address under Settings › Plugins.',
    );
    expect(fresh.settings.preferences.value.instructions).toBe('Mine is (key removed)');
    expect(notes).toContain('A key was removed from env.txt.');
    expect(notes).toContain('New server: 127.0.0.1:9. If a server needs a key, enter it in Settings.');

    const session = await openSession(fresh, 'chat');
    const { workspace, conversation } = session;
    expect(said(session)).toEqual(['Please remember that my key for this is (key removed)']);
    expect(await textOf(session, 'env.txt')).toBe(`${FILLER}${BLANK}\nMore`);
    expect(await textOf(session, 'project/env.txt')).toBe(BLANK);
    expect(await textOf(session, 'typed.txt')).toBe(`${FILLER}${BLANK} typed!`);
    expect(await textOf(session, 'plain.txt')).toBe(`${FILLER}Nothing secret`);
    const typed = workspace.revisions(workspace.find('typed.txt')!.id);
    expect(typed.filter(({ patch }) => patch).length).toBeGreaterThan(5);
    for (const { hash } of workspace.files.value.flatMap(({ id }) => workspace.revisions(id)))
      expect(await sha256(await fresh.store.blobs.get(hash))).toBe(hash);
    const restoredChild = await openSession(fresh, 'child');
    expect(await readBase(restoredChild)).toEqual(currentVersions(restoredChild.workspace));
    const [earlier] = restoredChild.conversation.meta.value.files!.earlierBases!;
    expect(JSON.parse(await fresh.store.blobs.text(earlier!))).toEqual(
      currentVersions(restoredChild.workspace).filter(({ path }) => path !== 'new.txt'),
    );

    const before = await everythingIn(fresh);
    expect((await restoreInto(fresh, backup)).conversations.unchanged).toBe(2);
    expect(await everythingIn(fresh)).toEqual(before);
    const { changes } = conversation.tree.ofKind('tool-result')[0]!;
    expect(await workspace.undo(changes!.slice(2, 3))).toEqual([]);
    expect(await textOf(session, 'env.txt')).toBe(FILLER + BLANK);
  });

  test('restores as format 2 first wrote it', async () => {
    const app = await openApp();
    const fixture = new URL('../../../../tests/fixtures/format-2-redacted/export.zip', import.meta.url);
    await restoreInto(app, new Blob([readFileSync(fixture)]));
    const session = await openSession(app, 'chat');
    expect(said(session)).toEqual(['My key is (key removed)']);
    expect(await textOf(session, 'env.txt')).toBe(`KEY=${BLANK}\nDEBUG=1\n`);
  });

  test('replaces what an earlier copy brought, as format 2 first recorded that', () => {
    const fixture = new URL('../../../../tests/fixtures/format-2-copies/documents.json', import.meta.url);
    const { restored, original } = JSON.parse(readFileSync(fixture, 'utf8')) as Record<string, string>;
    const [here, there] = [restored!, original!].map((update) => documentFrom([fromBase64(update)])!);
    there!.getMap('meta').set('title', 'New');
    mergeCopy(here!, mapsOf(there!), copyOf(there!, {}).source);
    expect(here!.getMap('meta').get('title')).toBe('New');
  });

  test('changes nothing on the device that made it', async () => {
    const app = await openApp();
    const session = await quoteEverywhere(app);
    const backup = await backupOf(app);
    say(session, 'Later');
    const before = await everythingIn(app);
    expect(await restoreInto(app, backup)).toMatchObject({ conversations: { unchanged: 1 }, notes: [] });
    expect(await everythingIn(app)).toEqual(before);
  });

  test('restores a canvas that was pruned, and pruning there still works', async () => {
    const [app, fresh] = [await openApp(), await openApp()];
    const original = await quoteEverywhere(app);
    for (const path of ['typed.txt', 'plain.txt'])
      await prune(original.workspace, original.workspace.find(path)!.id);
    await type(original, 'typed.txt', ' again and again');
    const { blob, damaged } = await backupBlob(app);
    expect(damaged).toEqual([]);
    await restoreInto(fresh, blob);
    const session = await openSession(fresh, 'chat');
    await prune(session.workspace, session.workspace.find('typed.txt')!.id);
    expect(await textOf(session, 'typed.txt')).toBe(`${FILLER}${BLANK} typed again and again`);
    expect(await textOf(session, 'plain.txt')).toBe(`${FILLER}Nothing secret`);
  });

  test('brings an older copy of the conversation up to date', async () => {
    const [app, other] = [await openApp(), await openApp()];
    const session = await openSession(app, 'chat');
    say(session, 'Hello');
    session.conversation.meta.update({ title: 'Old' });
    await restoreInto(other, await backupOf(app));
    await app.connections.save(connection, KEY);
    say(session, KEY);
    session.conversation.meta.update({ title: 'New' });
    await restoreInto(other, await backupOf(app));
    const copy = await openSession(other, 'chat');
    expect([copy.conversation.title, ...said(copy)]).toEqual(['New', 'Hello', '(key removed)']);
  });

  test('brings an earlier such backup up to date, in either order, and keeps what was changed since', async () => {
    const app = await openApp();
    const { conversation, workspace } = await quoteEverywhere(app);
    conversation.meta.update({ title: 'Old', profile: 'old' });
    const earlier = await backupOf(app);
    conversation.meta.update({ title: 'New', profile: 'new', instructions: `Now sign with ${KEY}` });
    for (const path of ['env.txt', 'plain.txt']) workspace.rename(workspace.find(path)!.id, `new-${path}`);
    const later = await backupOf(app);

    for (const [first, second] of [
      [earlier, later],
      [later, earlier],
    ] as const) {
      const fresh = await openApp();
      await restoreInto(fresh, first);
      const session = await openSession(fresh, 'chat');
      session.conversation.meta.update({ profile: 'mine' });
      await fresh.store.saved();
      await restoreInto(fresh, second);
      expect(session.conversation.meta.value).toMatchObject({
        title: 'New',
        profile: 'mine',
        instructions: 'Now sign with (key removed)',
      });
      const paths = session.workspace.files.value.map(({ path }) => path);
      expect(paths.sort()).toEqual(['new-env.txt', 'new-plain.txt', 'project/env.txt', 'typed.txt']);
    }
  });

  test('does not replace a real setting on a paired device by being edited', async () => {
    const { desk, phone } = await pair();
    await settle(desk, phone);
    await quoteEverywhere(desk.app);
    await restoreInto(phone.app, await backupOf(desk.app));
    const { plugins, projects } = phone.app.settings;
    for (const name of ['Renamed once', 'Renamed']) {
      plugins.put({ ...plugins.get('s')!, name });
      projects.put({ ...projects.get('p')!, name });
    }
    await settle(phone, desk);
    for (const { settings } of [desk.app, phone.app]) {
      expect(settings.plugins.get('s')).toMatchObject({ name: 'Renamed', url: ADDRESS });
      expect(settings.projects.get('p')).toMatchObject({ name: 'Renamed', instructions: `Use ${KEY}` });
    }
  });

  test('gives way to the real text on a paired device that had yet to get it', async () => {
    const { desk, phone, join } = await pair();
    await settle(desk, phone);
    await (await quoteEverywhere(desk.app)).workspace.checkpoint();
    await restoreInto(phone.app, await backupOf(desk.app));
    await phone.in('chat', async (session) => {
      say(session, 'From the phone');
      await type(session, 'typed.txt', ' there');
      await session.workspace.checkpoint();
    });
    const devices: Device[] = [phone, desk, await join()];
    await settle(...devices);

    for (const { app } of devices) {
      const session = await openSession(app, 'chat');
      expect(said(session)).toEqual([`Please remember that my key for this is ${KEY}`, 'From the phone']);
      expect(await textOf(session, 'typed.txt')).toBe(`${FILLER}${KEY} typed`);
      expect(await textOf(session, 'typed-2.txt')).toBe(`${FILLER}${BLANK} typed there`);
      expect(session.conversation.meta.value.instructions).toBe(`Sign with ${KEY}`);
      expect(app.settings.plugins.get('s')).toMatchObject({ url: ADDRESS });
      expect(app.settings.projects.get('p')?.instructions).toBe(`Use ${KEY}`);
      expect(app.settings.preferences.value.instructions).toBe(`Mine is ${KEY}`);
      expect(await everythingIn(app)).toEqual(await everythingIn(desk.app));
    }
  });
});

test('unsaved work leaves without the key, and comes back beside the real text', async () => {
  const lost = await openApp();
  const session = await quoteEverywhere(lost);
  await session.workspace.checkpoint();
  await lost.store.saved();
  vi.spyOn(lost.store.db, 'write').mockRejectedValue(new DOMException('Full', 'QuotaExceededError'));
  say(session, `Again ${KEY}`);
  await type(session, 'typed.txt', ' and unsaved');
  lost.drafts.set('chat', { text: `Unsent ${KEY}`, files: [] });
  await lost.store.flush();
  const file = await writeUnsavedWork(lost.store);
  expect(await readableUnsavedWork(file)).not.toContain(KEY.slice(0, 15));

  const app = await openApp(lost.store.db.name);
  await restoreUnsavedWork(app, await planUnsavedWork(app.store, file));
  const restored = await openSession(app, 'chat');
  expect(said(restored)).toEqual([`Please remember that my key for this is ${KEY}`, 'Again (key removed)']);
  expect(await textOf(restored, 'typed.txt')).toBe(`${FILLER}${KEY} typed`);
  expect(await textOf(restored, 'restored.txt')).toBe(`${FILLER}${BLANK} typed and unsaved`);
});

test('the raw log of a conversation holds no key, even one that was streamed in pieces', async () => {
  const app = await openApp();
  const { conversation } = await quoteEverywhere(app);
  const model = { connection: 'c', model: 'm' };
  conversation.streams.start({ id: 'reply', parent: null, time: 1, device: 'd', model });
  for (const end of [9, 18, 27]) {
    conversation.streams.write('reply', { text: KEY.slice(0, end), reasoning: '' });
    await app.store.saved();
  }
  const raw = Buffer.concat(await rawUpdates(app.store, 'conversation/chat')).toString();
  expect(raw).toContain('Please remember');
  expect(raw).not.toContain(KEY.slice(9, 18));
});
