/**
 * The comments on files are entries of one map in the workspace's document. The core only moves them with their file,
 * and `features/comments/` gives them their meaning.
 */
import type * as Y from 'yjs';

export interface CommentEntry {
  kind: string;
  id: string;
  file: string;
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
