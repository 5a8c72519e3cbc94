const TEXT_FIELD = 'input, textarea, [contenteditable="true"]';

/**
 * Whether a page may take the focus. Its turn begins when the user runs it or goes into it, outlasts its restarts, and
 * ends with the next thing that the user does in the app.
 */
export class FocusTurn {
  /** The element that holds the page's frames. */
  container: HTMLElement | undefined;
  readonly #closer = new AbortController();
  #hasBegun = false;

  constructor() {
    const { signal } = this.#closer;
    for (const type of ['keydown', 'pointerdown', 'focusin'])
      addEventListener(type, () => (this.#hasBegun = false), { signal, capture: true });
    const noteEntry = (): void => {
      if (this.container?.contains(document.activeElement)) this.begin();
    };
    // The frame becomes the active element only after the window's blur.
    addEventListener('blur', () => setTimeout(noteEntry), { signal });
  }

  /** The user may have gone on to type while the viewer was still loading. */
  get isOn(): boolean {
    return this.#hasBegun && !document.activeElement?.matches(TEXT_FIELD);
  }

  begin(): void {
    this.#hasBegun = true;
  }

  close(): void {
    this.#closer.abort();
  }
}
