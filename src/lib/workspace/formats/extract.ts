import type { Bytes } from '$lib/base/bytes';
import { messageOf } from '$lib/base/errors';
import { WorkerClient } from '$lib/base/worker';
import { readerIdOf } from '$lib/domain/file-kinds';
import type { Readers } from './extract.worker';

const TIME_LIMIT_MS = 120_000;

/** The text of a PDF, a Word document or a file in any encoding, read off the main thread. Undefined for other files. */
export async function extractText(path: string, bytes: Bytes): Promise<string | undefined> {
  const kind = readerIdOf(path);
  const worker = new Worker(new URL('./extract.worker.ts', import.meta.url), { type: 'module' });
  const client = new WorkerClient<Readers>(worker, {
    loadError: 'The reader could not be loaded. Try again while online.',
    timeout: { ms: TIME_LIMIT_MS, error: 'Reading it took too long.' },
  });
  try {
    const text = await client.callOnce((readers) => readers[kind ?? 'text'](bytes));
    return !kind && text.includes('\0') ? undefined : text;
  } catch (cause) {
    throw new Error(`${path} cannot be read. ${messageOf(cause)}`, { cause });
  }
}
