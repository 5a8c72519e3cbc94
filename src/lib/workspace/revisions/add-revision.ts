import type { Bytes } from '$lib/base/bytes';
import { sha256 } from '$lib/base/ids';
import { encodeText } from '$lib/base/text';
import { isEditable, type FileRecord, type Revision, type RevisionAuthor } from '$lib/domain/files';
import type { Patch } from '$lib/domain/patch';
import { packHashed } from '$lib/store/blobs';
import { workspaceDoc } from '$lib/store/documents/document-ids';
import { revisionId } from '$lib/store/documents/revision-list';
import { revisionText } from '$lib/store/revision-text';
import { makePatch } from '../merging/make-patch';
import type { Canvas } from './canvas';
import type { Volume } from './volume';

/** Patches are read with their workspace, so a large change is better kept as a blob. */
const MAX_PATCH_CHARACTERS = 16_000;
/** A patch of up to this size is smaller than the rows of any blob. */
const SMALL_PATCH_CHARACTERS = 200;
/** After this many patches in a row the text is stored whole again, which bounds the time to open any revision. */
const MAX_CHAIN = 1024;

export interface RevisionOptions {
  /** A new file's record, which is stored together with its first revision. */
  record?: FileRecord;
  /** The canvas that the content came from. Another tab may have replaced it by now. */
  canvas?: Canvas;
  /** The revision that the content was made from. The default is the file's last. */
  parent?: Revision;
  merged?: string[];
  foreign?: boolean;
}

/** Stores the content as a patch of the file's last revision where that is smaller, and otherwise whole. */
export async function addRevision(
  volume: Volume,
  file: string,
  content: string | Bytes,
  author: RevisionAuthor,
  options: RevisionOptions,
): Promise<Revision> {
  const { table } = volume;
  const { record, canvas, merged } = options;
  const binary = typeof content !== 'string';
  const bytes = binary ? content : encodeText(content);
  const hash = await sha256(bytes);
  const last = options.parent ?? table.index.value.byId.get(file)?.revision;
  if (last?.hash === hash && !merged) return last;

  const patch = last && !binary ? await patchOf(volume, last, content) : undefined;
  // Another tab may have pruned the parent meanwhile.
  if (patch && !table.revisions.get(last?.id ?? ''))
    return addRevision(volume, file, content, author, options);

  const number = (last?.number ?? 0) + 1;
  const revision: Revision = {
    // The id is derived, so two tabs that save the same typing make the same revision.
    id: revisionId({ file, number, hash }),
    file,
    number,
    hash,
    size: bytes.length,
    ...(binary && { binary }),
    author,
    ...(options.foreign && { foreign: true }),
    time: Date.now(),
    canvas: canvas?.id,
    parent: last?.id,
    patch,
    merged,
  };
  // One commit stores both, because a sweep would delete a blob that no revision refers to yet.
  await volume.store.atomically(async () => {
    if (!patch) volume.store.blobs.putPacked(workspaceDoc(volume.id), await packHashed(bytes, hash, !binary));
    table.doc.transact(() => {
      if (record) table.records.put(record);
      table.revisions.put(revision);
    });
  });
  return revision;
}

async function patchOf({ table, store }: Volume, parent: Revision, text: string): Promise<Patch | undefined> {
  const chain = table.revisions.chain(parent);
  const [whole] = chain;
  if (!table.revisions.get(parent.id)) return undefined;
  // A device that still runs format 1 knows nothing of patches, and could prune the revision that this one needs.
  if (!whole || table.revisions.isFormat1(whole.id)) return undefined;
  if (!isEditable(parent) || chain.length > MAX_CHAIN || !(await store.blobs.row(whole.hash)))
    return undefined;
  // It can be pruned in another tab while it is read.
  const before = await revisionText(store.blobs, table, parent).catch(() => undefined);
  return before === undefined ? undefined : smallPatch(before, text);
}

/** Undefined where the text is better stored whole. */
export function smallPatch(before: string, text: string): Patch | undefined {
  const limit = Math.min(MAX_PATCH_CHARACTERS, SMALL_PATCH_CHARACTERS + text.length / 2);
  return makePatch(before, text.toWellFormed(), limit);
}
