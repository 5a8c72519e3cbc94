import type { WorkspaceFile } from '$lib/domain/files';
import { documentKind, extractText } from './formats/extract';
import { isPicture } from './formats/picture';
import type { Workspace } from './workspace';

/** An agent reads a long document in many calls, so the last one extracted is kept. */
let last: { key: string; text: string | undefined } | undefined;

/** A file as text, be it a PDF, a Word document or text in any encoding. Undefined when it has no such form. */
export async function readableText(
  workspace: Workspace,
  { id, path, revision }: WorkspaceFile,
): Promise<string | undefined> {
  const kind = documentKind(path);
  if (!revision.binary && !kind) return workspace.readText(id);
  if (isPicture(path)) return undefined;
  const key = `${kind}:${revision.hash}`;
  if (last?.key === key) return last.text;
  const text = await extractText(path, await workspace.read(id));
  last = { key, text };
  return text;
}
