import { transfer } from 'comlink';
import type { Bytes } from '$lib/base/bytes';
import type { Source, TableClient } from './table-client';

/** The file goes to the worker in batches of this size. The first is shown while the others are read. */
const BATCH_BYTES = 256 * 1024;

export function textSource(text: string, path: string): Source {
  return { text, open: (service) => service.openText(text, path) };
}

interface StreamedFile {
  path: string;
  isUtf8: boolean;
  /** Called with the number of bytes that have been read. */
  onprogress: (bytes: number) => void;
}

/** Shows the start of a CSV file as soon as that is read, and then the whole file. */
export async function openStream(
  client: TableClient,
  stream: ReadableStream<Bytes>,
  { path, isUtf8, onprogress }: StreamedFile,
): Promise<void> {
  const reader = stream.getReader();
  for (let total = 0, isWhole = false; !isWhole;) {
    const isFirst = total === 0;
    const batch: Bytes[] = [];
    for (const end = total + BATCH_BYTES; total < end && !isWhole;) {
      const { done, value } = await reader.read();
      isWhole = done;
      if (value) batch.push(value);
      total += value?.length ?? 0;
    }
    const buffers = [...new Set(batch.map(({ buffer }) => buffer))];
    await client.worker.call((service) => service.append(transfer(batch, buffers)));
    onprogress(total);
    const state = { isUtf8, isWhole };
    if (isFirst || isWhole)
      await client.open({ partial: !isWhole, open: (service) => service.openAppended(path, state) });
  }
}
