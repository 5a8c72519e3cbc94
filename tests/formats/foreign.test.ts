/** The fields that say whose a file's text is, as format 2 first stored them. The fixture is written once, and never again. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import * as Y from 'yjs';
import { encodeText } from '$lib/base/text';
import { FileTable } from '$lib/store/documents/file-table';
import { prune } from '$lib/workspace/files/prune';
import { restoreRevision } from '$lib/workspace/files/revisions';
import { lastUntrustedRevision } from '$lib/workspace/files/untrusted-text';
import { upload } from '$lib/workspace/files/upload';
import { openApp, openSession } from '../support/memory-app';
import { typeIn } from '../support/type-in';

const FOLDER = 'tests/fixtures/format-2-foreign';
const FIXTURE = `${FOLDER}/workspace.base64`;

beforeAll(async () => {
  if (!process.env.WRITE_FORMAT_FIXTURES || existsSync(FIXTURE)) return;
  const { workspace } = await openSession(await openApp());
  await prune(workspace, await typeIn(workspace, 'typed.py', 'print(1)\n'));
  await upload(workspace, 'uploaded.py', encodeText('print(2)\n'));
  await prune(workspace, await typeIn(workspace, 'uploaded.py', 'print(3)\n'));
  await workspace.write('restored.py', 'print(4)\n', { author: 'agent' });
  const id = await typeIn(workspace, 'restored.py', 'print(5)\n');
  await restoreRevision(workspace, workspace.get(id)!, workspace.revisions(id)[0]);
  mkdirSync(FOLDER);
  const update = Y.encodeStateAsUpdate(workspace.volume.table.doc);
  writeFileSync(FIXTURE, `${Buffer.from(update).toString('base64')}\n`);
});

test('a stored workspace still says which revision of each file was the last foreign one', () => {
  const doc = new Y.Doc();
  Y.applyUpdate(doc, Buffer.from(readFileSync(FIXTURE, 'utf8'), 'base64'));
  const { byPath, revisions } = new FileTable(doc).index.value;
  const numbers = [...byPath].map(([path, { id }]) => [
    path,
    lastUntrustedRevision(revisions.get(id)!)?.id.split('.')[1],
  ]);
  expect(Object.fromEntries(numbers)).toEqual({
    'typed.py': undefined,
    'uploaded.py': '1',
    'restored.py': '3',
  });
});
