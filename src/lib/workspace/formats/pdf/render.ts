import type { PDFPageProxy } from 'pdfjs-dist';
import { unlessAborted } from '$lib/base/async';
import type { Bytes } from '$lib/base/bytes';
import { requireEngine } from '$lib/engines/store';
import { MAX_SIDE, redraw } from '$lib/models/request/redraw';

interface PagePicture {
  bytes: Bytes;
  mediaType: string;
}

/** Draws pages of a PDF, counted from 1, as pictures of the size that a vision model takes. */
export async function renderPdfPages(
  bytes: Bytes,
  pages: number[],
  signal: AbortSignal,
): Promise<PagePicture[]> {
  await unlessAborted(requireEngine('pdf'), signal);
  const { openForDrawing } = await import('./drawing');
  const finished = new AbortController();
  try {
    const pdf = await openForDrawing(bytes, AbortSignal.any([signal, finished.signal]));
    const pictures: PagePicture[] = [];
    for (const number of pages) {
      if (number < 1 || number > pdf.numPages)
        throw new Error(`It has no page ${number}. Its last page is ${pdf.numPages}.`);
      pictures.push(await unlessAborted(pdf.getPage(number).then(drawPage), signal));
    }
    return pictures;
  } finally {
    finished.abort();
  }
}

async function drawPage(page: PDFPageProxy): Promise<PagePicture> {
  const { width, height } = page.getViewport({ scale: 1 });
  const viewport = page.getViewport({ scale: MAX_SIDE / Math.max(width, height) });
  const canvas = document.createElement('canvas');
  canvas.width = Math.max(1, Math.round(viewport.width));
  canvas.height = Math.max(1, Math.round(viewport.height));
  const task = page.render({ canvas, viewport });
  // PDF.js waits for animation frames, which a background tab never gets. Its only public way round that is to draw
  // for a printer, which leaves out some comments and form fields.
  Object.assign(task._internalRenderTask as unknown as object, { _useRequestAnimationFrame: false });
  await task.promise;
  page.cleanup();
  return redraw(await createImageBitmap(canvas), true);
}
