/**
 * The comments on files are entries of one map in the workspace's document. The core only copies and erases them
 * with their file, and `features/comments/` gives them their meaning.
 */
import type * as Y from 'yjs';

export interface CommentEntry {
  kind: string;
  id: string;
  file: string;
  /** Text from the file. It ends in an ellipsis if it was shortened. */
  quote?: string;
}

export function commentMap<Entry extends CommentEntry>(doc: Y.Doc): Y.Map<Entry> {
  return doc.getMap('comments');
}

export function commentKey({ file, kind, id }: CommentEntry): string {
  return `${file}.${kind}.${id}`;
}

/** Gives a copy of a file, which may have another id, the file's comments. */
export function copyComments(from: Y.Doc, to: Y.Doc, file: string, copy: string): void {
  for (const entry of [...commentMap(from).values()].filter((each) => each.file === file)) {
    const copied = { ...entry, file: copy };
    commentMap(to).set(commentKey(copied), copied);
  }
}

export function deleteComments(doc: Y.Doc, isErased: (file: string) => boolean): void {
  const map = commentMap(doc);
  for (const [key, { file }] of [...map]) if (isErased(file)) map.delete(key);
}

/** Blanks the quotes that the file no longer has, since a pruning leaves no trace of removed text. */
export async function pruneQuotes(doc: Y.Doc, file: string, read: () => Promise<string>): Promise<void> {
  const map = commentMap(doc);
  const quoting = (): [string, CommentEntry][] =>
    [...map].filter(([, each]) => each.file === file && each.quote);
  if (quoting().length === 0) return;
  const text = (await read()).replaceAll('\r\n', '\n');
  for (const [key, entry] of quoting())
    if (!text.includes(entry.quote?.replace(/…$/, '') ?? '')) map.set(key, { ...entry, quote: '' });
}
