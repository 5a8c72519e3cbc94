import { untrack } from 'svelte';
import { on } from 'svelte/events';
import type { FilePlace, FileSelection } from '$lib/domain/file-places';
import { describeSelection, findText, selectedRange } from './page-text';
import type { SelectionSink } from './sink';

/** The name of the highlight in app.css that marks referenced text while the browser's selection is elsewhere. */
const HIGHLIGHT = 'reference';
/** The viewers whose text is not read from the page. */
const SELF_REPORTING = '[data-reports-selection], iframe';

/**
 * Passes on what the user selects in a viewer. Browsers clear a selection when the user clicks elsewhere, and viewers
 * report one again when they redraw, so a report counts as the user's only while the user is working in the viewer.
 */
export class ViewerSelection {
  #root: HTMLElement | undefined;
  #wasPressedLast = false;
  /** The place of the last selection that was reported, or that a reference led to. */
  #where: string | undefined;
  /** The text that a reference leads to, until it has been drawn. */
  #sought: string | undefined;
  #highlighted: Range | undefined;
  readonly #drawing = new MutationObserver(() => this.#seek());

  constructor(private readonly sink: () => SelectionSink | undefined) {}

  get #isInUse(): boolean {
    const root = this.#root;
    return !!root?.isConnected && (this.#wasPressedLast || root.contains(document.activeElement));
  }

  report(selection: FileSelection | undefined): void {
    untrack(() => {
      const isNew = selection !== undefined && selection.where !== this.#where;
      if (selection) this.#where = selection.where;
      if (isNew || this.#isInUse) this.sink()?.select(selection);
      else if (selection) this.sink()?.refresh(selection);
    });
  }

  goTo(place: FilePlace | undefined): void {
    this.#where = place?.where;
    this.#sought = place?.page === undefined ? place?.text : undefined;
    this.#seek();
  }

  /** Follows the viewer in `root`. Use it as an attachment. */
  watch(root: HTMLElement): () => void {
    this.#root = root;
    const notePress = ({ target }: Event): void =>
      void (this.#wasPressedLast = root.contains(target as Node));
    const stops = [
      on(document, 'pointerdown', notePress, { capture: true }),
      on(document, 'focusin', notePress),
      on(document, 'selectionchange', ({ target }) => target === document && this.#readPage(root)),
      () => this.#drawing.disconnect(),
      () => this.#highlight(undefined),
    ];
    // Text that has been sent or removed is deselected, so that it is not reported again.
    const isWaiting = $derived(this.sink()?.isWaiting);
    $effect(() => {
      if (!isWaiting) return;
      return () => {
        this.#highlight(undefined);
        if (!this.#isInUse && selectedRange(root)) getSelection()?.removeAllRanges();
      };
    });
    this.#seek();
    return () => stops.forEach((stop) => stop());
  }

  #readPage(root: HTMLElement): void {
    const sink = this.sink();
    if (!sink || root.querySelector(SELF_REPORTING)) return;
    const range = selectedRange(root);
    if (!range && !this.#isInUse) return;
    this.#highlight(range?.cloneRange());
    sink.select(range && describeSelection(root, range));
  }

  #seek(): void {
    this.#drawing.disconnect();
    const root = this.#root;
    if (!root || !this.#sought || root.querySelector(SELF_REPORTING)) return;
    const range = findText(root, this.#sought);
    if (!range) return this.#drawing.observe(root, { childList: true, subtree: true });
    this.#sought = undefined;
    this.#highlight(range);
    root.scrollTop +=
      range.getBoundingClientRect().top - root.getBoundingClientRect().top - root.clientHeight / 3;
  }

  #highlight(range: Range | undefined): void {
    if (!('highlights' in CSS)) return;
    if (range) CSS.highlights.set(HIGHLIGHT, new Highlight(range));
    else if (this.#highlighted) CSS.highlights.delete(HIGHLIGHT);
    this.#highlighted = range;
  }
}
