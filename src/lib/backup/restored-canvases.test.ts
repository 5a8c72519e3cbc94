import { expect, test } from 'vitest';
import { untrustedTextIds } from '$lib/workspace/files/untrusted-text';
import { openApp, openSession } from '../../../tests/support/memory-app';
import { backupOf, restoreInto } from '../../../tests/support/stored-data';
import { typeIn } from '../../../tests/support/type-in';

test('text that a backup adds to a canvas, in no revision, is not the user’s own', async () => {
  const [mine, theirs] = await Promise.all([openApp(), openApp()]);
  const { conversation, workspace } = await openSession(mine, 'c');
  conversation.begin();
  const id = await typeIn(workspace, 'a.py', 'mine\n');
  const backup = await backupOf(mine);
  await Promise.all([restoreInto(mine, backup), restoreInto(theirs, backup)]);
  expect(untrustedTextIds(workspace, id)).toEqual([]);

  const { workspace: copy } = await openSession(theirs, 'c');
  copy.volume.table.restored.delete(id);
  (await copy.openCanvas(id)).value.apply([], 'theirs\n');
  await restoreInto(mine, await backupOf(theirs));
  expect(await workspace.readText(id)).toBe('theirs\n');
  expect(untrustedTextIds(workspace, id)).not.toEqual([]);
});
