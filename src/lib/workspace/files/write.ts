import { nextTask } from '$lib/base/async';
import type { Bytes } from '$lib/base/bytes';
import { newId, sha256 } from '$lib/base/ids';
import { countLines, encodeText } from '$lib/base/text';
import {
  checkFileSize,
  isEditable,
  MAX_EDITABLE_BYTES,
  textOfFile,
  type FileChange,
  type FileOrigin,
  type Revision,
  type RevisionAuthor,
  type WorkspaceFile,
} from '$lib/domain/files';
import type { Proposal } from '$lib/domain/proposals';
import type { Edit } from '../merging/edits';
import { isProse, startMerge, type Merge } from '../merging/merge';
import type { Canvas } from '../revisions/canvas';
import { addProposal, rivalsOf } from '../revisions/store-proposals';
import type { Volume } from '../revisions/volume';
import { lastUntrustedRevision } from './untrusted-text';
import { capture, updateMarks, type MarkOptions } from './write-marks';

/** Working out this many edits and making them would together hold up the page. */
const MANY_EDITS = 100;

export interface WriteOptions {
  author: RevisionAuthor;
  /** The hash of the content that the writer last read. What changed since is kept. Without it, the write replaces. */
  base?: string;
  /** For a new file. */
  language?: string;
  /** For a new file. */
  origin?: FileOrigin;
  source?: Proposal['source'];
  /** Whether its changes are marked for the user to keep or revert. By default the agent's are. */
  marked?: boolean;
  /** Stops a write that has not changed anything yet. */
  signal?: AbortSignal;
}

export interface WriteResult {
  change: FileChange;
  /** Both sides changed the same words or lines. The present text stayed there, and the writer's version is a proposal. */
  conflict: boolean;
  /** The authors of the text that stayed. */
  rivals: RevisionAuthor[];
}

/** Writes a file. Every writer but the editor goes through this. Call it inside the volume's queue. */
export async function writeFile(
  volume: Volume,
  path: string,
  content: string | Bytes,
  options: WriteOptions,
): Promise<WriteResult> {
  options.signal?.throwIfAborted();
  checkFileSize(path, content.length);
  const incoming = typeof content === 'string' ? content : (textOfFile(content) ?? content);
  const file = volume.table.index.value.byPath.get(path);
  if (!file) return create(volume, path, incoming, options);
  return volume.withCanvas(file.id, (canvas) =>
    typeof incoming === 'string' && incoming.length <= MAX_EDITABLE_BYTES && isEditable(file.revision)
      ? merge(volume, file, canvas, incoming, options)
      : replace(volume, file, canvas, incoming, options),
  );
}

async function create(
  volume: Volume,
  path: string,
  content: string | Bytes,
  { author, language, origin }: WriteOptions,
): Promise<WriteResult> {
  const id = newId();
  const { hash, number } = await volume.snapshot(id, content, author, {
    record: { id, path, language, origin, createdAt: Date.now() },
  });
  const added = typeof content === 'string' ? countLines(content) : undefined;
  return { change: { id, path, hash, before: null, revision: number, added }, conflict: false, rivals: [] };
}

/** Writes content that cannot be merged. Whatever it replaces stays in the history. */
async function replace(
  volume: Volume,
  file: WorkspaceFile,
  canvas: Canvas | undefined,
  content: string | Bytes,
  { author }: WriteOptions,
): Promise<WriteResult> {
  const { id, path } = file;
  const before = canvas ? await keepTyping(volume, file, canvas, canvas.content) : file.revision;
  volume.table.canvases.delete(id);
  const { hash, number } = await volume.snapshot(id, content, author, {
    foreign: restoresUntrustedText(volume, id, author),
  });
  return { change: { id, path, hash, before: before.hash, revision: number }, conflict: false, rivals: [] };
}

async function merge(
  volume: Volume,
  file: WorkspaceFile,
  canvas: Canvas | undefined,
  incoming: string,
  options: WriteOptions,
): Promise<WriteResult> {
  const { id, path } = file;
  const { author, source, signal } = options;
  const { blobs } = volume.store;
  const base = options.base === undefined ? undefined : await blobs.text(options.base);
  const present = canvas?.content ?? (await blobs.text(file.revision.hash));
  const finish = await startMerge(base ?? present, present, incoming, isProse(file), signal);
  signal?.throwIfAborted();

  // A large diff takes a while, and the user may have typed meanwhile.
  const plan = (): { merged: Merge; edits: Edit[] } => {
    const merged = finish(canvas?.content);
    return { merged, edits: canvas ? merged.editsFor(canvas.text.toJSON()) : [] };
  };
  let { merged, edits } = plan();
  if (edits.length > MANY_EDITS) {
    await nextTask();
    signal?.throwIfAborted();
    if (canvas?.content !== merged.present) ({ merged, edits } = plan());
  }
  return volume.store.atomically(async () => {
    const earlier = canvas && capture(canvas);
    canvas?.apply(edits, merged.text);
    const later = canvas && capture(canvas);
    const before = canvas ? await keepTyping(volume, file, canvas, merged.present) : file.revision;
    const after = await volume.snapshot(id, merged.text, author, {
      ...(canvas ? { canvas } : { parent: before }),
      foreign: restoresUntrustedText(volume, id, author),
    });
    const { hash, number } = after;
    await updateMarks(
      volume,
      file,
      canvas,
      { revision: before, content: merged.present, captured: earlier },
      { revision: after, content: merged.text, captured: later },
      markOptionsOf(options),
    );
    const conflict = merged.clashes.length > 0;
    const rivals = conflict ? await rivalsOf(volume, before, options.base, merged) : [];
    if (conflict)
      await addProposal(volume, merged.text, merged.clashes, { file: id, author, source, rivals });
    const change = { id, path, hash, before: before.hash, revision: number, ...merged.countLines() };
    return { change, conflict, rivals };
  });
}

function markOptionsOf({ author, base, source, marked = author === 'agent' }: WriteOptions): MarkOptions {
  return { marked, restores: author === 'user' && !base, undoes: source === 'undo' ? base : undefined };
}

/** A write by the user comes from Restore or Undo. Those copy text from the history, which may be untrusted. */
function restoresUntrustedText({ table }: Volume, id: string, author: RevisionAuthor): boolean {
  const revisions = table.index.value.revisions.get(id) ?? [];
  return author === 'user' && Boolean(lastUntrustedRevision(revisions) ?? table.restored.get(id));
}

/** The revision that holds a canvas's text from before a write. It is a new one only if something was typed. */
async function keepTyping(
  volume: Volume,
  { id, revision }: WorkspaceFile,
  canvas: Canvas,
  text: string,
): Promise<Revision> {
  const untouched = (await sha256(encodeText(text))) === revision.hash;
  return untouched ? revision : volume.snapshot(id, text, 'user', { canvas });
}
