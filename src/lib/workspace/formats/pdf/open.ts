// The legacy build is the one that runs in browsers older than the very latest.
import { getDocument, type PDFDocumentProxy } from 'pdfjs-dist/legacy/build/pdf.mjs';
import type { Bytes } from '$lib/base/bytes';
import { mismatchOf } from '../true-format';

export type PdfOptions = NonNullable<Parameters<typeof getDocument>[0]> & {
  /** Called when a data file cannot be fetched. PDF.js itself goes on without it. */
  onFetchFailure?: () => void;
};

/** Chinese, Japanese and Korean documents often name one of these maps instead of carrying their own. */
const CHARACTER_MAPS = import.meta.glob<string>('/node_modules/pdfjs-dist/cmaps/*.bcmap', {
  query: '?url&no-inline',
  import: 'default',
  eager: true,
});

/** The class through which PDF.js fetches its data files, given their addresses by path. */
function dataFactory(urls: Record<string, string>, onFailure?: () => void): object {
  return class {
    async fetch({ filename }: { filename: string }): Promise<Uint8Array> {
      const url = Object.entries(urls).find(([path]) => path.endsWith(`/${filename}`))?.[1];
      if (!url) throw new Error(`${filename} is not among the data files.`);
      try {
        const response = await fetch(url);
        // Some hosts answer with the app's page for a file that they do not have.
        if (!response.ok || response.headers.get('content-type')?.startsWith('text/html'))
          throw new Error(`${filename} could not be fetched.`);
        return new Uint8Array(await response.arrayBuffer());
      } catch (error) {
        onFailure?.();
        throw error;
      }
    }
  };
}

/**
 * Opens a PDF, or says in a sentence why it cannot. `dataFiles` gives the addresses, by path, of the fonts and
 * decoders that drawing needs. The caller provides PDF.js's worker, and ends with `loadingTask.destroy()`.
 */
export async function openPdf(
  bytes: Bytes,
  { onFetchFailure, ...options }: PdfOptions = {},
  dataFiles: Record<string, string> = {},
): Promise<PDFDocumentProxy> {
  const task = getDocument({
    // PDF.js takes the buffer away from whoever gives it one, so it gets a copy.
    data: new Uint8Array(bytes),
    BinaryDataFactory: dataFactory({ ...CHARACTER_MAPS, ...dataFiles }, onFetchFailure),
    useWorkerFetch: false,
    verbosity: 0,
    ...options,
  });
  return task.promise.catch(async (cause: Error) => {
    await task.destroy();
    // The library's own complaints about a file are named so. Anything else is no fault of the file.
    if (!cause.name.endsWith('Exception')) throw cause;
    if (cause.name === 'PasswordException') throw new Error('It is protected by a password.', { cause });
    throw new Error((await mismatchOf(bytes, 'a PDF')) ?? 'It is damaged, or not a PDF.', { cause });
  });
}
