import { expect, test } from 'vitest';
import { withHandle } from '$lib/base/pool';
import { deleteConversations } from '$lib/store/conversations/delete';
import { commentMap } from '$lib/store/documents/comments';
import { keepRescued } from '$lib/sync/rescue/rescued-work';
import { deletedFiles, eraseDeleted } from '$lib/workspace/files/deleted-files';
import { prune } from '$lib/workspace/files/prune';
import { moveToProject } from '$lib/workspace/projects';
import type { Session } from '$lib/workspace/session';
import { openApp, openSession } from '../../../../tests/support/memory-app';
import { fileOf, pair, settle, write } from '../../../../tests/support/replicas';
import { Comments } from './comments';
import { addThread, threadsIn } from './threads';

const TEXT = 'The sea falls.\n\nThe sea rises.\n';

async function begin(session: Session) {
  await write('a.md', TEXT)(session);
  await addThread(session.workspace, fileOf(session).id, { from: 20, to: 23 }, { text: 'Which?' });
}

async function listed(session: Session) {
  const { id } = fileOf(session);
  const text = await session.workspace.readText(id);
  return (await threadsIn(session.workspace, id, text)).map(({ from, resolved, messages }) => ({
    at: from === undefined ? undefined : text.slice(from).split('\n')[0],
    resolved,
    said: messages.map((each) => each.text).sort(),
  }));
}

const withThread = (job) => (session: Session) => {
  const comments = Comments.of(session.workspace, fileOf(session).id);
  job(comments, comments.threads.value[0]);
};
const reply = (text: string) => withThread((comments, thread) => comments.reply(thread, { text }));
const type = (text: string) => (session: Session) =>
  withHandle(session.workspace.openCanvas(fileOf(session).id), (canvas) => canvas.text.insert(0, text));
const OPEN = { at: 'sea rises.', resolved: false, said: ['Which?'] };

test.each([
  ['replies too', reply('Desk'), { ...OPEN, said: ['Desk', 'Phone', 'Which?'] }],
  [
    'resolves it',
    withThread((comments, thread) => comments.setResolved(thread, true)),
    { ...OPEN, said: ['Phone', 'Which?'] },
  ],
  [
    'deletes it',
    withThread((comments, thread) => comments.delete(thread)),
    { ...OPEN, at: undefined, said: ['Phone'] },
  ],
])('a reply survives when another device %s meanwhile, and both type', async (_, change, expected) => {
  const { desk, phone } = await pair();
  await desk.in('c', begin);
  await settle(desk, phone);
  await desk.in('c', type('The sea is calm.\n\n'));
  await desk.in('c', change);
  await phone.in('c', type('The sea is wild.\n\n'));
  await phone.in('c', reply('Phone'));
  await settle(desk, phone);
  for (const device of [desk, phone]) expect(await device.in('c', listed)).toEqual([expected]);
});

test('a thread stays through a rename, pruning, a new canvas, deletion and a move, and is erased with its file', async () => {
  const app = await openApp();
  const session = await openSession(app);
  const { workspace } = session;
  session.conversation.meta.update({ project: 'p' });
  await begin(session);
  const { id } = fileOf(session);
  const steps = [
    () => workspace.rename(id, 'b.md'),
    () => write('b.md', `Tides\n\n${TEXT}`)(session).then(() => prune(workspace, id)),
    () => write('b.md', new Uint8Array([255, 0]))(session).then(() => write('b.md', TEXT)(session)),
    () => [workspace.delete(id), workspace.undelete(id)],
    () => moveToProject(app.sessions, session, id),
  ];
  for (const step of steps) {
    await step();
    expect(await listed(session), String(step)).toEqual([OPEN]);
  }
  expect(fileOf(session).path).toBe('project/b.md');
  await eraseDeleted(workspace, deletedFiles(workspace));
  expect(commentMap(workspace.volume.table.doc).size).toBe(0);
  expect(await listed(session)).toEqual([OPEN]);
});

test.each([
  ['replied', reply('Phone'), ['Phone', 'Which?']],
  ['typed', type('Tides\n\n'), ['Which?']],
  ['only read the comments', listed, undefined],
])('when a conversation is deleted elsewhere, and this device has %s', async (_, work, said) => {
  const { desk, phone } = await pair();
  await desk.say('c', 'Hello');
  await desk.in('c', begin);
  await desk.in('c', write('a.md', `Moon\n\n${TEXT}`));
  await settle(desk, phone);
  await phone.in<unknown>('c', work);
  await deleteConversations(desk.app.store, ['c']);
  await settle(desk, phone);
  const rescued = await phone.rescued();
  expect(rescued).toHaveLength(said ? 1 : 0);
  for (const id of rescued)
    expect(await phone.in(await keepRescued(phone.app.sync.host, id), listed)).toEqual([{ ...OPEN, said }]);
});

test('a pruning also deletes the quote that another device made meanwhile of the removed text', async () => {
  const { desk, phone } = await pair();
  await desk.in('c', write('a.md', `Private words.\n\n${TEXT}`));
  await settle(desk, phone);
  await phone.in('c', async (session) => {
    await addThread(session.workspace, fileOf(session).id, { from: 0, to: 13 }, { text: 'Gone' });
    await addThread(session.workspace, fileOf(session).id, { from: 24, to: 29 }, { text: 'Stays' });
  });
  await desk.in('c', write('a.md', TEXT));
  await desk.in('c', (session) => prune(session.workspace, fileOf(session).id));
  await settle(desk, phone);
  const quotes = (session: Session) =>
    Comments.of(session.workspace, fileOf(session).id).threads.value.map(({ quote }) => quote);
  for (const device of [desk, phone]) expect((await device.in('c', quotes)).sort()).toEqual(['', 'falls']);
});
