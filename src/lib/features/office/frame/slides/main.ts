/** The entry point of the PowerPoint viewer, which runs in the isolated frame. */
import { buildPresentation, parseZipLazyMedia, renderSlide } from '@aiden0z/pptx-renderer/browser';
import type { PreparedFile } from '../../protocol';
import { disarmLinks } from '../dom';
import type { Draw, PageSource } from '../page';
import { startViewer, type Navigate } from '../viewer';
import { showOverflow } from './overflow';

async function* pages({ zip, notes = {} }: PreparedFile, navigate: Navigate): AsyncGenerator<PageSource> {
  const deck = buildPresentation(await parseZipLazyMedia(zip.buffer), { lazySlides: true });
  for (const slide of deck.slides) {
    const draw: Draw = (paper) => {
      const drawing = renderSlide(deck, slide, {
        pdfjs: false,
        onNavigate: ({ slideIndex, url = '' }) => navigate(slideIndex === undefined ? url : slideIndex + 1),
      });
      disarmLinks(drawing.element);
      paper.append(drawing.element);
      showOverflow(drawing.element);
      return () => drawing.dispose();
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
