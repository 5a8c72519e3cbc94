import type { BlobRow, Seen } from '../database';
import { workspaceDoc, workspaceIdOf } from '../documents/document-ids';

/** A content as an entry carries it: a small one whole, and a large one by its hash alone. */
export type EntryBlob = BlobRow | { hash: string };

/**
 * A change to one document, as devices exchange it. It is valid only while its generation is the highest of its
 * owner, so an entry with a new generation and nothing else is a deletion.
 */
export interface Entry {
  doc: string;
  generation: number;
  update?: Uint8Array;
  /** Contents that the document refers to. */
  blobs: EntryBlob[];
  /** With a new generation: how much of the previous one the deleting device had seen. */
  seen?: Seen;
}

/** A document's owner is the document that it is deleted with: the workspace for a canvas, and otherwise itself. */
export function ownerOf(doc: string): string {
  const workspace = workspaceIdOf(doc);
  return workspace === undefined ? doc : workspaceDoc(workspace);
}

/** Sorts canvases before their workspace, so that a device gets their deletions before the pruning that sweeps them. */
export function canvasesFirst<T>(items: T[], docOf: (item: T) => string): T[] {
  const owners = new Map<string, [canvases: T[], own: T[]]>();
  for (const item of items) {
    const owner = ownerOf(docOf(item));
    const [canvases, own] = owners.get(owner) ?? [[], []];
    (docOf(item) === owner ? own : canvases).push(item);
    owners.set(owner, [canvases, own]);
  }
  return [...owners.values()].flatMap(([canvases, own]) => [...canvases, ...own]);
}
