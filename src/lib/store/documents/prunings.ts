/**
 * A pruning permanently deletes a file's earlier revisions, or all revisions of a deleted file (which erases the file).
 * It is recorded in the workspace's document, so that every device can remove the same data from its own storage.
 */
import * as Y from 'yjs';
import { newId } from '$lib/base/ids';
import { recordIdOf } from '../records/version-map';
import { jsonCopy } from '../records/views';
import { baseContents } from './base-contents';
import { workspaceDoc } from './document-ids';
import type { CanvasRecord, FileTable } from './file-table';
import { contentsInUnknownFields } from './unknown-contents';

/** The name of the map that holds the time of each pruning. An update that adds to it may delete a patch's parent. */
export const PRUNINGS = 'prunings';

const KEPT = `${PRUNINGS}.kept`;

/** How the key of a pruning begins if it only cleared the data of a site (see `page-data.ts`). */
const CLEARING = 'site.';

export class Prunings {
  readonly #times: Y.Map<number>;
  /** By the id of each revision that a pruning kept, the canvas that its file had then. */
  readonly kept: Y.Map<{ canvas?: CanvasRecord }>;
  /**
   * Maps each revision that was written before its device heard of a pruning to the rebased revision that replaced it.
   */
  readonly moved: Y.Map<string>;
  /** The canvases whose starting content is no longer stored, by the revision that they started from. */
  readonly starts: Y.Map<true>;
  /**
   * Lists of what devices found unused and removed: blobs by `shortHash`, and canvases by document id. A device may
   * remove one before it hears of work that uses it, so a device that needs it uploads it again. A revision's id in a
   * list stands for an erased file that the device could not restore, because it lacked that content.
   */
  readonly removed: Y.Map<string[]>;
  /** Lists of the ids of the revisions that were deleted when files were erased. */
  readonly erased: Y.Map<string[]>;

  constructor(doc: Y.Doc) {
    this.#times = doc.getMap(PRUNINGS);
    this.kept = doc.getMap(KEPT);
    this.moved = doc.getMap(`${PRUNINGS}.moved`);
    this.starts = doc.getMap(`${PRUNINGS}.starts`);
    this.removed = doc.getMap(`${PRUNINGS}.removed`);
    this.erased = doc.getMap(`${PRUNINGS}.erased`);
  }

  get count(): number {
    return this.#times.size;
  }

  /** Every name in `removed`. */
  get listed(): Set<string> {
    return new Set([...this.removed.values()].flat());
  }

  /** Records a pruning, which makes every device sweep the workspace. */
  add(): void {
    this.#times.set(newId(), Date.now());
  }

  /** As `add`, when nothing but the data of a site has been deleted. */
  addClearing(site: string): void {
    this.#times.set(`${CLEARING}${site}.${newId()}`, Date.now());
  }

  /** The site of each pruning that `addClearing` recorded, by the pruning's key. */
  get clearings(): Map<string, string> {
    const keys = [...this.#times.keys()].filter((key) => key.startsWith(CLEARING));
    return new Map(keys.map((key) => [key, key.slice(CLEARING.length, key.lastIndexOf('.'))]));
  }

  /** Follows `moved` from a revision to its latest replacement. */
  successorOf(revision: string): string {
    const ids = new Set([revision]);
    for (const id of ids) ids.add(this.moved.get(id) ?? id);
    return [...ids].at(-1) ?? revision;
  }

  noteKept(revision: string, canvas: CanvasRecord | undefined): void {
    this.kept.set(revision, jsonCopy({ canvas }));
    if (canvas && canvas.revision !== revision) this.starts.set(canvas.revision, true);
  }

  noteRemoved(names: string[]): void {
    if (names.length > 0) this.removed.set(newId(), [...new Set(names)]);
  }

  noteErased(revisions: string[]): void {
    this.erased.set(newId(), revisions);
  }
}

export function addsPruning(update: Uint8Array): boolean {
  return keysAdded(update, PRUNINGS).length > 0;
}

/** The ids of the revisions that the prunings in an update kept. */
export function revisionsKeptBy(update: Uint8Array): string[] {
  return keysAdded(update, KEPT);
}

function keysAdded(update: Uint8Array, map: string): string[] {
  return Y.decodeUpdate(update).structs.flatMap((item) =>
    item instanceof Y.Item && (item.parent as unknown) === map ? (item.parentSub ?? []) : [],
  );
}

/** The files whose record, revisions or canvas an update of a workspace's or a canvas's document writes to. */
export function filesTouched(doc: string, update: Uint8Array): string[] {
  return doc.startsWith(workspaceDoc(''))
    ? [...keysAdded(update, 'files.versions').map(recordIdOf), ...keysAdded(update, 'history').map(fileIdOf)]
    : [fileIdOf(doc.slice(doc.lastIndexOf('/') + 1))];
}

export function fileIdOf(revision: string): string {
  return revision.split('.')[0] ?? '';
}

/** The part of a content's hash that appears in a revision's id. */
export function shortHash(hash: string): string {
  return hash.slice(0, 8);
}

/** The hashes of the contents that canvases and proposals need, even if the revisions that had them are pruned. */
export function pinnedContents({ doc, canvases, proposals }: FileTable): Set<string> {
  const { starts } = new Prunings(doc);
  return new Set([
    ...canvases.value.flatMap(({ revision, hash }) => (starts.has(revision) ? [] : hash)),
    ...proposals.value.flatMap(({ hash, base }) => [hash, base]),
  ]);
}

/** All the contents that a workspace needs as blobs. */
export function neededContents(table: FileTable): Set<string> {
  const needed = new Set([...pinnedContents(table), ...contentsInUnknownFields(table.doc)]);
  for (const { hash, patch } of table.revisions.value) if (!patch) needed.add(hash);
  // A checkout's base loses a content when its file is pruned.
  const { listed } = new Prunings(table.doc);
  for (const { hash } of baseContents(table)) if (!listed.has(shortHash(hash))) needed.add(hash);
  return needed;
}

/** The ids of the revisions that have been deleted. Yjs keeps the key of a deleted entry. */
export function prunedRevisions({ doc, revisions }: FileTable): Set<string> {
  const ids = ['history', 'revisions'].flatMap((name) => [...doc.getMap(name)._map.keys()]);
  return new Set(ids.filter((id) => !revisions.get(id)));
}

/**
 * Whether two writers each stored this revision, as happens when two tabs or devices save the same typing. Yjs then
 * holds two entries under one key, and deleting one leaves the other.
 */
export function hasDuplicateEntry({ doc }: FileTable, revision: string): boolean {
  const item = doc.getMap('history')._map.get(revision);
  return !!item?.left && !item.origin;
}

/**
 * Finishes erasing each file whose only remaining revisions are duplicate entries of erased ones. Such an entry is not
 * new work, so it must not bring the file back.
 */
export function eraseDuplicateRevisions(table: FileTable): void {
  const prunings = new Prunings(table.doc);
  const erased = new Set([...prunings.erased.values()].flat());
  const all = table.revisions.value;
  const changed = new Set(
    all.flatMap(({ id, file }) => (erased.has(id) && hasDuplicateEntry(table, id) ? [] : file)),
  );
  const duplicates = all.filter(({ file }) => !changed.has(file));
  if (duplicates.length === 0) return;
  table.doc.transact(() => {
    for (const { id } of duplicates) table.revisions.delete(id);
    prunings.add();
  });
}

/** Format 1 did not record prunings, so a deleted revision also counts. */
export function isPruned(table: FileTable): boolean {
  return new Prunings(table.doc).count > 0 || prunedRevisions(table).size > 0;
}
