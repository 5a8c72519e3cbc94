import { readerIdOf, isPicture } from '$lib/domain/file-kinds';
import type { WorkspaceFile } from '$lib/domain/files';
import { extractText } from '../formats/extract';
import type { Workspace } from './workspace';

const KEPT_CHARACTERS = 20_000_000;

/** An agent reads and searches a document in many calls, so recent texts are kept, by content. */
const extracted = new Map<string, string | undefined>();

/** The file's bytes are not simply its text. */
export function needsExtracting({ path, revision }: WorkspaceFile): boolean {
  return revision.binary === true || readerIdOf(path) !== undefined;
}

export type FileReader = Pick<Workspace, 'read' | 'readText'>;

/** A file as text, be it a PDF, a Word document or text in any encoding. Undefined when it has no such form. */
export async function readableText(workspace: FileReader, file: WorkspaceFile): Promise<string | undefined> {
  const { id, path, revision } = file;
  if (!needsExtracting(file)) return workspace.readText(id);
  if (isPicture(path)) return undefined;
  const key = `${readerIdOf(path)}:${revision.hash}`;
  if (extracted.has(key)) return extracted.get(key);
  const text = await extractText(path, await workspace.read(id));
  const kept = [...extracted.values()].reduce((sum, other) => sum + (other?.length ?? 0), 0);
  if (kept > KEPT_CHARACTERS) extracted.clear();
  extracted.set(key, text);
  return text;
}
