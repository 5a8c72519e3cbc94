import { targetOf, type Relationship } from '../office/package';
import { child, children, descendants } from '../office/xml';
import { unescapeText } from './strings';
import type { Workbook } from './workbook';

export interface CellComment {
  /** Such as `B2`. */
  cell: string;
  author: string;
  text: string;
}

/** The notes and threaded comments of the sheet that has these relationships. Replies follow their comment. */
export async function readComments(
  workbook: Workbook,
  relationships: Map<string, Relationship>,
): Promise<CellComment[]> {
  const threaded = await readThreads(workbook, targetOf(relationships, 'threadedComment'));
  const root = await workbook.file.xml(targetOf(relationships, 'comments'));
  const authors = children(child(root, 'authors'), 'author').map(({ text }) => text);
  const notes = descendants(root, 'comment').map((comment): CellComment => {
    const { ref: cell = '', authorId } = comment.attributes;
    const author = authors[Number(authorId)] ?? '';
    const runs = child(comment, 'text')?.children.filter(({ name }) => name !== 'rPh') ?? [];
    const text = unescapeText(runs.map((run) => (child(run, 't') ?? run).text).join(''));
    // Excel starts each note with its author's name.
    return { cell, author, text: text.startsWith(`${author}:`) ? text.slice(author.length + 1) : text };
  });
  // For older programs, each thread is repeated as a note.
  const hasThread = new Set(threaded.map(({ cell }) => cell));
  return [...threaded, ...notes.filter(({ cell }) => !hasThread.has(cell))];
}

async function readThreads({ file, relationships }: Workbook, path?: string): Promise<CellComment[]> {
  if (!path) return [];
  const people = children(await file.xml(targetOf(relationships, 'person')), 'person');
  const names = new Map(people.map(({ attributes }) => [attributes.id, attributes.displayName]));
  return children(await file.xml(path), 'threadedComment').map((comment) => ({
    cell: comment.attributes.ref ?? '',
    author: names.get(comment.attributes.personId) ?? '',
    text: child(comment, 'text')?.text ?? '',
  }));
}
