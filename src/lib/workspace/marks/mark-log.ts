import { newId } from '$lib/base/ids';
import { usesCrlf } from '$lib/base/text';
import type { Revision } from '$lib/domain/files';
import type { Blobs } from '$lib/store/blobs';
import type { FileTable } from '$lib/store/documents/file-table';
import type { Excerpt, MarkEntry, Run, StoredMark } from '$lib/store/documents/mark-entries';
import type { Characters, Span } from './characters';

export type PlacedMark = StoredMark & Span;

/** A file's content with the line ends that its canvas holds. */
export function asInEditor(content: string): string {
  return usesCrlf(content) ? content.replaceAll('\r\n', '\n') : content;
}

/** What a mark's id calls the revision that first made its change. */
export function originNameOf({ id }: Pick<StoredMark, 'id'>): string {
  return id.slice(0, id.indexOf('/'));
}

/** The marks of one canvas. Those of a canvas that has been replaced are never read again. */
export class MarkLog {
  constructor(
    private readonly table: FileTable,
    readonly file: string,
    readonly canvas: string,
  ) {}

  /** Oldest first. */
  get entries(): MarkEntry[] {
    return this.table.marks.value.filter(({ canvas }) => canvas === this.canvas);
  }

  get #closed(): Set<string> {
    return new Set(this.entries.flatMap(({ closed = [] }) => closed));
  }

  /** The marks that have not ended. One ends too if another device prunes a revision that it needs. */
  get open(): StoredMark[] {
    const closed = this.#closed;
    const latest = new Map(this.entries.flatMap(({ marks = [] }) => marks.map((mark) => [mark.id, mark])));
    return [...latest.values()].filter(
      ({ id, was, made }) => !closed.has(id) && [made, ...was].every(([name]) => this.revision(name)),
    );
  }

  /** The open marks whose text is still there, in order. Where two devices' marks overlap, the first counts. */
  placedIn(characters: Characters): PlacedMark[] {
    const restored = this.#restoredByExcerpt();
    const placed = this.open.flatMap((mark) => {
      const own = characters.spanOf(mark.at);
      if (!own) return [];
      // Another device may have reverted an earlier form of the change. Its copy of the old text is then part of this one.
      const spans = [own, ...characters.find(mark.was.flatMap((each) => restored.get(String(each)) ?? []))];
      return {
        ...mark,
        from: Math.min(...spans.map(({ from }) => from)),
        to: Math.max(...spans.map(({ to }) => to)),
      };
    });
    // Two removals meet when the text between them is deleted. The second has then lost its left neighbour.
    const isAdrift = ({ at }: PlacedMark): number =>
      Number('left' in at && at.left.length > 0 && characters.find(at.left).length === 0);
    placed.sort((a, b) => a.from - b.from || a.to - b.to || isAdrift(a) - isAdrift(b));
    const apart: PlacedMark[] = [];
    for (const mark of placed) {
      const last = apart.at(-1);
      // Two devices replaced the same text, which must come back only once.
      if (last && mark.from <= last.to && mark.was.length > 0 && String(mark.was) === String(last.was))
        last.to = Math.max(last.to, mark.to);
      else if (mark.from >= (last?.to ?? 0)) apart.push(mark);
    }
    return apart;
  }

  /** The characters that each Revert brought back, by the first excerpt of their text. */
  #restoredByExcerpt(): Map<string, Run[]> {
    return new Map(
      this.entries.flatMap(({ marks = [], restored }) =>
        restored ? marks.map(({ was }, index) => [String(was[0]), restored[index] ?? []]) : [],
      ),
    );
  }

  /** Returns the entry, or undefined if there was nothing to record. */
  add({ marks, closed, restored }: Pick<MarkEntry, 'marks' | 'closed' | 'restored'>): MarkEntry | undefined {
    if (!marks?.length && !closed?.length) return undefined;
    const { file, canvas } = this;
    const entry: MarkEntry = {
      id: newId(),
      file,
      canvas,
      order: (this.entries.at(-1)?.order ?? 0) + 1,
      ...(marks?.length && { marks: marks.map(({ id, at, was, made }) => ({ id, at, was, made })) }),
      ...(closed?.length && { closed, restored }),
    };
    this.table.doc.transact(() => {
      this.table.marks.put(entry);
      if (closed?.length) this.#forget(new Set([...this.#closed, ...closed]));
    });
    return entry;
  }

  /** Of an entry whose marks have all ended, only the ids that it closed are still needed. A Revert's is kept whole. */
  #forget(closed: Set<string>): void {
    for (const { marks, ...entry } of this.entries) {
      if (entry.restored || !marks?.every(({ id }) => closed.has(id))) continue;
      if (entry.closed) this.table.marks.put(entry);
      else this.table.marks.delete(entry.id);
    }
  }

  /** What excerpts and the ids of marks call a revision. */
  nameOf({ id }: Revision): string {
    return id.slice(this.file.length);
  }

  revision(name: string): Revision | undefined {
    return this.table.revisions.get(this.file + name);
  }

  /** The revision that first made a mark's change. */
  originOf(mark: Pick<StoredMark, 'id'>): Revision | undefined {
    return this.revision(originNameOf(mark));
  }

  /** The text of each list of excerpts. Each revision is read once. */
  async read(blobs: Blobs, lists: Excerpt[][]): Promise<string[]> {
    const texts = new Map<Excerpt, string>();
    const all = lists.flat();
    for (const name of new Set(all.map(([revision]) => revision))) {
      const hash = this.revision(name)?.hash;
      if (!hash) throw new Error('The earlier text has been pruned.');
      const text = asInEditor(await blobs.text(hash));
      for (const each of all) if (each[0] === name) texts.set(each, text.slice(each[1], each[2]));
    }
    return lists.map((list) => list.map((excerpt) => texts.get(excerpt)).join(''));
  }
}
