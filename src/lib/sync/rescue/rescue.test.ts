/** One device deletes what a person has meanwhile written in on another. */
import { expect, test } from 'vitest';
import { withHandle } from '$lib/base/pool';
import { deleteConversations } from '$lib/store/conversations/delete';
import { deleteProject } from '$lib/workspace/projects';
import type { Session } from '$lib/workspace/session';
import { Device, noise, pair, settle, write } from '../../../../tests/support/replicas';
import { describeRescued, keepRescued } from './rescued-work';

const MODEL = { connection: 'c', model: 'm' };

const type = (path: string, text: string) => (session: Session) =>
  withHandle(session.workspace.openCanvas(session.workspace.find(path)!.id), (canvas) =>
    canvas.text.insert(0, text),
  );

async function summaries(device: Device) {
  return Promise.all((await device.rescued()).map((id) => describeRescued(device.app.sync.host, id)));
}

async function shared() {
  const devices = await pair();
  const { desk, phone } = devices;
  await desk.say('c', 'Old message');
  for (const path of ['plan.md', 'old.md']) await desk.in('c', write(path, `Old ${path}`));
  await settle(desk, phone);
  return { ...devices, remove: () => deleteConversations(desk.app.store, ['c']) };
}

test('only the new messages and files survive, on their device, until they are kept', async () => {
  const { desk, phone, remove } = await shared();
  const photo = noise(300_000);
  const { id } = await phone.say('c', 'New message');
  await phone.in('c', async (session) => {
    session.conversation.append(id, { kind: 'assistant', text: 'New reply', end: 'done', model: MODEL });
    await write('photo.bin', photo)(session);
    await type('plan.md', 'New. ')(session);
  });
  await remove();
  await settle(desk, phone);
  for (const device of [desk, phone]) expect(await device.listed()).toEqual([]);
  expect(await desk.rescued()).toEqual([]);
  expect(await desk.app.store.db.blobs.count()).toBe(0);
  expect(await summaries(phone)).toEqual([
    { title: 'Old message', texts: ['New message'], paths: ['photo.bin', 'plan.md'] },
  ]);

  const [waiting] = await phone.rescued();
  const keep = () => keepRescued(phone.app.sync.host, waiting);
  const [kept] = await Promise.all([keep(), keep()]);
  await settle(phone, desk);
  expect([await desk.listed(), await phone.rescued()]).toEqual([[kept], []]);
  await desk.in(kept, async ({ conversation, workspace }) => {
    expect(conversation.path.value).toMatchObject([{ text: 'New message' }, { text: 'New reply' }]);
    const [bytes, text] = ['photo.bin', 'plan.md'].map((path) => workspace.find(path)!);
    expect(Buffer.from(await workspace.read(bytes.id)).equals(photo)).toBe(true);
    expect(await workspace.readText(text.id)).toBe('New. Old plan.md');
    // An agent's code must not become the user's own.
    expect(text.revision.author).toBe('agent');
  });
});

test('work that had reached the bucket, but not the device that deleted, survives where it was written', async () => {
  const { desk, phone, join, remove } = await shared();
  const tablet = await join();
  await phone.say('c', 'Seen');
  await settle(phone, desk, tablet);
  await phone.say('c', 'Not seen');
  await settle(phone, tablet);
  await remove();
  await settle(desk, phone, tablet);
  expect(await summaries(phone)).toMatchObject([{ texts: ['Not seen'], paths: [] }]);
  expect(await tablet.rescued()).toEqual([]);
});

test('nothing survives of reading, opening a file, or what an agent did alone', async () => {
  const { desk, phone, remove } = await shared();
  await phone.in('c', async (session) => {
    session.conversation.meta.update({ readAt: 5, pinned: true });
    session.conversation.append(null, { kind: 'assistant', text: 'Alone', end: 'done', model: MODEL });
    await type('plan.md', '')(session);
    await write('report.md', 'By the agent')(session);
  });
  await remove();
  await settle(desk, phone);
  expect(await phone.rescued()).toEqual([]);
  expect(await phone.app.store.db.blobs.count()).toBe(0);
});

test('a repair under way does not make old work look new', async () => {
  const { desk, phone, remove } = await shared();
  await phone.say('c', 'Seen');
  await settle(phone, desk);
  await desk.replica.repair();
  await remove();
  await settle(desk, phone);
  expect(await phone.rescued()).toEqual([]);
});

test('a queued message survives, and so does one that is saved while the deletion is followed', async () => {
  const { desk, phone, remove } = await shared();
  await phone.in('c', ({ conversation }) =>
    conversation.inbox.put({ id: 'q', time: 1, device: 'd', kind: 'message', message: { text: 'Queued' } }),
  );
  await remove();
  await desk.round();
  const { store } = phone.app;
  const writeDirectly = store.writeDirectly.bind(store);
  store.writeDirectly = async (ids, job) => {
    store.writeDirectly = writeDirectly;
    await phone.say('c', 'Just in time');
    return writeDirectly(ids, job);
  };
  await phone.round();
  expect(await summaries(phone)).toMatchObject([{ texts: ['Queued', 'Just in time'] }]);
});

test('what the user wrote in a deleted project’s files survives', async () => {
  const { desk, phone } = await pair();
  desk.app.settings.projects.put({ id: 'p', name: 'Garden' });
  await desk.in('c', ({ conversation }) => conversation.meta.update({ createdAt: 1, project: 'p' }));
  await settle(desk, phone);
  await phone.in('c', ({ workspace }) => workspace.write('project/beds.md', 'Mine', { author: 'user' }));
  await deleteProject(desk.app.store, desk.app.settings, 'p', 'keep');
  await settle(desk, phone);
  expect(await summaries(phone)).toMatchObject([{ paths: ['beds.md'] }]);
});

test('a reply that was still arriving survives as far as it had come', async () => {
  const { desk, phone, remove } = await shared();
  const { id: parent, time } = await phone.say('c', 'New message');
  await phone.in('c', ({ conversation: { streams } }) => {
    streams.start({ id: 's', parent, time: time + 1, device: phone.app.store.deviceId, model: MODEL });
    streams.write('s', { text: 'Half', reasoning: '' });
  });
  await remove();
  await settle(desk, phone);
  const kept = await keepRescued(phone.app.sync.host, (await phone.rescued())[0]);
  expect(await phone.in(kept, ({ conversation }) => conversation.path.value)).toMatchObject([
    { text: 'New message' },
    { text: 'Half', end: 'cut' },
  ]);
});
