import { isPicture, readerIdOf } from '$lib/domain/file-kinds';
import type { WorkspaceFile } from '$lib/domain/files';
import { derive } from '$lib/store/derived';
import { extract } from '../extraction/extract';
import { documentText, type FileText } from '../formats/document-text';
import { encodingHint } from '$lib/base/encoding-hint';
import type { Workspace } from './workspace';

/** Increase this when a reader's output changes, so that stored texts are extracted again. */
const READERS_VERSION = 2;

/** The file's bytes are not simply its text. */
export function needsExtracting({ path, revision }: WorkspaceFile): boolean {
  return revision.binary === true || readerIdOf(path) !== undefined;
}

export type FileReader = Pick<Workspace, 'read' | 'readText' | 'volume'>;

/**
 * A file as text, be it a document or text in any encoding. Undefined when it has no such form. Each content is
 * extracted once, and its text is then stored.
 */
export async function readableFile(
  workspace: FileReader,
  file: WorkspaceFile,
  signal?: AbortSignal,
): Promise<FileText | undefined> {
  const { id, path, revision } = file;
  if (!needsExtracting(file)) return { text: await workspace.readText(id) };
  if (isPicture(path)) return undefined;
  const { store } = workspace.volume;
  const kind = readerIdOf(path);

  async function compute(): Promise<FileText | undefined> {
    const bytes = await store.blobs.get(revision.hash);
    if (kind) return documentText(await extract(path, (readers) => readers.document(kind, bytes), signal));
    const text = await extract(path, (readers) => readers.text(bytes), signal);
    return text === null ? undefined : { text };
  }

  // The grid decodes a file afresh, so a text that was stored under another hint could differ from what it shows.
  const recipe = `${kind ?? `text ${encodingHint() ?? 'anywhere'}`} ${READERS_VERSION}`;
  return derive(store, revision.hash, { recipe, compute, signal });
}

export async function readableText(workspace: FileReader, file: WorkspaceFile): Promise<string | undefined> {
  return (await readableFile(workspace, file))?.text;
}
