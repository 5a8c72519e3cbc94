/** The engine "PDF export" begins here. */
import typstAddress from 'virtual:typst';
import { messageOf, TemporaryError } from '$lib/base/errors';
import { WorkerClient } from '$lib/base/worker';
import { fetchAppFile } from '$lib/engines/download';
import { OnlyPrintableError, type Writer } from '../document';
import { compose } from './compose';
import { downloadEngine } from './download';
import type { FetchFamily } from './font-set';
import type { TypstApi } from './worker';

const TIME_LIMIT = { ms: 180_000, error: 'it took more than three minutes' };

/** An engine that there was no room for is fetched each time, so this can fail too. */
async function fetchFile(address: string, signal: AbortSignal): Promise<Blob> {
  try {
    return await (await fetchAppFile(address, signal)).blob();
  } catch (cause) {
    signal.throwIfAborted();
    throw new TemporaryError(`A file for the PDF could not be downloaded: ${messageOf(cause)}`, { cause });
  }
}

export const typeset: Writer = async (document, options) => {
  const { signal, onProgress } = options;
  const fetchFamily: FetchFamily = async ({ engine, files }) => {
    await downloadEngine(engine, options);
    const blobs = await Promise.all(files.map((address) => fetchFile(address, signal)));
    return Promise.all(blobs.map(async (blob) => new Uint8Array(await blob.arrayBuffer())));
  };
  const { job, notes } = await compose(document, fetchFamily, signal);
  onProgress?.('Setting the pages');
  const wasm = await fetchFile(typstAddress, signal);

  const worker = new WorkerClient<TypstApi>(
    new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
    { loadError: 'The typesetter could not be started.', timeout: TIME_LIMIT, signal },
  );
  try {
    const file = await worker.callOnce((api) => api.compile(wasm, job));
    return { bytes: file.bytes, notes: [...notes, ...file.notes] };
  } catch (cause) {
    if (signal.aborted || cause instanceof TemporaryError) throw cause;
    throw new OnlyPrintableError(`The document could not be typeset (${messageOf(cause)}).`, { cause });
  }
};
