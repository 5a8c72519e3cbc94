import type * as Y from 'yjs';
import { Computed } from '$lib/base/signal';
import type { Revision } from '$lib/domain/files';
import { jsonCopy } from '../records/views';

/**
 * A revision as it is stored. The file and the number are left out where the id gives them, and the ids of the file's
 * other revisions lose the file's id at their start.
 */
type Stored = Omit<Revision, 'id' | 'file' | 'number'> & Partial<Revision>;

export function revisionId({ file, number, hash }: Pick<Revision, 'file' | 'number' | 'hash'>): string {
  return `${file}.${number}.${hash.slice(0, 8)}`;
}

/** A workspace's revisions, oldest first. Every pause in typing makes one, so they are stored in a compact form. */
export class RevisionList extends Computed<Revision[]> {
  readonly #stored: Y.Map<Stored>;
  /** Revisions written in format 1, which are stored with all their fields. */
  readonly #format1: Y.Map<Revision>;
  readonly #unpacked = new WeakMap<Stored, Revision>();

  constructor(doc: Y.Doc) {
    super(() =>
      [...new Set([...this.#format1.keys(), ...this.#stored.keys()])]
        .flatMap((id) => this.get(id) ?? [])
        .sort((a, b) => a.number - b.number || a.time - b.time || a.id.localeCompare(b.id)),
    );
    this.#stored = doc.getMap('history');
    this.#format1 = doc.getMap('revisions');
    for (const map of [this.#stored, this.#format1]) map.observe(() => this.invalidate());
  }

  /** It unpacks none. */
  get size(): number {
    return this.#stored.size + this.#format1.size;
  }

  get(id: string): Revision | undefined {
    const stored = this.#stored.get(id);
    if (!stored) return this.#format1.get(id);
    if (!this.#unpacked.has(stored)) this.#unpacked.set(stored, unpack(id, stored));
    return this.#unpacked.get(stored);
  }

  put(revision: Revision): void {
    if (this.isFormat1(revision.id)) this.#format1.set(revision.id, jsonCopy(revision));
    else this.#stored.set(revision.id, jsonCopy(pack(revision)));
  }

  delete(id: string): void {
    this.#stored.delete(id);
    this.#format1.delete(id);
  }

  isFormat1(id: string): boolean {
    return this.#format1.has(id) && !this.#stored.has(id);
  }

  /**
   * The revisions needed to rebuild this one's content: one that is stored whole, and then each patch in turn. The
   * result is empty if another device has pruned one of them, until the device that wrote the patch has rebased it.
   */
  chain(revision: Revision): Revision[] {
    const chain = [revision];
    for (let last = revision; last.patch; chain.push(last)) {
      const parent = this.get(last.parent ?? '');
      if (!parent || parent.number >= last.number) return [];
      last = parent;
    }
    return chain.reverse();
  }
}

function pack(revision: Revision): Stored {
  const { id, file, number, ...rest } = revision;
  const short = (other?: string): string | undefined =>
    other?.startsWith(`${file}.`) ? other.slice(file.length) : other;
  const explicit = id === revisionId(revision) && !file.includes('.') ? {} : { file, number };
  return { ...rest, ...explicit, parent: short(rest.parent), canvas: short(rest.canvas) };
}

function unpack(id: string, stored: Stored): Revision {
  const [file = '', number] = id.split('.');
  const revision = { file, number: Number(number), ...stored, id };
  for (const key of ['parent', 'canvas'] as const)
    if (revision[key]?.startsWith('.')) revision[key] = revision.file + revision[key];
  return revision;
}
