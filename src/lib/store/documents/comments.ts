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
  /** For a message, the name of the agent, or of whoever wrote an imported comment. The user has none. */
  author?: string;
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

export function quotesIn(doc: Y.Doc, file: string): CommentEntry[] {
  return [...commentMap(doc).values()].filter((entry) => entry.file === file && entry.quote);
}

/** Blanks those of these quotes that `text` lacks, since a pruning leaves no trace of removed text. Returns whether any did. */
export function pruneQuotes(doc: Y.Doc, quoting: CommentEntry[], text: string): boolean {
  const kept = text.replaceAll('\r\n', '\n');
  const gone = quoting.filter(({ quote = '' }) => !kept.includes(quote.replace(/…$/, '')));
  for (const entry of gone) commentMap(doc).set(commentKey(entry), { ...entry, quote: '' });
  return gone.length > 0;
}
