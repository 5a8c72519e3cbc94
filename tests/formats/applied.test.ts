/** A child whose changes were applied, as format 2 first stored its earlier bases. The fixture is written once, and never again. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { applyChanges } from '$lib/features/children/copies/apply';
import { changedPaths, copyWorkspace } from '$lib/features/children/copies/changes';
import { openApp, openSession } from '../support/memory-app';
import { backupOf, restoreInto } from '../support/stored-data';

const FOLDER = 'tests/fixtures/format-2-applied';
const FIXTURE = `${FOLDER}/backup.zip`;

beforeAll(async () => {
  if (!process.env.WRITE_FORMAT_FIXTURES || existsSync(FIXTURE)) return;
  const app = await openApp();
  const [parent, child] = [await openSession(app, 'parent'), await openSession(app, 'child')];
  await parent.newCanvas('beds.txt', 'Peas\n');
  child.conversation.meta.update({ parent: 'parent', depth: 1, files: { workspace: 'isolated' } });
  child.conversation.begin();
  await copyWorkspace(parent.workspace, child);
  await child.workspace.write('beds.txt', 'Beans\n', { author: 'agent' });
  await applyChanges(child, parent.workspace);
  await app.store.saved();
  mkdirSync(FOLDER);
  writeFileSync(FIXTURE, new Uint8Array(await (await backupOf(app)).arrayBuffer()));
});

test('a stored child still offers what its parent takes back', async () => {
  const app = await openApp();
  await restoreInto(app, new Blob([readFileSync(FIXTURE)]));
  const [{ workspace }, child] = [await openSession(app, 'parent'), await openSession(app, 'child')];
  expect(await changedPaths(child, workspace)).toEqual([]);
  await workspace.write('beds.txt', 'Peas\n', { author: 'user' });
  expect(await changedPaths(child, workspace)).toEqual(['beds.txt']);
});
