import { unlessAborted } from '$lib/base/async';
import type { WorkspaceFile } from '$lib/domain/files';
import { readerOf } from '$lib/workspace/checkout/download/lookup';
import type { Workspace } from '$lib/workspace/files/workspace';
import type { ExportedFile, WriteOptions } from './document';
import type { ExportFormat } from './formats';
import { openComments } from './open-comments';
import { prepareDocument } from './prepare';

/** A file that is not in UTF-8 is stored as binary. */
async function readOtherEncoding(workspace: Workspace, { id, path }: WorkspaceFile): Promise<string> {
  const { decodeText } = await import('$lib/base/encoding');
  const text = await decodeText(await workspace.read(id));
  if (text.includes('\0')) throw new Error(`${path} does not hold text.`);
  return text;
}

/** Prepares a Markdown file as it stands now, with what has just been typed. */
export async function prepareFile(
  workspace: Workspace,
  file: WorkspaceFile,
  options: WriteOptions,
): ReturnType<typeof prepareDocument> {
  const { id, path, revision } = file;
  const text = await (revision.binary ? readOtherEncoding(workspace, file) : workspace.readText(id));
  const comments = await openComments(workspace, id, text);
  const { document, notes } = await prepareDocument({ path, text, readFile: readerOf(workspace) }, options);
  return { document: { ...document, comments }, notes };
}

export async function exportDocument(
  workspace: Workspace,
  file: WorkspaceFile,
  format: ExportFormat,
  options: WriteOptions,
): Promise<ExportedFile> {
  const { signal, onProgress } = options;
  const [write, { document, notes }] = await unlessAborted(
    Promise.all([format.load(), prepareFile(workspace, file, options)]),
    signal,
  );
  onProgress?.('Writing the file');
  const written = await unlessAborted(write(document, options), signal);
  return { bytes: written.bytes, notes: [...new Set([...notes, ...written.notes])] };
}
