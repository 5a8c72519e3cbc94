/** A stored checkout with every field, and what came with it. The fixture is written once, and never again. */
import { expect, test } from 'vitest';
import * as Y from 'yjs';
import { WorkspaceParts } from '$lib/backup/schema';
import { MODES, type BaseFile, type Checkout } from '$lib/domain/checkout';
import { putCheckout } from '$lib/store/documents/stored-checkout';
import { changesOf, kindOfChange } from '$lib/workspace/checkout/changes';
import { baseOf, checkoutAt, workingTreeOf } from '$lib/workspace/checkout/checkout';
import { describeByproduct } from '$lib/workspace/checkout/ignored';
import { uploadAll } from '$lib/workspace/files/upload-all';
import { BASE_COMMIT } from '../support/checkout';
import { openApp, openSession } from '../support/memory-app';
import { storedDocuments } from './stored-documents';

const FOLDER = 'tests/fixtures/format-2-checkout';
/** The hash of the text "one\n". */
const ONE = '2c8b08da5ce60398e1f19af0e5dccc744df274b826abe585eaba68c525434806';

function file(path: string, fields: Partial<BaseFile>): BaseFile {
  return { path, mode: MODES.file, size: 4, sha: 'a'.repeat(40), ...fields };
}

const [FIRST, COMMITTED] = [file('app.py', { hash: 'b'.repeat(64) }), file('app.py', { hash: ONE })];

const REPOSITORY: Checkout = {
  name: 'team/demo',
  remote: { host: 'gitea', address: 'http://127.0.0.1:1/api/v1', repository: 'team/demo' },
  files: [
    file('a:\\b', { absence: 'name' }),
    COMMITTED,
    file('art.psd', { absence: 'lfs' }),
    file('data.csv', { absence: 'large' }),
    file('film.mp4', { absence: 'too-large' }),
    file('gone.txt', { hash: ONE }),
    file('latest', { mode: MODES.link, absence: 'link', target: 'app.py' }),
    file('logo.png', { absence: 'binary' }),
    file('run.sh', { mode: MODES.executable, hash: ONE }),
    file('vendor', { mode: MODES.submodule, absence: 'submodule' }),
  ],
  history: [
    { kind: 'open', time: 1, commit: BASE_COMMIT, ref: { kind: 'tag', name: 'v1' }, changes: [] },
    {
      kind: 'commit',
      time: 2,
      commit: { ...BASE_COMMIT, sha: 'c'.repeat(40) },
      ref: { kind: 'branch', name: 'work' },
      changes: [{ path: 'app.py', before: FIRST, after: COMMITTED }],
    },
  ],
  pullRequest: { branch: 'work', number: 7, url: 'http://127.0.0.1:1/team/demo/pulls/7' },
};

const OF_A_FOLDER: Checkout = {
  name: 'demo',
  files: [{ path: 'build/', mode: MODES.file, size: 0, absence: 'excluded', reason: 'Named in .gitignore' }],
  history: [{ kind: 'open', time: 1, changes: [] }],
  gitignores: [{ path: '.gitignore', text: 'build/\n' }],
};

async function makeDocuments() {
  const app = await openApp();
  const [{ workspace }, other] = [await openSession(app), await openSession(app)];
  const texts = { 'app.py': 'one\n', 'logo.png': 'one\n', 'run.sh': 'two\n' };
  for (const [path, text] of Object.entries(texts)) await workspace.write(path, text, { author: 'import' });
  await uploadAll(workspace, [new File(['Notes\n'], 'notes.txt')]);
  putCheckout(workspace.volume.table, REPOSITORY);
  workspace.volume.table.downloads.put({ id: 'logo.png', sha: 'a'.repeat(40), hash: ONE });
  putCheckout(other.workspace.volume.table, OF_A_FOLDER);
  return { repository: workspace.volume.table.doc, folder: other.workspace.volume.table.doc };
}

async function open(name: 'repository' | 'folder') {
  const read = await storedDocuments(FOLDER, makeDocuments);
  const { workspace } = await openSession(await openApp());
  Y.applyUpdate(workspace.volume.table.doc, Y.encodeStateAsUpdate(read(name)));
  const tree = workingTreeOf(workspace)!;
  WorkspaceParts.parse({ files: [], revisions: [], checkout: tree.checkout });
  return { workspace, tree };
}

test('a stored repository still has its base, history, downloads and changes', async () => {
  const { workspace, tree } = await open('repository');
  expect(tree.checkout).toMatchObject(REPOSITORY);
  expect(checkoutAt(tree.checkout, 1).files).toContainEqual(FIRST);
  expect(baseOf(tree).get('logo.png')).toEqual(file('logo.png', { hash: ONE }));
  expect(changesOf(tree).map((each) => [kindOfChange(each), each.path, each.after?.mode])).toEqual([
    ['deleted', 'gone.txt', undefined],
    ['added', 'notes.txt', MODES.file],
    ['changed', 'run.sh', MODES.executable],
  ]);
  expect(describeByproduct(workspace.find('notes.txt')!)).toBe('An uploaded file');
});

test('a stored folder still says what was left out, and why', async () => {
  const { tree } = await open('folder');
  expect(tree.checkout).toMatchObject(OF_A_FOLDER);
  expect(changesOf(tree)).toEqual([]);
});
