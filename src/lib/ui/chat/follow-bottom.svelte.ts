import type { Attachment } from 'svelte/attachments';
import { on } from 'svelte/events';

const NEAR_BOTTOM_PX = 24;

/** Keeps a scroller at its bottom as its content grows, until the user scrolls up. Returning to the bottom resumes. */
export class BottomFollower {
  following = $state(true);
  #scroller: HTMLElement | undefined;
  #top = 0;
  #height = 0;

  /** For the scroller's only child. */
  readonly attach: Attachment<HTMLElement> = (content) => {
    const scroller = content.parentElement as HTMLElement;
    this.#scroller = scroller;
    const observer = new ResizeObserver(() => this.#settle());
    observer.observe(content);
    observer.observe(scroller);
    const stop = on(scroller, 'scroll', () => this.#noteScroll(scroller), { passive: true });
    return () => {
      observer.disconnect();
      stop();
    };
  };

  resume(): void {
    this.following = true;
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
    if (rise > 1 && gap > 1) this.following = false;
    else if (gap < NEAR_BOTTOM_PX && scrollTop > this.#top) this.following = true;
    this.#top = scrollTop;
    this.#height = scrollHeight;
  }
}
