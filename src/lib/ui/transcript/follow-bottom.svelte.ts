import type { Attachment } from 'svelte/attachments';
import { on } from 'svelte/events';

const NEAR_BOTTOM_PX = 24;

/**
 * Keeps a scroller at its bottom as its content grows, until the user scrolls up or unfolds more than fits.
 * Returning to the bottom resumes.
 */
export class BottomFollower {
  following = $state(true);
  #scroller: HTMLElement | undefined;
  #top = 0;
  #height = 0;
  #unfolding = false;

  /** Attach this to the scroller's only child. */
  readonly attach: Attachment<HTMLElement> = (content) => {
    const scroller = content.parentElement as HTMLElement;
    this.#scroller = scroller;
    // This scrolls before the first frame, so that a virtual list never renders its top.
    this.#scrollToBottom();
    const observer = new ResizeObserver(() => this.#settle());
    observer.observe(content);
    observer.observe(scroller);
    const stops = [
      () => observer.disconnect(),
      on(scroller, 'scroll', () => this.#noteScroll(scroller), { passive: true }),
      on(content, 'click', ({ target }) => (this.#unfolding = unfolds(target)), { capture: true }),
    ];
    return () => stops.forEach((stop) => stop());
  };

  resume(): void {
    this.following = true;
    this.#unfolding = false;
    this.#scrollToBottom();
  }

  #settle(): void {
    // A scroll made in this same frame has not sent its event yet.
    if (this.#scroller) this.#noteScroll(this.#scroller);
    if (this.following) this.#scrollToBottom();
  }

  #scrollToBottom(): void {
    if (!this.#scroller) return;
    this.#scroller.scrollTop = this.#height = this.#scroller.scrollHeight;
    this.#top = this.#scroller.scrollTop;
  }

  #noteScroll({ scrollTop, scrollHeight, clientHeight }: HTMLElement): void {
    // Content that shrinks pulls the position up by as much, which is not the user's doing.
    const rise = this.#top - scrollTop - Math.max(0, this.#height - scrollHeight);
    const gap = scrollHeight - clientHeight - scrollTop;
    const unfolded = this.#unfolding && scrollHeight > this.#height;
    if (unfolded) this.#unfolding = false;
    if ((rise > 1 || unfolded) && gap > 1) this.following = false;
    else if (gap < NEAR_BOTTOM_PX && scrollTop > this.#top) this.following = true;
    this.#top = scrollTop;
    this.#height = scrollHeight;
  }
}

function unfolds(target: EventTarget | null): boolean {
  return target instanceof Element && !!target.closest('[aria-expanded="false"]:not([aria-haspopup])');
}
