// The legacy build is the one that runs in browsers older than the very latest.
import {
  getDocument,
  GlobalWorkerOptions,
  PDFWorker,
  type PDFDocumentProxy,
} from 'pdfjs-dist/legacy/build/pdf.mjs';
import rendererAddress from 'pdfjs-dist/legacy/build/pdf.renderer.mjs?worker&url';
import { delay } from '$lib/base/async';
import type { Bytes } from '$lib/base/bytes';
import { DataFiles } from './data-files';

/** A parser that is stuck on a page never confirms that it has closed, so it is ended after this time. */
const CLOSE_TIMEOUT_MS = 1000;

// Pages are painted in a second worker, so that a heavy page does not hold up the tab.
GlobalWorkerOptions.rendererSrc = rendererAddress;

/** Opens a PDF for drawing. It stays open until the signal aborts, which ends its workers and frees its memory. */
export function openPdf(bytes: Bytes, signal: AbortSignal): Promise<PDFDocumentProxy> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const parser = new Worker(new URL('./pdf-parser.worker.ts', import.meta.url), { type: 'module' });
    parser.onerror = () => reject(new Error('The PDF engine could not be loaded. Try again while online.'));
    const task = getDocument({
      // The worker takes the bytes away, and the caller may still need its own.
      data: bytes.slice(),
      worker: PDFWorker.create({ port: parser, verbosity: 0 }),
      BinaryDataFactory: DataFiles,
      useWorkerFetch: false,
      verbosity: 0,
    });
    task.promise.then(resolve, (cause: Error) => reject(explain(cause)));
    signal.addEventListener('abort', () => {
      reject(signal.reason as Error);
      void Promise.race([task.destroy(), delay(CLOSE_TIMEOUT_MS)]).finally(() => parser.terminate());
    });
  });
}

function explain(cause: Error): Error {
  // The library's own complaints about a file are named so. Anything else is no fault of the file.
  if (!cause.name.endsWith('Exception')) return cause;
  const locked = cause.name === 'PasswordException';
  return new Error(locked ? 'It is protected by a password.' : 'It is damaged, or not a PDF.', { cause });
}
