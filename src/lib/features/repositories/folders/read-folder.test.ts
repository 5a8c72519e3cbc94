import { Uint8ArrayReader, ZipWriter, Uint8ArrayWriter } from '@zip.js/zip.js/lib/zip-core.js';
import { expect, test, vi } from 'vitest';
import { encodeText } from '$lib/base/text';
import { Redactor } from '$lib/domain/secrets/redaction';
import { entryReader } from '$lib/features/archives/entry-reader';
import { zipOf } from '../../../../../tests/support/samples/zip';
import { checkoutOfFolder, readFolder } from './read-folder';
import { folderOfPaths, type SourceFolder } from './sources';
import { zipFolder } from './zip-source';

vi.stubGlobal('navigator', { language: 'en-US' });

const read = (folder: SourceFolder) =>
  readFolder(folder, new Redactor([]), { signal: new AbortController().signal });
const readZip = async (zip: Uint8Array) =>
  read(await zipFolder(new File([new Uint8Array(zip)], 'demo.zip'), entryReader()));

function fates(...given: Parameters<typeof checkoutOfFolder>) {
  const { files } = checkoutOfFolder(...given).checkout;
  return Object.fromEntries(
    files.map(({ path, mode, absence, reason }) => [path, reason ?? absence ?? mode]),
  );
}

test('a linked folder’s exclusions hold, and what they name is never opened', async () => {
  const texts: Record<string, string> = {
    '.gitignore': '\ufeffbuild/\r\n*.log\r\n',
    '.git/config': '',
    'node_modules/a/index.js': '',
    'build/out.js': '',
    'src/.gitignore': '!kept.log',
    'src/kept.log': 'Kept',
    'src/run.log': '',
    'server.pem': '',
    'token.json': '{}',
    'cafe\u0301.txt': 'From a Mac',
  };
  const opened: string[] = [];
  const files = Object.entries(texts).map(([path, text]) => ({
    path,
    open: () => (opened.push(path), { size: text.length, bytes: async () => encodeText(text) }),
  }));
  const folder = await read(folderOfPaths('demo', files));
  expect(fates(folder)).toEqual({
    '.git/': expect.stringContaining('Hidden'),
    '.gitignore': expect.stringContaining('Hidden'),
    'build/': 'Named in .gitignore',
    'caf\u00e9.txt': '100644',
    'node_modules/': 'Installed packages',
    'server.pem': 'Named like a file of keys',
    'src/.gitignore': expect.stringContaining('Hidden'),
    'src/kept.log': '100644',
    'src/run.log': 'Named in .gitignore',
    'token.json': 'Named like a file of secrets',
  });
  expect(opened.filter((path) => !texts[path])).toEqual([]);
  expect(checkoutOfFolder(folder).contents.size).toBe(2);
  expect(fates(folder, new Set(['token.json']))['token.json']).toBe('100644');
});

test('a zip loses its one top folder, and keeps its modes', async () => {
  const zip = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false });
  const add = (path: string, text: string, unixMode: number) =>
    zip.add(path, new Uint8ArrayReader(encodeText(text)), { unixMode });
  await add('./app-main/run.sh', 'echo', 0o100755);
  await add('./app-main/a.txt', 'a', 0o100644);
  await add('./app-main/b.txt', 'a.txt', 0o120777);
  await add('__MACOSX/app-main/._a.txt', '', 0o100644);
  expect(fates(await readZip(await zip.close()))).toEqual({
    'a.txt': '100644',
    'b.txt': 'link',
    'run.sh': '100755',
  });
});

test('names that a workspace would change, or that clash, are left out', async () => {
  const zip = await zipOf({
    'ok.txt': '',
    '../up.txt': '',
    'tab\t.txt': '',
    both: '',
    'both/inner.txt': '',
    'caf\u00e9': '1',
    'cafe\u0301': '2',
  });
  expect(fates(await readZip(zip))).toEqual({
    '../': 'name',
    'both/': 'name',
    'caf\u00e9': 'name',
    'ok.txt': '100644',
    'tab\t.txt': 'name',
  });
});

test('a folder past a limit is refused unread, and a damaged or empty zip is named', async () => {
  const folderOf = (count: number, size: number) =>
    folderOfPaths(
      'demo',
      Array.from({ length: count }, (_, at) => ({
        path: `${at}.txt`,
        open: () => ({ size, bytes: () => expect.unreachable() }),
      })),
    );
  await expect(read(folderOf(10_001, 1))).rejects.toThrow('demo holds more than the limit of 10,000 files.');
  await expect(read(folderOf(3, 2 ** 20 * 90))).rejects.toThrow(
    '270 MB of files to read, and the limit is 200',
  );
  await expect(readZip(encodeText('No zip'))).rejects.toThrow('demo.zip cannot be opened.');
  await expect(readZip(await zipOf({}))).rejects.toThrow('demo has no files.');
});
