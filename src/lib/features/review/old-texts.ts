import { messageOf } from '$lib/base/errors';
import type { Blobs } from '$lib/store/blobs';
import type { Excerpt } from '$lib/store/documents/mark-entries';
import type { MarkLog } from '$lib/workspace/marks/mark-log';

/** The texts that a file's marks replaced, by their lists of excerpts. Each version of a mark has a new list. */
export class OldTexts {
  readonly #texts = new WeakMap<Excerpt[], string>();
  readonly #failures = new WeakMap<Excerpt[], string>();

  constructor(
    private readonly log: MarkLog,
    private readonly blobs: Blobs,
  ) {}

  of(was: Excerpt[]): string | undefined {
    return this.#texts.get(was);
  }

  /** Why the text could not be read. */
  failureOf(was: Excerpt[]): string | undefined {
    return this.#texts.has(was) ? undefined : this.#failures.get(was);
  }

  /** Reads those of the marks with these ids, or of all. A revision that cannot be fetched affects only its own marks. */
  async read(ids?: string[], { retry = true } = {}): Promise<void> {
    // More marks can arrive while it reads.
    for (let retries = retry; ; retries = false) {
      const byRevisions = new Map<string, Excerpt[][]>();
      for (const { id, was } of this.log.open) {
        if (this.#texts.has(was) || (!retries && this.#failures.has(was)) || (ids && !ids.includes(id)))
          continue;
        const revisions = [...new Set(was.map(([name]) => name))].sort().join();
        if (!byRevisions.get(revisions)?.push(was)) byRevisions.set(revisions, [was]);
      }
      if (byRevisions.size === 0) return;
      for (const lists of byRevisions.values()) await this.#readTogether(lists);
    }
  }

  async #readTogether(lists: Excerpt[][]): Promise<void> {
    try {
      const texts = await this.log.read(this.blobs, lists);
      lists.forEach((was, index) => this.#texts.set(was, texts[index] as string));
    } catch (error) {
      for (const was of lists) this.#failures.set(was, messageOf(error));
    }
  }
}
