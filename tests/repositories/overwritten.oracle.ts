/** A repository's file that was written over before it was downloaded, and is then restored, deleted or moved. */
import { beforeEach, expect, test, vi } from 'vitest';
import { encodeText } from '$lib/base/text';
import { changesIn } from '$lib/domain/conversation/folds';
import { resultsOf, transcriptOf, type ReplyItem } from '$lib/domain/conversation/transcript';
import type { FileChange } from '$lib/domain/files';
import { changesOfReply } from '$lib/features/changes/scopes';
import { changesOf, kindOfChange } from '$lib/workspace/checkout/changes';
import { deliveredFiles } from '$lib/workspace/delivered-files';
import { giveCheckout } from '../support/checkout';
import { startChat } from '../support/memory-app';
import { call } from '../support/servers/model-server';
import { runOn } from './run-on';

const download = vi.hoisted(() => vi.fn());
vi.mock('$lib/workspace/checkout/host-access', () => ({ hostFor: async () => ({ read: download }) }));

const REMOTE = { host: 'gitea', address: 'http://127.0.0.1:9/api/v1', repository: 'o/r' } as const;
const ORIGINAL = encodeText('rows\n');
beforeEach(() => void download.mockReset().mockResolvedValue(ORIGINAL));

const named = (change: { path: string; before?: unknown; after?: unknown }) =>
  `${kindOfChange(change)} ${change.path}`;

async function overwritten() {
  const chat = await startChat();
  const { session, server, say } = chat;
  const { workspace, conversation } = session;
  const files = { 'big.csv': { content: ORIGINAL, absence: 'large' } } as const;
  const tree = await giveCheckout(session, files, { remote: REMOTE });
  const run = (code: string) => runOn(session, code);
  const { changes: writing = [] } = await run('echo x > big.csv');

  /** What is shown of a reply that made these changes. */
  async function shown(changes: FileChange[]) {
    server.reply(call('list_files', {}), 'Done');
    await say('Go');
    const reply = transcriptOf(conversation.path.value, conversation.tree).at(-1) as ReplyItem;
    resultsOf(reply)[0]!.changes = changes;
    return {
      diff: (await changesOfReply(workspace, reply, [])).map(named),
      cards: deliveredFiles(workspace, reply, []).map(({ file, isNew }) => [file.path, isNew]),
    };
  }
  return { ...chat, workspace, run, writing, shown, status: () => changesOf(tree).map(named) };
}

test('git restore brings its content back, and nothing calls that a deletion', async () => {
  const { workspace, run, writing, shown, status } = await overwritten();
  const { stdout, changes = [] } = await run('git restore big.csv; cat big.csv; git status -s');
  expect([stdout, status()]).toEqual(['rows\n', []]);
  expect(changes).toMatchObject([{ path: 'big.csv', before: writing[0]!.hash, hash: expect.any(String) }]);
  expect(await shown(changes)).toEqual({ diff: ['changed big.csv'], cards: [['big.csv', false]] });
  expect((await shown(writing)).diff).toEqual(['changed big.csv']);
  expect(await shown([...writing, ...changes])).toEqual({ diff: [], cards: [] });

  await workspace.undo([...writing, ...changes]);
  expect(status()).toEqual([]);
});

test('rm deletes it from the repository, and git restore undoes that in the same run', async () => {
  const { run, status } = await overwritten();
  expect((await run('rm big.csv; git status -s')).stdout).toBe(' D big.csv\n');
  expect(status()).toEqual(['deleted big.csv']);

  const other = await overwritten();
  expect((await other.run('rm big.csv; git restore .; cat big.csv')).stdout).toBe('rows\n');
  expect(other.status()).toEqual([]);
});

test('without the host, neither happens, and the run says why', async () => {
  const { run, status } = await overwritten();
  download.mockRejectedValue(new Error('You are offline.'));
  expect(await run('git restore .')).toMatchObject({ stderr: 'fatal: You are offline.\n', changes: [] });
  expect(await run('rm big.csv')).toMatchObject({ changes: [], notes: [expect.stringContaining('offline')] });
  expect(status()).toEqual(['changed big.csv']);
});

test.each([
  ['delete_file', {}, ['deleted big.csv']],
  ['move_file', { new_path: 'new.csv' }, ['deleted big.csv', 'added new.csv']],
])('%s takes it out of the repository', async (tool, more, expected) => {
  const { server, say, status } = await overwritten();
  server.reply(call(tool, { path: 'big.csv', ...more }), 'Done');
  await say('Go');
  expect(status()).toEqual(expected);
});

test('undoing the write and a later move brings the original back', async () => {
  const { server, say, session, workspace, writing, status } = await overwritten();
  server.reply(call('move_file', { path: 'big.csv', new_path: 'new.csv' }), 'Done');
  await say('Go');
  await workspace.undo([...writing, ...changesIn(session.conversation.path.value)]);
  expect(status()).toEqual([]);
  expect(await workspace.readText(workspace.find('big.csv')!.id)).toBe('rows\n');
});

test('a new file that is later moved to its place is still a new file', async () => {
  const { workspace, run, shown } = await overwritten();
  const { changes: making = [] } = await run('echo y > new.csv; rm big.csv');
  workspace.rename(workspace.find('new.csv')!.id, 'big.csv');
  expect((await shown(making.filter(({ hash }) => hash))).diff).toEqual(['added new.csv']);
});

test('a file that is made after its deletion is a new file, which Undo deletes', async () => {
  const { workspace, run, shown, status } = await overwritten();
  await run('rm big.csv');
  const { changes: making = [] } = await run('echo y > big.csv');
  expect((await shown(making)).diff).toEqual(['added big.csv']);
  await workspace.undo(making);
  expect(status()).toEqual(['deleted big.csv']);
});

test('the shell gives git its exported COLUMNS', async () => {
  const { run } = await overwritten();
  const { stdout } = await run('seq 200 > big.csv; COLUMNS=40 git diff --stat | head -1');
  expect(stdout).toMatch(/^ big.csv \| 201 \++-\n$/);
  expect(stdout).toHaveLength(40);
});
