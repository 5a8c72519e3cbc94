/** What the user does inside the frame: keys, the wheel, links and selecting. */
import { MAX_SELECTION_LENGTH } from '$lib/domain/file-places';
import { quote } from '$lib/workspace/formats/quote';
import type { FromFrame } from '../protocol';
import type { PageList } from './page-list';

type Send = (message: FromFrame) => void;

const MAX_WHEEL_PIXELS = 25;

export function handleKeys(list: PageList, slides: boolean, send: Send): void {
  const { scroller } = list;
  addEventListener('focus', () => document.activeElement === document.body && scroller.focus());
  addEventListener('keydown', (event) => {
    const { key, ctrlKey, metaKey, altKey, shiftKey } = event;
    const page = list.current?.number ?? 1;
    // The side arrows are needed for scrolling while a page is wider than the pane.
    const turns = scroller.scrollWidth <= scroller.clientWidth;
    const targets: Partial<Record<string, number>> = {
      Home: 1,
      End: list.pages.length,
      ...(turns && { ArrowLeft: page - 1, ArrowRight: page + 1 }),
      ...(slides && { PageUp: page - 1, PageDown: page + 1, ' ': page + 1 }),
    };
    const target = ctrlKey || metaKey || altKey || shiftKey ? undefined : targets[key];
    if (key === 'f' && (ctrlKey || metaKey)) send({ kind: 'shortcut', name: 'find' });
    else if (key === 'Escape') send({ kind: 'shortcut', name: 'escape' });
    else if (key === 'Enter' && event.target instanceof HTMLAnchorElement) event.target.click();
    else if (target !== undefined) list.goTo(Math.min(target, list.pages.length));
    else return;
    event.preventDefault();
  });
}

/** A browser reports a pinch on a trackpad as the wheel with Ctrl. */
export function handleWheel(list: PageList): void {
  function zoom(event: WheelEvent): void {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const pixels = Math.max(-MAX_WHEEL_PIXELS, Math.min(event.deltaY, MAX_WHEEL_PIXELS));
    list.zoomTo(list.scale * Math.exp(-pixels / 100));
  }
  addEventListener('wheel', zoom, { passive: false });
}

export function handleClicks(list: PageList, send: Send): void {
  list.scroller.addEventListener('pointerdown', ({ target }) => {
    const page = list.pageOf(target as Node);
    if (page) list.setCurrent(page.number);
  });
  list.scroller.addEventListener('click', ({ target, detail }) => {
    const href = (target as Element).closest<HTMLElement>('[data-href]')?.dataset.href;
    if (!href || detail > 1) return;
    if (!href.startsWith('#')) return send({ kind: 'link', href });
    const bookmark = document.getElementById(href.slice(1));
    const page = bookmark && list.pageOf(bookmark);
    if (page) list.reveal(page, bookmark);
  });
}

/** Reports selected text. Returns the function that selects the whole of the present page. */
export function handleSelection(list: PageList, send: Send): () => void {
  let textIsSelected = false;

  function report(first: number, last: number, text: string): void {
    send({ kind: 'selection', first, last, text: text.slice(0, MAX_SELECTION_LENGTH + 1) });
  }

  document.addEventListener('selectionchange', () => {
    const selection = getSelection();
    const range = selection && !selection.isCollapsed ? selection.getRangeAt(0) : undefined;
    const text = range && quote(range, { tracksChanges: true });
    if (range && text) {
      const { startContainer, endContainer } = range;
      report(
        list.pageOf(startContainer)?.number ?? 1,
        list.pageOf(endContainer)?.number ?? list.pages.length,
        text,
      );
    }
    // A click on a page clears selected text, but not a whole page that was added.
    else if (textIsSelected) send({ kind: 'no-selection' });
    textIsSelected = Boolean(text);
  });

  // Text that is copied was selected for that, and not for a message.
  document.addEventListener('copy', () => textIsSelected && send({ kind: 'no-selection' }));

  return () => {
    const { current } = list;
    textIsSelected = false;
    if (!current) return;
    current.draw();
    const range = new Range();
    range.selectNodeContents(current.element);
    report(current.number, current.number, quote(range, { tracksChanges: true }));
  };
}
