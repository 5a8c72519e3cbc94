/** What the rest of the app must get right when two devices have worked apart. */
import { expect, test } from 'vitest';
import { backupBlob } from '$lib/backup/write';
import { withHandle } from '$lib/base/pool';
import { deleteConversations } from '$lib/store/conversations/delete';
import { prune } from '$lib/workspace/files/prune';
import { deleteProject } from '$lib/workspace/projects';
import type { Session } from '$lib/workspace/session';
import { openApp, openSession } from '../../../../tests/support/memory-app';
import { Device, pair, settle, write } from '../../../../tests/support/replicas';

async function storedPaths({ app }: Device, id: string) {
  const { workspace } = await openSession(await openApp(app.store.db.name), id);
  return workspace.files.value.map(({ path }) => path);
}

test('a conversation whose project was deleted elsewhere keeps what is written under project/', async () => {
  const { desk, phone } = await pair();
  await phone.in('c', ({ conversation }) => conversation.meta.update({ createdAt: 1, project: 'p' }));
  await deleteProject(desk.app.store, desk.app.settings, 'p', 'keep');
  await settle(desk, phone);
  await phone.in('c', write('project/a.md', 'new'));
  expect(await storedPaths(phone, 'c')).toEqual(['project/a.md']);
});

test('a child whose shared files were deleted elsewhere refuses writes, until it opens with its own', async () => {
  const { desk, phone } = await pair();
  await desk.in('c', write('a.md', 'old'));
  await settle(desk, phone);
  await phone.in('child', ({ conversation }) => conversation.meta.update({ createdAt: 1, workspace: 'c' }));
  await phone.in('child', async (session) => {
    await deleteConversations(desk.app.store, ['c']);
    await settle(desk, phone);
    await expect(write('b.md', 'new')(session)).rejects.toThrow('b.md was not saved');
  });
  await phone.in('child', write('b.md', 'new'));
  expect(await storedPaths(phone, 'child')).toEqual(['b.md']);
});

test('content that only an event names reaches the other device', async () => {
  const { desk, phone } = await pair();
  const hash = await desk.in('c', (session) => session.putBlob('A picture'));
  await desk.say('c', 'Look');
  await settle(desk, phone);
  expect(await phone.app.store.blobs.text(hash)).toBe('A picture');
});

test('a reply that a closed tab cut does not later hide what the other device added', async () => {
  const { desk, phone } = await pair();
  const { id: parent, time } = await desk.say('c', 'Question');
  await desk.in('c', ({ conversation: { streams } }) => {
    const model = { connection: 'c', model: 'm' };
    streams.start({ id: 's', parent, time, device: desk.app.store.deviceId, model });
    streams.write('s', { text: 'Half', reasoning: '' });
  });
  await settle(desk, phone);
  const added = await phone.say('c', 'Went on');
  await settle(phone, desk);
  await desk.in('c', async (session) => {
    await desk.app.runs.request(session, { kind: 'children' });
    expect(session.conversation.tree.get('s')).toMatchObject({ text: 'Half', end: 'cut' });
    expect(session.conversation.path.value.at(-1)).toEqual(added);
  });
});

test('typing on two devices reaches a revision, though one of them pruned meanwhile', async () => {
  const { desk, phone } = await pair();
  const { id } = (await desk.in('c', write('a.md', 'one'))).change;
  const type =
    (at: number, text: string) =>
    async ({ workspace }: Session) => {
      await withHandle(workspace.openCanvas(id), (canvas) => canvas.text.insert(at, text));
      await workspace.checkpoint();
    };
  await settle(desk, phone);
  await phone.in('c', type(3, '!'));
  for (const text of ['c', 'b', 'a']) await desk.in('c', type(0, text));
  await desk.in('c', ({ workspace }) => prune(workspace, id));
  await settle(desk, phone);
  await phone.in('c', async ({ workspace }) => {
    await workspace.checkpoint();
    expect(await phone.app.store.blobs.text(workspace.get(id)!.revision.hash)).toBe('abcone!');
  });
});

test('a backup names the files that it could not fetch', async () => {
  const { bucket, desk, phone } = await pair();
  await desk.say('c', 'Photos');
  await desk.in('c', write('photo.bin', new Uint8Array(300_000)));
  await settle(desk, phone);
  for (const name of bucket.names('files')) bucket.objects.delete(name);
  expect((await backupBlob(phone.app)).damaged).toEqual(['Some files of Photos']);
  phone.app.store.blobs.fetch = () => Promise.reject(new Error('Offline'));
  expect((await backupBlob(phone.app)).damaged).toEqual(['Some files of Photos']);
});
