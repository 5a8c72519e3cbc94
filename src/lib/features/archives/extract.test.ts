import {
  TextReader,
  Uint8ArrayWriter,
  ZipWriter,
  type ZipWriterAddDataOptions,
} from '@zip.js/zip.js/lib/zip-core.js';
import { expect, test, vi } from 'vitest';
import type { Bytes } from '$lib/base/bytes';
import { packBlob } from '$lib/store/blobs';
import { removeFolder, type AddedFolder } from '$lib/workspace/files/add-folder';
import { untrustedTextIds } from '$lib/workspace/files/untrusted-text';
import { upload } from '$lib/workspace/files/upload';
import type { Workspace } from '$lib/workspace/files/workspace';
import { syncFiles } from '$lib/workspace/folder/sync-files';
import { openApp, openSession } from '../../../../tests/support/memory-app';
import { folderOf } from '../../../../tests/support/memory-folder';
import { declaringSize, zipOf } from '../../../../tests/support/samples/zip';
import { saveExtracted } from './extract';
import { listArchive, unpackArchive } from './unpack';

async function openWorkspace(): Promise<Workspace> {
  return (await openSession(await openApp())).workspace;
}

async function extract(
  workspace: Workspace,
  name: string,
  zip: Bytes,
  signal?: AbortSignal,
): Promise<AddedFolder> {
  const file = workspace.find(name) ?? (await upload(workspace, name, zip));
  return saveExtracted(workspace, file, await unpackArchive(zip, () => {}), signal);
}

function pathsIn(workspace: Workspace): string[] {
  return workspace.files.value.map(({ path }) => path);
}

/** A zip whose entries each hold their own name. */
async function zipWith(names: string[], options: ZipWriterAddDataOptions): Promise<Bytes> {
  const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false });
  for (const name of names) await zip.add(name, new TextReader(name), options);
  return zip.close();
}

test('files arrive byte for byte in a folder named after the zip, in one commit and as untrusted text', async () => {
  const workspace = await openWorkspace();
  const { store } = workspace.volume;
  const picture = new Uint8Array([0x89, 0xff, 0, 1]);
  const zip = await zipOf({ 'data/run.py': '\ufeffprint(1)\r\n', 'data/img/a.png': picture });
  await upload(workspace, 'in/data.zip', zip);
  await store.flush();
  let commits = 0;
  store.onCommit(() => commits++);

  await extract(workspace, 'in/data.zip', zip);
  await store.flush();

  expect(commits).toBe(1);
  expect(pathsIn(workspace)).toEqual(['in/data.zip', 'in/data/img/a.png', 'in/data/run.py']);
  const [script, image] = [workspace.find('in/data/run.py')!, workspace.find('in/data/img/a.png')!];
  expect(await workspace.readText(script.id)).toBe('\ufeffprint(1)\r\n');
  expect(await workspace.read(image.id)).toEqual(picture);
  expect([script.revision.binary, image.revision.binary]).toEqual([undefined, true]);
  expect(untrustedTextIds(workspace, script.id)).not.toEqual([]);
});

test('no path leaves the folder, and no file is lost to another of the same name', async () => {
  const workspace = await openWorkspace();
  const names = [
    '../up.txt',
    '/etc/root.txt',
    'C:\\win\\a.txt',
    'win/a.txt',
    'win/a-2.txt',
    'win',
    'x/../../y\n',
  ];
  await extract(workspace, 'z.zip', await zipWith([...names, '__MACOSX/._a', 'win/.DS_Store'], {}));

  const files = workspace.files.value.filter(({ path }) => path !== 'z.zip');
  const contents = await Promise.all(files.map(async ({ id, path }) => [path, await workspace.readText(id)]));
  expect(Object.fromEntries(contents)).toEqual({
    'z/up.txt': '../up.txt',
    'z/etc/root.txt': '/etc/root.txt',
    'z/win/a.txt': 'C:\\win\\a.txt',
    'z/win/a-2.txt': 'win/a-2.txt',
    'z/win/a-3.txt': 'win/a.txt',
    'z/win-2': 'win',
    'z/x/y_': 'x/../../y\n',
  });
});

test('a folder that exists is never written into, and neither is the place of a project', async () => {
  const workspace = await openWorkspace();
  const zip = await zipOf({ 'a.txt': 'new' });
  await workspace.write('Notes/a.txt', 'mine', { author: 'user' });

  expect((await extract(workspace, 'notes.zip', zip)).path).toBe('notes-2');
  expect((await extract(workspace, 'notes.zip', zip)).path).toBe('notes-3');
  expect((await extract(workspace, 'project.zip', zip)).path).toBe('project-2');
});

test('a link is listed and not extracted', async () => {
  const zip = await zipWith(['secrets'], { unixMode: 0o120777 });
  expect((await listArchive(zip)).entries).toMatchObject([{ path: 'secrets', type: 'link' }]);
  expect(await unpackArchive(zip, () => {})).toEqual([]);
});

test.each([
  ['売上表と請求書のまとめ.txt', 'en', '94848fe3955c82c690bf8b818f9182cc82dc82c682df2e747874'],
  ['Отчёт за квартал.txt', 'en', '8ee2e7f1e220a7a020aaa2a0e0e2a0ab2e747874'],
  ['Größe für März.txt', 'en', '477294e16520668172204d84727a2e747874'],
  ['Müller.pdf', 'en', '4d816c6c65722e706466'],
  ['Présentation.pptx', 'ja', '50728273656e746174696f6e2e70707478'],
  ['Relatório, informações.pdf', 'en', '52656c6174a272696f2c20696e666f726d6187e465732e706466'],
  ['資料/表.xlsx', 'ja', '8e9197bf2f955c2e786c7378'],
  ['报告.docx', 'zh-CN', 'b1a8b8e62e646f6378'],
  ['売上表と請求書のまとめ.txt', 'zh-CN', '94848fe3955c82c690bf8b818f9182cc82dc82c682df2e747874'],
  ['Łódź, sprzedaż.txt', 'pl', '9da264ab2c207370727a656461be2e747874'],
  ['Zażółć gęślą jaźń, część.txt', 'pl', '5a61bea288862067a9986ca5206a61abe42c20637aa998862e747874'],
  [
    'Příliš žluťoučký kůň, účetnictví.txt',
    'cs',
    '50fda16c69e720a76c759c6f759f6bec206b85e52c20a39f65746e69637476a12e747874',
  ],
  ['Şubat çalışması.txt', 'tr', '9e756261742087616c8d9f6d61738d2e747874'],
  [
    'Ağustos ödemeleri, öğrenci görüşü, çalışması.txt',
    'tr',
    '41a77573746f73209464656d656c6572692c2094a772656e636920679472819f812c2087616c8d9f6d61738d2e747874',
  ],
  ['Sąskaitų ataskaita.txt', 'lt', '53d0736b616974d620617461736b616974612e747874'],
  ['Αναφορά έτους.txt', 'el', '80a498ada6a8e120e2aba6acaa2e747874'],
  ['Müller.pdf', 'el', '4d816c6c65722e706466'],
  ['דוח שנתי.txt', 'he', '8385872099909a892e747874'],
  ['تقرير سنوي.txt', 'ar', 'a2e7a9efa920abebedef2e747874'],
  ['รายงาน.txt', 'th', 'c3d2c2a7d2b92e747874'],
  ['売上表と請求書のまとめ.txt', 'pl', '94848fe3955c82c690bf8b818f9182cc82dc82c682df2e747874'],
  ['Отчёт за квартал.txt', 'pl', '8ee2e7f1e220a7a020aaa2a0e0e2a0ab2e747874'],
])(
  'the name %s is read from a zip in a code page of Windows, in the language %s',
  async (name, language, hex) => {
    vi.stubGlobal('navigator', { ...navigator, language });
    const encodeText = (text: string): Uint8Array => new Uint8Array(Buffer.from(text && hex, 'hex'));
    const zip = await zipWith(['name'], { useUnicodeFileNames: false, encodeText });
    expect((await listArchive(zip)).entries[0]?.path).toBe(name);
  },
);

test('a zip with a password, or past a limit, is listed with the reason that it cannot be extracted', async () => {
  const refusalOf = async (zip: Bytes): Promise<string | undefined> => (await listArchive(zip)).refusal;
  const zip = await zipOf({ 'a.txt': 'a' });

  expect(await refusalOf(await zipWith(['a.txt'], { password: 'x', zipCrypto: true }))).toMatch(/password/);
  expect(await refusalOf(declaringSize(zip, 2 ** 31))).toMatch(/unpacks to more than the limit of 500 MB/);
  expect(await refusalOf(declaringSize(zip, 2 ** 27))).toMatch(/a\.txt is larger than the limit of 100 MB/);
  await expect(listArchive(zip.slice(0, -30))).rejects.toThrow(/damaged/);
});

test('nothing is added if an entry is larger than it says, a path is too long, or the user cancels', async () => {
  const workspace = await openWorkspace();
  const lying = declaringSize(await zipOf({ 'a.txt': 'a', 'b.txt': 'b'.repeat(100_000) }), 1);
  const long = await zipOf({ 'a.txt': 'a', ['z'.repeat(400)]: 'z' });

  await expect(extract(workspace, 'a.zip', lying)).rejects.toThrow(/damaged/);
  await expect(extract(workspace, 'b.zip', long)).rejects.toThrow(/at most 400 characters/);
  await expect(extract(workspace, 'c.zip', await zipOf({ a: 'a' }), AbortSignal.abort())).rejects.toThrow();
  expect(pathsIn(workspace)).toEqual(['a.zip', 'b.zip', 'c.zip']);
});

test('Undo removes the extracted files, except one that has changed since', async () => {
  const workspace = await openWorkspace();
  const folder = await extract(workspace, 'z.zip', await zipOf({ 'a.txt': 'a', 'b.txt': 'b' }));
  await workspace.write('z/b.txt', 'edited', { author: 'agent' });

  expect(await removeFolder(workspace, folder)).toBe(1);
  expect(pathsIn(workspace)).toEqual(['z.zip', 'z/b.txt']);
});

test('a zip of the project is extracted into the project', async () => {
  const app = await openApp();
  const [{ workspace }, { workspace: project }] = [await openSession(app), await openSession(app, 'shared')];
  workspace.mountProject(project.volume);
  await extract(workspace, 'project/z.zip', await zipOf({ 'a.txt': 'a' }));

  expect(pathsIn(workspace)).toEqual(['project/z.zip', 'project/z/a.txt']);
  expect(pathsIn(project)).toEqual(['z.zip', 'z/a.txt']);
});

test('a second tab gets all of many files, and extracts into a folder of its own', async () => {
  const first = await openSession(await openApp());
  const { store } = first.workspace.volume;
  const { workspace } = await openSession(await openApp(store.db.name), first.id);
  const zip = await zipOf({ 'a.txt': 'a' });
  const file = await upload(first.workspace, 'z.zip', zip);
  const many = Array.from({ length: 501 }, async (_, at) => {
    return { path: `${at}.bin`, size: 2, binary: true, blob: await packBlob(Uint8Array.of(at >> 8, at)) };
  });
  await saveExtracted(first.workspace, file, await Promise.all(many));
  await store.flush();
  await workspace.volume.store.refresh();

  expect(pathsIn(workspace)).toHaveLength(502);
  expect(await workspace.read(workspace.find('z/500.bin')!.id)).toEqual(Uint8Array.of(1, 244));
  expect((await extract(workspace, 'z.zip', zip)).path).toBe('z-2');
});

test('a linked folder gets the files, but keeps one that it had and gets nothing for git to run', async () => {
  const workspace = await openWorkspace();
  const disk = new Map([['z/b.txt', new File(['mine'], 'b.txt')]]);
  const link = { folder: folderOf(disk), agreed: new Map(), declined: new Set() };
  await extract(
    workspace,
    'z.zip',
    await zipOf({ 'a.txt': 'a', 'b.txt': 'b', '.git/hooks/pre-commit': 'x' }),
  );

  expect(await syncFiles(workspace, link)).toEqual([{ kind: 'clash', path: 'z/b.txt' }]);
  expect([...disk.keys()].sort()).toEqual(['z.zip', 'z/a.txt', 'z/b.txt']);
  expect(await disk.get('z/b.txt')?.text()).toBe('mine');
});
