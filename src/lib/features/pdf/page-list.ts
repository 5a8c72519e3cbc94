import './page-list.css';
import type { PDFDocumentProxy } from 'pdfjs-dist';
import type { PDFPageView } from 'pdfjs-dist/legacy/web/pdf_viewer.mjs';
import type { Bytes } from '$lib/base/bytes';
import { Signal } from '$lib/base/signal';
import type { PagedView } from '$lib/domain/file-places';
import { openForDrawing } from '$lib/workspace/formats/pdf/drawing';
import { Finder } from './find';
import { widthToFit } from './fit';
import { onZoomGesture, type Point } from './gestures';
import { labelAnnotations, Links } from './links';
import { AnnotationEditorType, AnnotationMode, EventBus, PDFViewer } from './pdfjs';

const MARGIN_PX = 12;
const MIN_SCALE = 0.1;
const MAX_SCALE = 8;
/** While the scale keeps changing, pages are only stretched. They are drawn again after this pause. */
const REDRAW_DELAY_MS = 200;
/** This bounds a page at 32 MB. Where that is not sharp, PDF.js draws the part on screen once more on top. */
const MAX_CANVAS_PIXELS = 2 ** 23;

/**
 * The icon of a comment. PDF.js appends a name that the PDF chooses, and fetches the result. After the final `#`, that
 * name is only a fragment, so nothing is fetched.
 */
const COMMENT_ICON = `data:image/svg+xml,${encodeURIComponent(
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" fill="#fde68a" stroke="#92400e"><path d="M2.5 3.5h19v14H9l-4 4v-4H2.5zM6 8.5h12M6 12.5h8"/></svg>',
)}#`;

/**
 * A PDF's pages in a scrolling element. PDF.js's viewer draws those on screen, with their text and links, and keeps
 * only the last ten. It is given no engine for scripts, so none can run.
 */
export class PageList {
  /** The page that takes up most of the screen, counted from 1. */
  readonly page = new Signal(1);
  readonly zoom = new Signal<number | 'fit'>('fit');
  /** The scale at which the pages are as wide as the element. */
  readonly fit = new Signal(1);
  readonly finder: Finder;
  readonly #viewer: PDFViewer;
  /** A page that was asked for while the element was hidden, and so could not scroll. */
  #wantedPage: number | undefined;

  /** `element` must be positioned absolutely and hold one empty `div`. Everything is released when the signal aborts. */
  static async open(
    bytes: Bytes,
    element: HTMLDivElement,
    start: PagedView,
    signal: AbortSignal,
  ): Promise<PageList> {
    const pdf = await openForDrawing(bytes, signal);
    await pdf.getPage(1).catch((cause: unknown) => {
      throw new Error('It is damaged, and its first page cannot be found.', { cause });
    });
    signal.throwIfAborted();
    const list = new PageList(pdf, element, signal);
    await new Promise((resolve) => list.#viewer.eventBus.on('pagesinit', resolve));
    list.#showAt(start);
    list.#followSize(signal);
    return list;
  }

  private constructor(
    readonly pdf: PDFDocumentProxy,
    element: HTMLDivElement,
    signal: AbortSignal,
  ) {
    const eventBus = new EventBus();
    const linkService = new Links({ eventBus, ignoreDestinationZoom: true });
    this.finder = new Finder(eventBus, linkService);
    const options = {
      container: element,
      eventBus,
      linkService,
      findController: this.finder.controller,
      // Form fields are drawn with their values, and cannot be typed in, since nothing would save that.
      annotationMode: AnnotationMode.ENABLE,
      annotationEditorMode: AnnotationEditorType.DISABLE,
      enableSelectionRendering: false,
      imageResourcesPath: COMMENT_ICON,
      maxCanvasPixels: MAX_CANVAS_PIXELS,
      abortSignal: signal,
    };
    this.#viewer = new PDFViewer(options);
    linkService.setViewer(this.#viewer);
    linkService.setDocument(pdf);
    this.#viewer.setDocument(pdf);
    signal.addEventListener('abort', () => this.#viewer.setDocument(null));

    eventBus.on('pagechanging', ({ pageNumber }: { pageNumber: number }) => this.page.set(pageNumber));
    eventBus.on('annotationlayerrendered', ({ source }: { source: PDFPageView }) =>
      labelAnnotations(source.div),
    );
    eventBus.on('pagerendered', ({ source, error }: { source: PDFPageView; error?: unknown }) =>
      source.div.classList.toggle('failed', Boolean(error)),
    );
    onZoomGesture(element, signal, (factor, origin) => this.#zoomBy(factor, origin));
  }

  /** A number outside the document leads to its first or last page. */
  goTo(page: number): void {
    const { container } = this.#viewer;
    const number = Math.max(1, Math.min(this.pdf.numPages, page));
    this.page.set(number);
    this.#wantedPage = container.clientWidth === 0 ? number : undefined;
    if (this.#wantedPage) return;
    this.#viewer.currentPageNumber = number;
    container.scrollTop = this.#pageView(number - 1).div.offsetTop - MARGIN_PX;
  }

  setZoom(zoom: number | 'fit'): void {
    this.zoom.set(zoom);
    this.#rescale();
  }

  get #scale(): number {
    return this.zoom.value === 'fit' ? this.fit.value : this.zoom.value;
  }

  #pageView(index: number): PDFPageView {
    return this.#viewer.getPageView(index) as PDFPageView;
  }

  #zoomBy(factor: number, origin: Point): void {
    this.zoom.set(Math.max(MIN_SCALE, Math.min(MAX_SCALE, this.#scale * factor)));
    this.#rescale(origin);
  }

  #rescale(origin?: Point): void {
    const scaleFactor = this.#scale / this.#viewer.currentScale;
    this.#viewer.updateScale({ scaleFactor, origin, drawingDelay: REDRAW_DELAY_MS });
  }

  #showAt({ page, zoom }: PagedView): void {
    this.#measureFit();
    this.zoom.set(zoom);
    this.#viewer.currentScale = this.#scale;
    this.goTo(page);
  }

  #followSize(signal: AbortSignal): void {
    const observer = new ResizeObserver(() => this.#refit());
    observer.observe(this.#viewer.container);
    signal.addEventListener('abort', () => observer.disconnect());
    // Until the other pages have been looked up, each is taken to have the size of the first.
    this.#viewer.eventBus.on('pagesloaded', () => signal.aborted || this.#refit());
  }

  #refit(): void {
    if (this.#viewer.container.clientWidth === 0) return;
    this.#measureFit();
    this.#rescale();
    if (this.#wantedPage) this.goTo(this.#wantedPage);
    this.#viewer.update();
  }

  #measureFit(): void {
    const widths = Array.from({ length: this.pdf.numPages }, (_, index) => {
      const { width, scale } = this.#pageView(index);
      return width / scale;
    });
    const scale = (this.#viewer.container.clientWidth - 2 * MARGIN_PX) / widthToFit(widths);
    // The viewer keeps its scale in whole percent. Rounding up would bring a scrollbar.
    this.fit.set(Math.max(MIN_SCALE, Math.floor(scale * 100) / 100));
  }
}
