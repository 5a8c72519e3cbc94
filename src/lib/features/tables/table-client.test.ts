import type { Remote } from 'comlink';
import { expect, test } from 'vitest';
import type { Bytes } from '$lib/base/bytes';
import { encodeText } from '$lib/base/text';
import { openStream, textSource } from './csv-sources';
import { TableClient, type TableWorker } from './table-client';
import { TableService } from './table-service';
import { DEFAULT_SETTINGS } from './view/settings';

function start() {
  const service = new TableService() as unknown as Remote<TableService>;
  const worker: TableWorker = { call: async (job) => job(service) };
  const client = new TableClient(worker, DEFAULT_SETTINGS, (error) => expect.unreachable(String(error)));
  const rows = () => client.shown.value?.block.rows.map(({ cells }) => cells.map(({ text }) => text).join());
  return { client, rows };
}

function streamOf(bytes: Bytes, onread: (count: number) => void = () => undefined): ReadableStream<Bytes> {
  let at = 0;
  return new ReadableStream({
    pull(stream) {
      if (at < bytes.length) stream.enqueue(bytes.slice(at, (at += 10_001)));
      else stream.close();
      onread(at);
    },
  });
}

test('the first rows of a large file are shown before the rest is read', async () => {
  const { client, rows } = start();
  const bytes = encodeText(`name,note\n${'Zoë,"a\nb"\n'.repeat(200_000)}`);
  let [read, readWhenShown] = [0, 0];
  client.shown.subscribe((shown) => shown && (readWhenShown ||= read));
  const stream = streamOf(bytes, (count) => (read = count));
  await openStream(client, stream, { path: 'big.csv', isUtf8: true, onprogress: () => undefined });
  expect(readWhenShown).toBeLessThan(300_000);
  expect(client.shown.value?.outline).toMatchObject({ totalRows: 200_000, notes: [] });
  expect(rows()?.[0]).toBe('Zoë,a\nb');
});

test.each([
  ['UTF-16', Buffer.from('\uFEFFStadt;Größe\r\nKöln;1,5', 'utf16le')],
  ['Windows-1252', Buffer.from('Stadt;Größe\r\nKöln;1,5', 'latin1')],
])('a file in %s opens', async (_, bytes) => {
  const { client, rows } = start();
  await openStream(client, streamOf(new Uint8Array(bytes)), {
    path: 'a.csv',
    isUtf8: false,
    onprogress: () => undefined,
  });
  expect(rows()).toEqual(['Köln,1,5']);
});

test('an edited row stays in its place until the table is arranged again', async () => {
  const { client, rows } = start();
  void client.change({ sort: { column: 1, direction: 'ascending' } });
  await client.open(textSource('item,price\nTea,3\nJam,1', 'a.csv'));
  const saving = client.openEdited(textSource('item,price\nTea,3\nJam,9', 'a.csv'), { row: 0, column: 1 }, [
    ['9'],
  ]);
  expect(rows()).toEqual(['Jam,9', 'Tea,3']);
  await saving;
  expect(rows()).toEqual(['Jam,9', 'Tea,3']);
  await client.open(textSource('item,price\nTea,3\nJam,9\nOil,5', 'a.csv'));
  expect(rows()).toEqual(['Tea,3', 'Oil,5', 'Jam,9']);
});
