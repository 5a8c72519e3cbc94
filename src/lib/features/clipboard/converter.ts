/** A long paste takes seconds to convert, so that is done in a worker. It is kept, so that a short one does not wait. */
import type { Remote } from 'comlink';
import { TemporaryError } from '$lib/base/errors';
import { WorkerClient } from '$lib/base/worker';
import type { PastedHtml } from './html/convert';

let converter: WorkerClient<typeof PastedHtml> | undefined;

export function startConverter(): WorkerClient<typeof PastedHtml> {
  return (converter ??= new WorkerClient(
    new Worker(new URL('./html/worker.ts', import.meta.url), { type: 'module' }),
    { loadError: 'The converter could not be loaded.' },
  ));
}

/** Parses HTML in the worker, and lends it to `use`. */
export async function withPastedHtml<Result>(
  html: string,
  plain: string,
  use: (pasted: Remote<PastedHtml>) => Promise<Result>,
): Promise<Result> {
  try {
    return await startConverter().call(async (Pasted) => use(await new Pasted(html, plain)));
  } catch (error) {
    if (error instanceof TemporaryError) {
      converter?.terminate();
      converter = undefined;
    }
    throw error;
  }
}
