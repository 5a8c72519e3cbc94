import { expect, test, vi } from 'vitest';
import { childDifferences, setBase, currentVersions } from '$lib/features/children/copies/changes';
import { checkpointTime, filesWrittenSince } from '$lib/workspace/files/written-since';
import { syncFiles } from '$lib/workspace/folder/sync-files';
import { startChat } from '../../../../tests/support/memory-app';
import { call, lastText } from '../../../../tests/support/servers/model-server';

/** A chat whose next turn runs code that has a long result. */
async function withLongResult() {
  const chat = await startChat();
  const end = { cause: 'exit', exitCode: 0, message: `${'word '.repeat(10_000)}the end`, ms: 0 } as const;
  vi.spyOn(chat.app.scripts, 'runForAgent').mockResolvedValue({ end, output: { chunks: [] } });
  chat.server.reply(call('run_code', { language: 'bash', code: 'true' }), 'Done');
  return { ...chat, workspace: chat.session.workspace };
}

test('a long result is saved beside a file named results', async () => {
  const { server, session, workspace, say } = await withLongResult();
  await workspace.write('results', 'mine', { author: 'user' });
  await say('Go');
  expect(session.conversation.path.value.at(-1)).toMatchObject({ text: 'Done' });
  expect(JSON.stringify(server.requests[1].messages)).toContain(
    'The whole result is in results-2/run_code.txt',
  );
  expect(await workspace.readText(workspace.find('results-2/run_code.txt')!.id)).toContain('the end');
});

test('a long result that cannot be saved is still logged', async () => {
  const { server, workspace, say } = await withLongResult();
  vi.spyOn(workspace.volume, 'snapshot').mockRejectedValue(new Error('No room.'));
  await say('Go');
  expect(lastText(server.requests[1])).toContain('The rest could not be saved. No room.');
});

test('its file is in no linked folder, artifact or patch until it is moved', async () => {
  const { session, workspace, say } = await withLongResult();
  session.conversation.meta.update({ files: { workspace: 'isolated' } });
  await setBase(session, currentVersions(workspace));
  const mark = await checkpointTime(workspace);
  await say('Go');

  async function places() {
    const onDisk: string[] = [];
    const touch = (name: string) => (
      onDisk.push(name),
      Promise.reject(new DOMException('', 'NotFoundError'))
    );
    const folder = { getDirectoryHandle: touch, getFileHandle: touch };
    await syncFiles(workspace, { folder, agreed: new Map(), declined: new Set() });
    return [onDisk, filesWrittenSince(workspace, mark), await childDifferences(session)].map(
      ({ length }) => length > 0,
    );
  }
  expect(await places()).toEqual([false, false, false]);
  workspace.rename(workspace.find('results/run_code.txt')!.id, 'log.txt');
  expect(await places()).toEqual([true, true, true]);
});
