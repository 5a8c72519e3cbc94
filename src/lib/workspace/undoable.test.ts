import { expect, test } from 'vitest';
import type { ConversationEvent } from '$lib/domain/conversation/events';
import type { FileChange, RevisionAuthor } from '$lib/domain/files';
import { putCheckout } from '$lib/store/documents/stored-checkout';
import { giveCheckout } from '../../../tests/support/checkout';
import { openApp, openSession } from '../../../tests/support/memory-app';
import { changesOf } from './checkout/changes';
import { moveBase, workingTreeOf } from './checkout/checkout';
import { changesBy } from './reply-changes';
import { canUndo, pushedChanges } from './undoable';

const CODE = 'one\ntwo\nthree\nfour\nfive\n';

async function start() {
  const session = await openSession(await openApp(), 'chat');
  const { workspace } = session;
  await giveCheckout(session, { 'a.py': CODE, 'b.py': 'b\n' });
  const write = async (path: string, text: string, author: RevisionAuthor = 'agent') =>
    (await workspace.write(path, text, { author })).change;
  const idOf = (path: string) => workspace.find(path)!.id;
  const replace = async (old: string, text: string, author?: 'user') =>
    write('a.py', (await workspace.readText(idOf('a.py'))).replace(old, text), author);
  function move(from: string, path: string): FileChange {
    const { id, revision } = workspace.find(from)!;
    workspace.rename(id, path);
    return {
      id,
      path,
      movedFrom: from,
      hash: revision.hash,
      before: revision.hash,
      revision: revision.number,
    };
  }
  /** Moves the base as a push of all changes does, or of only one file's. */
  function commit(only?: string) {
    const tree = workingTreeOf(workspace)!;
    const changes = changesOf(tree)
      .filter(({ path }) => path === (only ?? path))
      .map(({ path, before, after }) => ({ path, before, after: after && { ...after, path } }));
    putCheckout(tree.volume.table, moveBase(tree.checkout, { kind: 'commit', time: Date.now(), changes }));
  }
  return { workspace, write, replace, move, commit, remove: (path: string) => workspace.delete(idOf(path)) };
}

type Work = (files: Awaited<ReturnType<typeof start>>) => Promise<FileChange[]> | FileChange[];

const WORK: Record<string, Work> = {
  'an edit': async ({ replace }) => [await replace('one', '1')],
  'two edits': async ({ replace }) => [await replace('one', '1'), await replace('1', '11')],
  'a new file': async ({ write }) => [await write('c.py', 'c\n'), await write('c.py', 'cc\n')],
  'a deletion': ({ remove }) => [remove('b.py')],
  'an edit and a deletion': async ({ replace, remove }) => [await replace('one', '1'), remove('a.py')],
  'a move': ({ move }) => [move('b.py', 'c.py')],
  'a move and an edit': async ({ move, write }) => [move('b.py', 'c.py'), await write('c.py', 'c\n')],
};

test.each(Object.entries(WORK))('%s can be undone once', async (_, work) => {
  const files = await start();
  const changes = await work(files);
  expect(await canUndo(files.workspace, changes)).toBe(true);
  await files.workspace.undo(changes);
  expect(await canUndo(files.workspace, changes)).toBe(false);
});

test('an undo is known for one whether the user edited the file before or after it', async () => {
  const { workspace, replace } = await start();
  const changes = [await replace('one', '1')];
  await replace('five', '5', 'user');
  expect(await canUndo(workspace, changes)).toBe(true);
  await workspace.undo(changes);
  expect(await canUndo(workspace, changes)).toBe(false);
  await replace('three', '3', 'user');
  expect(await canUndo(workspace, changes)).toBe(false);
  await replace('one', '1', 'user');
  expect(await canUndo(workspace, changes)).toBe(true);
});

test.each(Object.entries(WORK))('%s counts as pushed until a commit takes it back', async (_, work) => {
  const files = await start();
  const { workspace, commit } = files;
  const changes = await work(files);
  expect(pushedChanges(workspace, changes)).toEqual([]);
  commit();
  expect(pushedChanges(workspace, changes)).toContain(changes.at(-1));
  await workspace.undo(changes);
  commit();
  expect(pushedChanges(workspace, changes)).toEqual([]);
});

test('a change is pushed with later edits, but not if it was unticked or came after the commit', async () => {
  const { workspace, write, replace, commit } = await start();
  const [early, unticked] = [await replace('one', '1'), await write('b.py', 'B\n')];
  await replace('five', '5', 'user');
  commit('a.py');
  const late = await replace('three', '3');
  expect(pushedChanges(workspace, [early, unticked, late])).toEqual([early]);
});

const keptAs = (saved: FileChange[]) => ({
  id: 'held',
  files: saved.map(({ id }) => id),
  revisions: saved.map(({ hash, revision }) => (hash ? revision : null)),
});

test('what another script wrote before Keep files is not taken for the reply’s', async () => {
  const { workspace, write } = await start();
  const events = [{ kind: 'tool-result', time: Date.now(), leftovers: 'held' }] as ConversationEvent[];
  const other = await write('b.py', 'other\n', 'script');
  const saved = await write('b.py', 'other\nkept\n', 'script');
  expect(changesBy(workspace, events, [keptAs([saved])])).toMatchObject([
    { before: other.hash, hash: saved.hash },
  ]);
});

test('what Keep files saved is undone with the rest of the reply', async () => {
  const { workspace, write, remove } = await start();
  const changes = [await write('a.py', 'first\n')];
  const events = [
    { kind: 'tool-result', time: Date.now(), changes, leftovers: 'held' },
  ] as ConversationEvent[];
  const saved = [
    await write('a.py', 'second\n', 'script'),
    await write('c.py', 'c\n', 'script'),
    remove('b.py'),
  ];
  expect(changesBy(workspace, events, [])).toEqual(changes);
  const all = changesBy(workspace, events, [keptAs(saved)]);
  expect(await workspace.undo(all)).toEqual([]);
  expect(changesOf(workingTreeOf(workspace)!)).toEqual([]);
  expect(await canUndo(workspace, all)).toBe(false);
});
