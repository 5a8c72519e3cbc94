import {
  AnnotationMode,
  OPS,
  VerbosityLevel,
  type PDFDocumentProxy,
  type PDFPageProxy,
} from 'pdfjs-dist/legacy/build/pdf.mjs';
// With its parser imported here, PDF.js runs in this worker and does not start one of its own.
import 'pdfjs-dist/legacy/build/pdf.worker.mjs';
import type { Bytes } from '$lib/base/bytes';
import { namePages } from '$lib/domain/page-ranges';
import type { ExtractedDocument, ExtractedPage } from '../document';
import { isReadAsDrawn, type Annotation } from './annotations';
import type { Font } from './content/glyphs';
import { runOperators } from './content/operators';
import { UNMAPPED, type PageContent } from './content/types';
import { watchForDamage, type DamageWatch } from './damage';
import type { Matrix } from './base/geometry';
import { resolveHyphens } from './layout/hyphens';
import { openPdf, type PdfOptions } from './open';
import { pageText, type PageText } from './page';

/** Nothing is drawn here, so pictures are not decoded and fonts are not installed. Bold fonts are known by their names. */
const OPTIONS: PdfOptions = {
  maxImageSize: 0,
  disableFontFace: true,
  useSystemFonts: false,
  fontExtraProperties: true,
  disableWorkerRendering: true,
  verbosity: VerbosityLevel.WARNINGS,
};

/** PDF.js keeps every font that it has loaded until it is told to let go, which is done after this many pages. */
const PAGES_PER_CLEANUP = 100;
const PAGE_NUMBER = /^[-– ]*(?:page )?(?:\d+|[ivx]+)(?: ?(?:of|\/) ?\d+)?[-– ]*$/i;

type Layers = Awaited<ReturnType<PDFDocumentProxy['getOptionalContentConfig']>>;

async function contentOf(
  page: PDFPageProxy,
  annotations: Annotation[],
  layers: Layers,
  damage: DamageWatch,
): Promise<PageContent> {
  const { fnArray, argsArray } = await page.getOperatorList({ annotationMode: AnnotationMode.ENABLE });
  // Content that is damaged from its start gives no operators and no error, but asking for its text does fail.
  if (fnArray.length === 0) await page.streamTextContent().getReader().read();
  // Content that breaks off in the middle of a text gives no warning either.
  if (fnArray.lastIndexOf(OPS.beginText) > fnArray.lastIndexOf(OPS.endText)) damage.count++;
  const { width, height, transform } = page.getViewport({ scale: 1 });
  const drawn = new Set(annotations.filter(isReadAsDrawn).map(({ id }) => id));
  return runOperators(fnArray, argsArray, {
    page: { left: 0, top: 0, right: width, bottom: height },
    transform: transform as Matrix,
    font: (id): Font => {
      // For a font that it could not load, PDF.js gives the error's message.
      const font: Font | string = page.commonObjs.has(id) ? page.commonObjs.get(id) : {};
      return typeof font === 'string' ? { broken: true } : font;
    },
    showsLayer: (layer) => layers.isVisible(layer),
    showsAnnotation: (id) => drawn.has(id),
  });
}

/** Marks the text at one edge of a page if it has the page's number, or if a page nearby has much the same there. */
function edgeMarkdown(texts: PageText[], index: number, edge: 'top' | 'bottom', number: string): string {
  const text = texts[index]?.[edge] ?? '';
  const pattern = (text = ''): string => text.replace(/[\d\s]+/g, '');
  const repeats = [-2, -1, 1, 2].some(
    (step) => texts[index + step]?.[edge] && pattern(texts[index + step]?.[edge]) === pattern(text),
  );
  const numbered = PAGE_NUMBER.test(text) || text.split('  ').includes(number);
  if (!text || !(repeats || numbered)) return text;
  return `[${edge === 'top' ? 'Header' : 'Footer'}: ${text.replace(/\n+/g, '  ')}]`;
}

/** Finishes the pages with what only the whole document can tell. `labels` are their printed numbers. */
function pagesOf(texts: PageText[], labels: string[]): ExtractedPage[] {
  const printedAt = (index: number): string => labels[index] || String(index + 1);
  const markdowns = texts.map(({ body }, index) => {
    const edge = (side: 'top' | 'bottom'): string => edgeMarkdown(texts, index, side, printedAt(index));
    return [edge('top'), body, edge('bottom')].filter(Boolean).join('\n\n');
  });
  return resolveHyphens(markdowns).map((markdown, index) => {
    const [number, printed, unread] = [String(index + 1), printedAt(index), texts[index]?.unread];
    const label = printed !== number ? `Page ${number} (printed as ${printed})` : `Page ${number}`;
    return { label, markdown, ...(unread && { unread }) };
  });
}

async function readDocument(document: PDFDocumentProxy, damage: DamageWatch): Promise<ExtractedDocument> {
  const hasBadPageList = damage.count > 0;
  const layers = await document.getOptionalContentConfig();
  const attached = [...((await document.getAttachments())?.values() ?? [])].map(({ filename }) => filename);
  const texts: PageText[] = [];
  const damaged: number[] = [];
  let unfinished: PageText['unfinished'];
  // Pages are read one at a time, and only their text is kept.
  for (let number = 1; number <= document.numPages; number++) {
    try {
      const page = await document.getPage(number);
      const annotations = (await page.getAnnotations()) as Annotation[];
      const skipped = damage.count;
      const content = await contentOf(page, annotations, layers, damage);
      const isLost = hasBadPageList && content.glyphs.length + content.shapes.length === 0;
      if (isLost || damage.count > skipped) damaged.push(number);
      const text = pageText(
        content,
        annotations,
        page.getViewport({ scale: 1 }).transform as Matrix,
        unfinished,
      );
      ({ unfinished } = text);
      texts.push({ ...text, unfinished: undefined });
      attached.push(...annotations.flatMap(({ file }) => file?.filename ?? []));
      page.cleanup();
    } catch (cause) {
      if (!(cause instanceof Error && cause.name.endsWith('Exception'))) throw cause;
      damaged.push(number);
      texts.push({ top: '', body: '', bottom: '' });
    }
    if (number % PAGES_PER_CLEANUP === 0) await document.cleanup();
  }
  if (
    damaged.length > 0 &&
    texts.every(({ top, body, bottom, unread }) => !(top || body || bottom || unread))
  )
    throw new Error('It is damaged, or not a PDF.');

  const pages = pagesOf(texts, (await document.getPageLabels()) ?? []);

  const info = (await document.getMetadata()).info as { IsXFAPresent?: boolean; IsAcroFormPresent?: boolean };
  const unmapped = pages.flatMap(({ markdown }, index) => (markdown.includes(UNMAPPED) ? index + 1 : []));
  const omissions = [...new Set(attached)].map((name) => `the attached file ${name}`);
  if (info.IsXFAPresent && !info.IsAcroFormPresent)
    omissions.push('a form in the XFA format, with its values');
  if (unmapped.length > 0)
    omissions.push(
      `characters that their font does not identify, shown as ${UNMAPPED} on ${namePages(unmapped)}`,
    );
  // Where the list of pages is broken, PDF.js counts them only up to the break.
  const further =
    damaged.includes(pages.length) && !pages.at(-1)?.markdown ? ' and any pages that follow' : '';
  if (damaged.length > 0) omissions.push(`damaged content on ${namePages(damaged)}${further}`);
  return { pages, pictures: [], omissions };
}

/** A PDF as Markdown, page by page. */
export async function readPdf(bytes: Bytes): Promise<ExtractedDocument> {
  const damage = watchForDamage();
  let lacksMap = false;
  try {
    const document = await openPdf(bytes, { ...OPTIONS, onFetchFailure: () => (lacksMap = true) });
    const read = await readDocument(document, damage).finally(() => document.loadingTask.destroy());
    // The text is stored for good, so it must not lack what a later attempt could read.
    if (lacksMap)
      throw new Error('A character map that it needs could not be loaded. Try again while online.');
    return read;
  } finally {
    damage.stop();
  }
}
