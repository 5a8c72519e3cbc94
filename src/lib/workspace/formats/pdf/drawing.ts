import { GlobalWorkerOptions, PDFWorker, type PDFDocumentProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import rendererAddress from 'pdfjs-dist/legacy/build/pdf.renderer.mjs?worker&url';
import { delay } from '$lib/base/async';
import type { Bytes } from '$lib/base/bytes';
import { TemporaryError } from '$lib/base/errors';
import { openPdf } from './open';

/** The decoders for scans, and two symbol fonts. For any other font that a PDF leaves out, the device's own is used. */
const DATA_FILES = import.meta.glob<string>(
  [
    '/node_modules/pdfjs-dist/wasm/{jbig2,openjpeg}.wasm',
    '/node_modules/pdfjs-dist/standard_fonts/Foxit{Symbol,Dingbats}.pfb',
  ],
  { query: '?url&no-inline', import: 'default', eager: true },
);

/** A parser that is stuck on a page never confirms that it has closed, so it is ended after this time. */
const CLOSE_TIMEOUT_MS = 5000;

// Pages are painted in a second worker, so that a heavy page does not hold up the tab.
GlobalWorkerOptions.rendererSrc = rendererAddress;

/** Opens a PDF so that its pages can be drawn. It stays open until the signal aborts, which ends its workers. */
export function openForDrawing(bytes: Bytes, signal: AbortSignal): Promise<PDFDocumentProxy> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const parser = new Worker(new URL('./pdf-parser.worker.ts', import.meta.url), { type: 'module' });
    parser.onerror = () =>
      reject(new TemporaryError('The PDF viewer could not be loaded. Try again while online.'));
    const opening = openPdf(bytes, { worker: PDFWorker.create({ port: parser, verbosity: 0 }) }, DATA_FILES);
    const end = (): void => parser.terminate();
    opening.then(resolve, reject);
    opening.catch(end);

    signal.addEventListener('abort', () => {
      reject(signal.reason as Error);
      const closed = opening.then((pdf) => pdf.loadingTask.destroy());
      Promise.race([closed, delay(CLOSE_TIMEOUT_MS)]).then(end, end);
    });
  });
}
