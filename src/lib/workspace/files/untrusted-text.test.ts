import { expect, test } from 'vitest';
import { encodeText } from '$lib/base/text';
import { openApp, openSession } from '../../../../tests/support/memory-app';
import { typeIn } from '../../../../tests/support/type-in';
import { copyFile } from '../revisions/copy-files';
import { noteAuthorship } from '../scripts/authorship';
import { Snapshot } from '../scripts/snapshot';
import type { Session } from '../session';
import { prune } from './prune';
import { startReview, finishReview } from './review';
import { restoreRevision } from './revisions';
import { upload } from './upload';
import type { Workspace } from './workspace';

const CODE = 'print("from elsewhere")\n';

async function foreignIn(workspace: Workspace, path = 'a.py') {
  return noteAuthorship(await Snapshot.take(workspace), workspace.find(path)!)();
}

const ARRIVALS: Record<string, (session: Session) => Promise<unknown>> = {
  'an upload': ({ workspace }) => upload(workspace, 'a.py', encodeText(CODE)),
  'a conversion': (session) => session.newCanvas('a.py', CODE),
  'a linked folder': ({ workspace }) => workspace.write('a.py', CODE, { author: 'folder' }),
  'a script’s download': ({ workspace }) => workspace.write('a.py', CODE, { author: 'script' }),
  'a renamed upload': async ({ workspace }) =>
    workspace.rename((await upload(workspace, 'a.txt', encodeText(CODE))).id, 'a.py'),
  'an accepted proposal': async ({ workspace }) => {
    const id = await typeIn(workspace, 'a.py', 'one');
    const base = workspace.get(id)!.revision.hash;
    await typeIn(workspace, 'a.py', 'self');
    await workspace.write('a.py', CODE, { author: 'folder', base });
    const offer = await startReview(workspace, workspace.proposals(id)[0]);
    await finishReview(workspace, offer, offer.proposed);
  },
};

test.each(Object.keys(ARRIVALS))(
  'code from %s stays foreign through typing, pruning and copying',
  async (way) => {
    const app = await openApp();
    const session = await openSession(app);
    const { workspace } = session;
    await ARRIVALS[way](session);
    const foreign = await foreignIn(workspace);
    expect(foreign).not.toBe('');

    for (const line of ['# mine\n', '# mine too\n']) {
      const id = await typeIn(workspace, 'a.py', line);
      await prune(workspace, id);
      expect(workspace.revisions(id)).toHaveLength(1);
      expect(await foreignIn(workspace)).toBe(foreign);
    }
    const { workspace: copy } = await openSession(app, 'copy');
    const file = workspace.find('a.py')!;
    copyFile(workspace.volume, copy.volume, { ...file, hash: file.revision.hash }, 'other');
    expect(await foreignIn(copy)).not.toBe('');
  },
);

test('typed code stays the user’s own through Restore and pruning', async () => {
  const { workspace } = await openSession(await openApp());
  const id = await typeIn(workspace, 'a.py', 'one\n');
  await typeIn(workspace, 'a.py', 'two\n');
  await restoreRevision(workspace, workspace.get(id)!, workspace.revisions(id)[1]);
  await prune(workspace, id);
  await typeIn(workspace, 'a.py', 'three\n');
  expect(await foreignIn(workspace)).toBe('');
});

test.each(['Restore', 'Undo'])(
  'what was allowed for newer code does not cover what %s brings back',
  async (way) => {
    const { workspace } = await openSession(await openApp());
    await workspace.write('a.py', 'denied\n', { author: 'agent' });
    const { change } = await workspace.write('a.py', 'allowed\n', { author: 'agent' });
    const allowed = await foreignIn(workspace);
    if (way === 'Undo') await workspace.undo([change]);
    else await restoreRevision(workspace, workspace.get(change.id)!, workspace.revisions(change.id)[0]);
    expect(await workspace.readText(change.id)).toBe('denied\n');
    expect(['', allowed]).not.toContain(await foreignIn(workspace));
  },
);

test('a file that an earlier version pruned may have been an upload', async () => {
  const { workspace } = await openSession(await openApp());
  const { id, revision } = await upload(workspace, 'a.py', encodeText(CODE));
  await workspace.write('a.py', 'x'.repeat(20_000), { author: 'user' });
  const { revisions } = workspace.volume.table;
  revisions.put({ ...workspace.get(id)!.revision, foreign: undefined });
  revisions.delete(revision.id);
  expect(await foreignIn(workspace)).not.toBe('');
});
