import { expect, test } from 'vitest';
import { branch } from '$lib/agent/branch';
import { withHandle } from '$lib/base/pool';
import { deletedFiles } from '$lib/workspace/files/deleted-files';
import { prune } from '$lib/workspace/files/prune';
import { startWithFiles } from '../../../../tests/support/file-tools';
import { openApp, openSession, startChat } from '../../../../tests/support/memory-app';
import { readableZip } from '../../../../tests/support/readable';
import { docx } from '../../../../tests/support/samples/documents';
import { call } from '../../../../tests/support/servers/model-server';
import { everythingIn, restoreInto } from '../../../../tests/support/stored-data';
import type { BackupScope } from '../scope';
import { backupBlob } from '../write';

const FILLER = 'A line that makes later revisions patches.\n'.repeat(20);
const GONE = /gone[-_]\w+/g;

/** Files that were written, typed, attached and read, and then deleted. Each name and text starts with "gone". */
async function chatWithDeletedFiles() {
  const { app, server, session, say } = await startChat();
  const { workspace, conversation } = session;
  app.settings.projects.put({ id: 'p', name: 'Project' });
  conversation.meta.update({ project: 'p', approval: 'never' });
  server.reply(
    call('write_file', { path: 'gone_written.md', content: `${FILLER}gone-first` }),
    call('write_file', { path: 'project/gone_shared.md', content: 'gone-project' }),
    call('write_file', { path: 'kept.md', content: 'Kept text' }),
    'Written',
  );
  await say('Write');
  await workspace.write('gone_written.md', `${FILLER}gone-patch`, { author: 'user' });
  await session.newCanvas('gone_canvas.md', 'gone-start');
  await withHandle(workspace.openCanvas(session.canvas!.id), ({ text }) => text.insert(0, 'gone-typed '));
  const { id, path } = (await workspace.write('gone_upload.txt', 'gone-attached', { author: 'user' })).change;
  server.reply(
    call('read_file', { path: 'gone_written.md' }),
    call('search_files', { query: 'one-' }),
    'Read',
    'Noted',
  );
  const attachments = [{ file: id, path, size: 13, text: 'gone-attached' }];
  await app.runs.request(session, { kind: 'message', message: { text: 'Look', attachments } });
  await prune(workspace, session.canvas!.id);
  const pruned = (await workspace.write('gone_pruned.md', 'gone-pruned', { author: 'user' })).change.id;
  await withHandle(workspace.openCanvas(pruned), () => prune(workspace, pruned));
  for (const file of workspace.files.value) if (file.path.includes('gone')) workspace.delete(file.id);
  await say('I have tidied up');
  const exported = async (scope: BackupScope = { conversations: [session.id] }) =>
    (await backupBlob(app, { scope })).blob;
  return { app, session, exported };
}

test('an export of a conversation, a branch or a project holds no deleted file, and a full backup does', async () => {
  const { app, session, exported } = await chatWithDeletedFiles();
  const branched = await branch(app, session, session.conversation.path.value.at(-1)!.id);
  for (const scope of [undefined, { conversations: [branched] }, { project: 'p' }]) {
    const readable = await readableZip(await exported(scope));
    expect([...new Set(readable.match(GONE))]).toEqual([]);
    expect(readable).toContain('Kept text');
  }
  expect(new Set((await readableZip(await exported('all'))).match(GONE)).size).toBe(12);
});

test('an export holds neither name of a document that the agent read, moved and deleted, nor its text', async () => {
  const { app, session, use } = await startWithFiles({ 'gone_old.docx': await docx('gone-needle') });
  await use('search_files', { query: 'needle' });
  await use('read_file', { path: 'gone_old.docx' });
  await use('move_file', { path: 'gone_old.docx', new_path: 'gone_new.docx' });
  expect((await use('delete_file', { path: 'gone_new.docx' })).title).toBe('Deleted gone_new.docx');
  const { blob } = await backupBlob(app, { scope: { conversations: [session.id] } });
  expect((await readableZip(blob)).match(GONE)).toBeNull();
});

test('a file that is there keeps its name, though a deleted one in another folder had it too', async () => {
  const { app, server, session, say } = await startChat();
  const { workspace } = session;
  workspace.delete((await workspace.write('main.py', 'Old', { author: 'user' })).change.id);
  await workspace.write('src/main.py', 'Needle', { author: 'user' });
  server.reply(call('search_files', { query: 'Needle' }), 'Found');
  await say('Look');
  const other = await openApp();
  await restoreInto(other, (await backupBlob(app, { scope: { conversations: [session.id] } })).blob);
  const { conversation } = await openSession(other, session.id);
  expect(conversation.tree.ofKind('tool-result')[0]?.output).toMatch(/src\/main\.py.*Needle/);
});

test('restoring it over the original changes nothing, and work on it elsewhere merges back', async () => {
  const { app, session, exported } = await chatWithDeletedFiles();
  const file = await exported({ project: 'p' });
  const before = await everythingIn(app);
  expect((await restoreInto(app, file)).conversations.unchanged).toBe(1);
  expect(await everythingIn(app)).toEqual(before);

  const other = await openApp();
  await restoreInto(other, file);
  const { conversation, workspace } = await openSession(other, session.id);
  expect([workspace.files.value.map(({ path }) => path), deletedFiles(workspace)]).toEqual([['kept.md'], []]);
  conversation.append(conversation.path.value.at(-1)!.id, { kind: 'user', text: 'From elsewhere' });
  await workspace.write('kept.md', 'Kept text, edited', { author: 'user' });
  await restoreInto(app, (await backupBlob(other)).blob);

  expect(session.conversation.tree.all().slice(0, -1)).toEqual(before[0]!.events);
  expect(session.conversation.path.value.at(-1)).toMatchObject({ text: 'From elsewhere' });
  const textOf = (path: string) => session.workspace.readText(session.workspace.find(path)!.id);
  expect(await textOf('kept.md')).toBe('Kept text, edited');
  expect(deletedFiles(session.workspace)).toHaveLength(5);
  for (const { id } of deletedFiles(session.workspace)) session.workspace.undelete(id);
  expect(await textOf('gone_canvas.md')).toBe('gone-typed gone-start');
});
