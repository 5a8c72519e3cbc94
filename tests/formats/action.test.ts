/** The proposal that an unclear answer to an AI Action leaves. Its fixture is written once, and never again. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import * as Y from 'yjs';
import { explainProposal } from '$lib/domain/proposals';
import { FileTable } from '$lib/store/documents/file-table';
import { addProposal } from '$lib/workspace/revisions/store-proposals';
import { openApp, openSession } from '../support/memory-app';

const FOLDER = 'tests/fixtures/format-2-action';
const FIXTURE = `${FOLDER}/workspace.base64`;

beforeAll(async () => {
  if (!process.env.WRITE_FORMAT_FIXTURES || existsSync(FIXTURE)) return;
  const { workspace } = await openSession(await openApp());
  const { change } = await workspace.write('a.md', 'Hello\n', { author: 'user' });
  const about = { file: change.id, author: 'agent', source: 'action' } as const;
  await addProposal(workspace.volume, 'Hello\n', [{ from: 0, to: 6, text: 'Hola\n' }], about);
  mkdirSync(FOLDER);
  writeFileSync(
    FIXTURE,
    `${Buffer.from(Y.encodeStateAsUpdate(workspace.volume.table.doc)).toString('base64')}\n`,
  );
});

test('a stored proposal still says that it came from an AI Action', () => {
  const doc = new Y.Doc();
  Y.applyUpdate(doc, Buffer.from(readFileSync(FIXTURE, 'utf8'), 'base64'));
  expect(new FileTable(doc).proposals.value.map(explainProposal)).toEqual([
    'The reply may not be an exact replacement, so your text was kept.',
  ]);
});
