/** What a workspace document records of its prunings, so that every device can finish them. Emptying a deleted file is one too. */
import * as Y from 'yjs';
import { newId } from '$lib/base/ids';
import { recordIdOf } from '../records/version-map';
import { jsonCopy } from '../records/views';
import { workspaceDoc } from './document-ids';
import type { CanvasRecord, FileTable } from './file-table';
import { contentsInUnknownFields } from './unknown-contents';

/** The map of the times at which revisions were deleted. An update that adds to it may take a patch's parent away. */
export const PRUNINGS = 'prunings';

const KEPT = `${PRUNINGS}.kept`;

export class Prunings {
  readonly #times: Y.Map<number>;
  /** By the id of each revision that a pruning kept, the canvas that its file had then. */
  readonly kept: Y.Map<{ canvas?: CanvasRecord }>;
  /** By the id of each revision that was made without knowing of a pruning, the one that replaced it. */
  readonly moved: Y.Map<string>;
  /** The canvases whose starting content is no longer stored, by the revision that they started from. */
  readonly starts: Y.Map<true>;
  /**
   * Lists of the contents and canvases that a device found unused and removed, by `shortHash` and by document id.
   * That device may not have heard of work that uses one, so a device that needs it sends it again.
   * A revision's id stands for an erased file that the device could not bring back, for lack of that content.
   */
  readonly removed: Y.Map<string[]>;
  /** Lists of the ids of the revisions that went with emptied files. */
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

  /** Has every device clear out what the workspace no longer holds. */
  add(): void {
    this.#times.set(newId(), Date.now());
  }

  /** The id that a revision has come to have, through any number of moves. */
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

/** As much of a content's hash as a revision's id shows. */
export function shortHash(hash: string): string {
  return hash.slice(0, 8);
}

/** The contents that canvases and proposals need, whatever becomes of the revisions that had them. */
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
  return needed;
}

/** The ids of the revisions that have been deleted. Yjs keeps the key of a deleted entry. */
export function prunedRevisions({ doc, revisions }: FileTable): Set<string> {
  const ids = ['history', 'revisions'].flatMap((name) => [...doc.getMap(name)._map.keys()]);
  return new Set(ids.filter((id) => !revisions.get(id)));
}

/** Two writers made this revision, as they do of the same typing. Deleting one's entry leaves the other's. */
export function hasDuplicateEntry({ doc }: FileTable, revision: string): boolean {
  const item = doc.getMap('history')._map.get(revision);
  return !!item?.left && !item.origin;
}

/** Finishes emptying each file of which only another writer's entries of erased revisions are left. Those are no late work. */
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

/** Format 1 left no record of a pruning but its gaps. */
export function isPruned(table: FileTable): boolean {
  return new Prunings(table.doc).count > 0 || prunedRevisions(table).size > 0;
}
