/* What the commands print is compared with GNU's in tests/fixtures/bash. */
import { gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { packTar, type TarHeader } from 'modern-tar';
import { expect, test, vi } from 'vitest';
import type { Bytes } from '$lib/base/bytes';
import { encodeText } from '$lib/base/text';
import { runScript } from '../../../../../../tests/support/bash';

vi.mock('$lib/sandbox/limits', async (original) => {
  const limits = await original<typeof import('$lib/sandbox/limits')>();
  return { ...limits, LIMITS: { ...limits.LIMITS, unpackedBytes: 2 ** 20, unpackedFiles: 20 } };
});

async function run(code: string, archive: Uint8Array = new Uint8Array()) {
  const files = new Map([['a.gz', new Uint8Array(archive) as Bytes]]);
  const result = await runScript(code, { script: { files } });
  return { ...result, made: [...result.files.keys()].filter((name) => name !== 'a.gz') };
}

const file = (name: string, body = 'x') => ({ header: { name, size: body.length }, body });
const link = (name: string, linkname: string, type: TarHeader['type'] = 'symlink') => ({
  header: { name, linkname, type, size: 0 },
});

test('no name or link in a tar archive leads out of the folder', async () => {
  const archive = await packTar([
    ...[file('../up'), file('a/../../up'), file('/workspace/rooted')],
    ...[link('out', '..'), link('root', '/workspace'), link('here', '.'), link('chain', 'here/..')],
    ...[link('hard', '../secret', 'link'), file('there/through'), file('replaced'), file('good')],
  ]);
  const { made, stdout, stderr } = await run(
    `echo kept > secret; mkdir in; ln -s /workspace in/there; ln -s /workspace/secret in/replaced
    tar xf a.gz -C in; echo $?; cat secret; ls in`,
    archive,
  );
  expect(made.sort()).toEqual(['in/good', 'in/replaced', 'in/workspace/rooted', 'secret']);
  expect(stdout).toBe('2\nkept\ngood\nhere\nreplaced\nthere\nworkspace\n');
  expect(stderr.match(/not unpacked/g)).toHaveLength(7);
});

test('no name in a zip archive leads out of the folder', async () => {
  const names = ['../up', 'a\\..\\..\\up', '/rooted', 'made\\on windows'];
  const archive = zipSync(Object.fromEntries(names.map((name) => [name, encodeText('x')])));
  const { made, exitCode } = await run('unzip a.gz -d in', archive);
  expect([made, exitCode]).toEqual([['in/rooted', 'in/made/on windows'], 2]);
});

const zeros = new Uint8Array(2 ** 21);
const many = Array.from({ length: 21 }, (_, index) => `f${index}`);

/** A zip archive whose directory gives its one member a size of 1. */
function understated() {
  const archive = zipSync({ zeros });
  const view = new DataView(archive.buffer);
  view.setUint32(22, 1, true);
  view.setUint32(view.getUint32(archive.length - 6, true) + 24, 1, true);
  return archive;
}

test.each([
  ['gunzip a.gz', () => gzipSync(zeros), 'limit of 1 MB'],
  ['zcat < a.gz', () => Buffer.concat(many.map(() => gzipSync(zeros.subarray(0, 2 ** 16)))), 'limit of 1 MB'],
  ['tar xf a.gz', () => gzipSync(zeros), 'limit of 1 MB'],
  ['tar xf a.gz', () => packTar(many.map((name) => file(name))), 'limit of 20 files'],
  ['unzip -q a.gz', () => zipSync({ zeros }), 'limit of 1 MB'],
  [
    'unzip -q a.gz',
    () => zipSync(Object.fromEntries(many.map((name) => [name, new Uint8Array()]))),
    '20 files',
  ],
  ['unzip -q a.gz', understated, 'damaged'],
  ['xxd -r <<< "ffffffff: 41"', () => undefined, 'limit of 1 MB'],
])('%s refuses a bomb (%#)', async (code, make, message) => {
  const { made, stdout, stderr, exitCode } = await run(code, await make());
  expect({ made, stdout, stderr }).toEqual({
    made: [],
    stdout: '',
    stderr: expect.stringContaining(message),
  });
  expect(exitCode).not.toBe(0);
});

test.each([
  'tar cjf b a.gz',
  'tar caf b.tar.xz a.gz',
  'tar rf b a.gz',
  'gzip -S .z a.gz',
  'zip -e b a.gz',
  'unzip -a a.gz',
  'xxd -e a.gz',
])('%s stops with a message', async (code) => {
  const { made, stderr, exitCode } = await run(code);
  expect([made, stderr, exitCode > 0]).toEqual([[], expect.stringContaining('supported'), true]);
});
