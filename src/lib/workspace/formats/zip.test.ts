import { expect, test } from 'vitest';
import { zipOf } from '../../../../tests/support/samples/zip';
import { openZip } from './zip';

const MEGABYTE = 1024 * 1024;
const text = (bytes: Uint8Array) => new TextDecoder().decode(bytes);

/** Changes a four-byte field in the zip's list of entries, at an offset from the start of the first entry. */
function withField(zip: Uint8Array, offset: number, value: number) {
  const copy = Buffer.from(zip);
  copy.writeUInt32LE(value, copy.indexOf('PK\x01\x02') + offset);
  return new Uint8Array(copy);
}

test('a zip lists its entries, and reads one whole or in chunks that can be left', async () => {
  const { entries } = await openZip(await zipOf({ 'a/b.txt': 'Hello', big: new Uint8Array(4 * MEGABYTE) }));
  expect(entries.map(({ path, size }) => [path, size])).toEqual([
    ['a/b.txt', 5],
    ['big', 4 * MEGABYTE],
  ]);
  for await (const chunk of entries[1].stream()) {
    expect(chunk.length).toBeLessThan(4 * MEGABYTE);
    break;
  }
  expect(text(await entries[0].bytes())).toBe('Hello');
});

test('the limits count entries, and what is read once each', async () => {
  const bytes = await zipOf({ a: new Uint8Array(MEGABYTE), b: 'x' });
  await expect(openZip(bytes, { entries: 1, unpackedBytes: MEGABYTE })).rejects.toThrow('limit of 1 files');
  const zip = await openZip(bytes, { entries: 2, unpackedBytes: MEGABYTE });
  expect(() => zip.checkSize()).toThrow('It unpacks to more than the limit of 1 MB.');
  await zip.entries[0].bytes();
  await zip.entries[0].bytes();
  await expect(zip.entries[1].bytes()).rejects.toThrow('limit of 1 MB');
});

test.each([
  ['is larger than it declares', 24, 10],
  ['is smaller than it declares', 24, 2 * MEGABYTE],
  ['has the wrong checksum', 16, 1],
  ['is compressed in an unknown way', 10, 77],
])('an entry that %s is damaged', async (_, offset, value) => {
  const { entries } = await openZip(withField(await zipOf({ a: new Uint8Array(MEGABYTE) }), offset, value));
  await expect(entries[0].bytes()).rejects.toThrow('It is damaged: a cannot be unpacked.');
});

test('a zip that is cut short is damaged', async () => {
  await expect(openZip((await zipOf({ a: 'Hello' })).slice(0, 40))).rejects.toThrow('It is damaged');
});
