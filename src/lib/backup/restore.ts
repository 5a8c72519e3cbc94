import type * as Y from 'yjs';
import { withHandle } from '$lib/base/pool';
import type { SuggestedChange } from '$lib/domain/suggested-change';
import { hashesNotReferencedBy } from '$lib/store/blob-queries';
import { deflate } from '$lib/store/blobs';
import { deletedDocumentIds } from '$lib/store/catalog';
import { isQuotaError } from '$lib/store/database';
import { SETTINGS_DOC, workspaceDoc, workspaceIdOf } from '$lib/store/documents/document-ids';
import { FileTable } from '$lib/store/documents/file-table';
import { isPruned } from '$lib/store/documents/prunings';
import {
  mergeDocuments,
  type Merge,
  type MergeBatch,
  type MergeOutcome,
} from '$lib/store/merge/merge-documents';
import type { Store } from '$lib/store/store';
import { sweepAgain } from '$lib/store/sweep/sweep';
import type { BackupArchive } from './backup-archive';
import type { JobControls } from './layout';
import { mergeUntrustedUpdate } from './merge-untrusted';
import { markRestoredCanvases } from './restored-canvases';
import type { Index } from './schema';
import { addSettings, deletedSettings, missingSettings } from './settings-records';
import { verify } from './verify';

const BATCH_BYTES = 8 * 1024 ** 2;
const BATCH_DOCUMENTS = 100;

/** A backup that has been read in full and verified. Nothing has been written yet. */
export interface RestorePlan {
  archive: BackupArchive;
  index: Index;
  titles: Map<string, string>;
  /**
   * The documents that were deleted on this device, and that `revive` brings back. They include empty workspaces,
   * which no backup holds.
   */
  deletedDocuments: Set<string>;
  /** The names of the backup's conversations and settings that were deleted on this device. */
  deleted: string[];
}

export interface RestoreReport {
  /** The number of conversations with each outcome. */
  conversations: Record<MergeOutcome, number>;
  notes: string[];
  offers?: SuggestedChange[];
}

export interface RestoreOptions extends JobControls {
  revive?: boolean;
  /** Called with the number of conversations that have been added or changed on disk so far. */
  onStored?(count: number): void;
}

export async function planRestore(
  store: Store,
  archive: BackupArchive,
  options: JobControls & { passphrase?: string } = {},
): Promise<RestorePlan> {
  const index = await archive.unlock(options.passphrase);
  const titles = await verify(archive, index, options);
  await store.flush();
  const gone = new Set(await deletedDocumentIds(store));
  const workspaces = new Set([
    ...index.documents.map(({ workspace }) => workspace),
    ...index.settings.projects.map(({ id }) => id),
  ]);
  const deletedDocuments = new Set([
    ...index.documents
      .filter(({ id, workspace }) => gone.has(id) || gone.has(workspaceDoc(workspace)))
      .map(({ id }) => id),
    ...[...gone].filter((id) => workspaces.has(workspaceIdOf(id) ?? '')),
  ]);
  const deleted = [
    ...[...deletedDocuments].flatMap((id) => titles.get(id) ?? []),
    ...(await withHandle(store.open(SETTINGS_DOC), ({ doc }) => deletedSettings(doc, index.settings))),
  ];
  return { archive, index, titles, deletedDocuments, deleted };
}

/** Gathers documents and their contents into transactions of a bounded size. */
class BatchWriter {
  readonly outcomes = new Map<string, MergeOutcome>();
  #batch: MergeBatch = { merges: [], blobs: [], refs: [] };
  #bytes = 0;
  #stored = 0;
  #commits = 0;

  constructor(
    private readonly store: Store,
    private readonly plan: RestorePlan,
    private readonly job: RestoreOptions,
  ) {}

  async add(merge: Merge, size: number, hashes: string[]): Promise<void> {
    const commits = this.#commits;
    for (const hash of hashes) await this.#addContent(merge.id, hash);
    this.#batch.merges.push(merge);
    this.#bytes += size;
    const isSplit = this.#commits > commits;
    if (isSplit || this.#bytes > BATCH_BYTES || this.#batch.merges.length >= BATCH_DOCUMENTS)
      await this.commit();
    if (!isSplit || this.outcomes.get(merge.id) === 'deleted') return;
    // A sweep may have removed blobs that were committed before their document, so any that are gone are added
    // again.
    for (const hash of await hashesNotReferencedBy(this.store, merge.id, hashes))
      await this.#addContent(merge.id, hash);
  }

  async commit(): Promise<void> {
    const outcomes = await mergeDocuments(this.store, this.#batch).catch((error: unknown) => {
      throw isQuotaError(error) ? new Error('Storage is full.') : error;
    });
    for (const [id, outcome] of outcomes) {
      this.outcomes.set(id, outcome);
      if (this.plan.titles.has(id) && (outcome === 'added' || outcome === 'updated')) this.#stored++;
    }
    this.#commits++;
    this.job.onStored?.(this.#stored);
    this.#batch = { merges: [], blobs: [], refs: [] };
    this.#bytes = 0;
  }

  async #addContent(doc: string, hash: string): Promise<void> {
    const content = this.plan.index.contents[hash];
    if (!content) return;
    const bytes = await this.plan.archive.read(content.entry);
    this.#batch.blobs.push({
      hash,
      data: content.text ? await deflate(bytes) : bytes,
      deflated: content.text,
    });
    this.#batch.refs.push({ doc, hash });
    if ((this.#bytes += bytes.length) > BATCH_BYTES) await this.commit();
  }
}

async function restoreSettings(
  store: Store,
  batches: BatchWriter,
  { settings }: Index,
  revive: boolean,
  notes: Set<string>,
): Promise<void> {
  const { plugins, other, contents } = await withHandle(store.open(SETTINGS_DOC), ({ doc }) =>
    missingSettings(doc, settings, revive),
  );
  const skillFiles = plugins.flatMap((plugin) => (plugin.kind === 'skill' ? plugin.files : []));
  const change = (doc: Y.Doc): void =>
    addSettings(doc, missingSettings(doc, settings, revive), store.deviceId).forEach((note) =>
      notes.add(note),
    );
  await batches.add(
    { id: SETTINGS_DOC, revive: false, change },
    0,
    Object.keys(other).length > 0 ? contents : skillFiles.map(({ hash }) => hash),
  );
}

/**
 * Merges a backup into this device's data, and brings back what was deleted only if `revive` is set. A conversation
 * is written after its files, so one that is listed after a cancel or a crash is whole.
 */
export async function restore(
  store: Store,
  plan: RestorePlan,
  { revive = false, ...job }: RestoreOptions = {},
): Promise<RestoreReport> {
  const { archive, index, titles, deletedDocuments } = plan;
  const batches = new BatchWriter(store, plan, job);
  const notes = new Set<string>();
  await restoreSettings(store, batches, index, revive, notes);

  const held = new Set(index.documents.map(({ id }) => id));
  for (const id of revive ? deletedDocuments : [])
    if (!held.has(id)) await batches.add({ id, revive, change: () => undefined }, 0, []);

  const wanted = index.documents.filter(({ id }) => revive || !deletedDocuments.has(id));
  const ordered = [
    ...wanted.filter(({ id }) => !titles.has(id)),
    ...wanted.filter(({ id }) => titles.has(id)),
  ];
  /**
   * Workspaces that were pruned on this device. They are swept again, since the backup brings back the pruned
   * data.
   */
  const pruned = new Set<string>();
  try {
    for (const [done, { id, workspace, entry, contents, source }] of ordered.entries()) {
      job.signal?.throwIfAborted();
      job.onProgress?.(done, ordered.length);
      const update = await archive.read(entry);
      const change = (doc: Y.Doc): void => {
        mergeUntrustedUpdate(id, doc, update, notes, source);
        if (id === workspaceDoc(workspace) && isPruned(new FileTable(doc))) pruned.add(workspace);
      };
      // The store compares `update` with its own values to recover overwritten ones. Redacted values must not take
      // part.
      const applied = source && titles.has(id) ? undefined : update;
      await batches.add(
        { id, revive: deletedDocuments.has(id), change, update: applied },
        update.length,
        contents,
      );
    }
    job.signal?.throwIfAborted();
    await batches.commit();
  } finally {
    await markRestoredCanvases(store, batches.outcomes);
    await sweepAgain(store, pruned);
  }

  const conversations = { added: 0, updated: 0, unchanged: 0, deleted: 0, damaged: 0 };
  for (const id of titles.keys()) conversations[batches.outcomes.get(id) ?? 'deleted']++;
  for (const [id, outcome] of batches.outcomes)
    if (outcome === 'damaged')
      notes.add(
        `“${titles.get(id) ?? id}” is damaged on this device. Delete it, and restore again to get the backup’s copy.`,
      );
  return { conversations, notes: [...notes] };
}
