/** The entry point of the PowerPoint viewer, which runs in the isolated frame. */
import { buildPresentation, parseZipLazyMedia, renderSlide } from '@aiden0z/pptx-renderer/browser';
import type { PreparedFile } from '../protocol';
import { disarmLinks } from './dom';
import type { Drawing, PageSource } from './page';
import { startViewer, type Navigate } from './viewer';

async function* pages({ zip, notes }: PreparedFile, navigate: Navigate): AsyncGenerator<PageSource> {
  const deck = buildPresentation(await parseZipLazyMedia(zip.buffer), { lazySlides: true });
  for (const slide of deck.slides) {
    const draw = (): Drawing => {
      const drawing = renderSlide(deck, slide, {
        pdfjs: false,
        onNavigate: ({ slideIndex, url = '' }) => navigate(slideIndex === undefined ? url : slideIndex + 1),
      });
      disarmLinks(drawing.element);
      return drawing;
    };
    const text = notes[slide.slidePath];
    yield {
      width: deck.width,
      height: deck.height,
      content: draw,
      notes: text ? [{ heading: 'Speaker notes', text }] : [],
    };
  }
}

startViewer({ slides: true, pages });
