import { newId } from '$lib/base/ids';
import { usesCrlf } from '$lib/base/text';
import type { Revision } from '$lib/domain/files';
import type { Blobs } from '$lib/store/blobs';
import type { FileTable } from '$lib/store/documents/file-table';
import type { Excerpt, MarkEntry, StoredMark } from '$lib/store/documents/mark-entries';
import type { Characters, Span } from './characters';

export type PlacedMark = StoredMark & Span;

/** A file's content with the line ends that its canvas holds. */
export function asInEditor(content: string): string {
  return usesCrlf(content) ? content.replaceAll('\r\n', '\n') : content;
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

  /** The latest version of each mark, whether it has ended or not. */
  get all(): Map<string, StoredMark> {
    return new Map(this.entries.flatMap(({ marks = [] }) => marks.map((mark) => [mark.id, mark])));
  }

  /** The marks that have not ended. One ends too if another device prunes a revision that it needs. */
  get open(): StoredMark[] {
    const closed = new Set(this.entries.flatMap((entry) => entry.closed ?? []));
    return [...this.all.values()].filter(
      ({ id, was, made }) => !closed.has(id) && [made, ...was].every(([name]) => this.revision(name)),
    );
  }

  /** The open marks whose text is still there, in order. Where two devices' marks overlap, the first counts. */
  placedIn(characters: Characters): PlacedMark[] {
    const placed = this.open.flatMap((mark) => {
      const span = characters.spanOf(mark.at);
      return span ? { ...mark, ...span } : [];
    });
    // Two removals meet when the text between them is deleted. The second has then lost its left neighbour.
    const isAdrift = ({ at }: PlacedMark): number =>
      Number('left' in at && at.left.length > 0 && characters.find(at.left).length === 0);
    placed.sort((a, b) => a.from - b.from || a.to - b.to || isAdrift(a) - isAdrift(b));
    const apart: PlacedMark[] = [];
    for (const mark of placed) if (mark.from >= (apart.at(-1)?.to ?? 0)) apart.push(mark);
    return apart;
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
    this.table.marks.put(entry);
    return entry;
  }

  /** What excerpts and the ids of marks call a revision. */
  nameOf({ id }: Revision): string {
    return id.slice(this.file.length);
  }

  revision(name: string): Revision | undefined {
    return this.table.revisions.get(this.file + name);
  }

  /** The revision that first made a mark's change. */
  originOf({ id }: StoredMark): Revision | undefined {
    return this.revision(id.slice(0, id.indexOf('/')));
  }

  /** The text of each list of excerpts. Each revision is read once, and only one is in memory at a time. */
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
