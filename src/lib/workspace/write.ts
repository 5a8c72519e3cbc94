import {
  checkFileSize,
  isEditable,
  MAX_EDITABLE_BYTES,
  type Bytes,
  type FileChange,
  type Revision,
  type RevisionAuthor,
  type WorkspaceFile,
} from '$lib/domain/files';
import { newId, sha256 } from '$lib/domain/ids';
import { encodeText, exactText, splitLines } from '$lib/domain/text';
import type { Canvas } from './canvas';
import { diffLines, mergeText } from './merge';
import type { Volume } from './volume';

export interface WriteOptions {
  author: RevisionAuthor;
  /** The hash of the content that the writer last read. What changed since is kept. Without it, the write replaces. */
  base?: string;
  /** For a new file. */
  language?: string;
}

export interface WriteResult {
  change: FileChange;
  /** Both sides changed the same lines. The present text stayed there, and the writer's version is a proposal. */
  conflict: boolean;
}

/** The one way in for every writer but the editor. Call it inside the volume's queue. */
export async function writeFile(
  volume: Volume,
  path: string,
  content: string | Bytes,
  options: WriteOptions,
): Promise<WriteResult> {
  checkFileSize(path, content.length);
  const incoming = typeof content === 'string' ? content : (exactText(content) ?? content);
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
  { author, language }: WriteOptions,
): Promise<WriteResult> {
  const id = newId();
  const { hash, number } = await volume.snapshot(id, content, author, {
    record: { id, path, language, createdAt: Date.now() },
  });
  const added = typeof content === 'string' ? splitLines(content).length : undefined;
  return { change: { id, path, hash, before: null, revision: number, added }, conflict: false };
}

/** Content that cannot be merged. Whatever it replaces stays in the history. */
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
  const { hash, number } = await volume.snapshot(id, content, author);
  return { change: { id, path, hash, before: before.hash, revision: number }, conflict: false };
}

async function merge(
  volume: Volume,
  file: WorkspaceFile,
  canvas: Canvas | undefined,
  incoming: string,
  options: WriteOptions,
): Promise<WriteResult> {
  const { id, path } = file;
  const { blobs } = volume.store;
  const base = options.base === undefined ? undefined : await blobs.text(options.base);
  const present = canvas?.content ?? (await blobs.text(file.revision.hash));
  const { text, alternative } = await mergeText(base ?? present, present, incoming);
  const hunks = await diffLines(splitLines(present), splitLines(text));
  // A large diff takes a while, and the user may have typed meanwhile.
  if (canvas && canvas.content !== present) return merge(volume, file, canvas, incoming, options);

  canvas?.apply(hunks, text);
  const before = canvas ? await keepTyping(volume, file, canvas, present) : file.revision;
  const { hash, number } = await volume.snapshot(id, text, options.author, { canvas });
  if (alternative !== undefined) {
    const offered = await volume.putBlob(alternative);
    volume.table.proposals.put({
      // A writer that tries the same text again makes no second offer.
      id: `${id}.${offered}`,
      file: id,
      time: Math.max(Date.now(), (volume.table.proposals.value.at(-1)?.time ?? 0) + 1),
      hash: offered,
      base: hash,
      author: options.author,
    });
  }
  const added = hunks.reduce((sum, { lines }) => sum + lines.length, 0);
  const removed = hunks.reduce((sum, { start, end }) => sum + end - start, 0);
  return {
    change: { id, path, hash, before: before.hash, revision: number, added, removed },
    conflict: alternative !== undefined,
  };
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
