import {
  CommentRangeEnd,
  CommentRangeStart,
  CommentReference,
  Paragraph,
  TextRun,
  type ICommentOptions,
  type ParagraphChild,
} from 'docx';
import { excerpt } from '$lib/base/text';
import type { Block, Inline } from '$lib/markdown/nodes';
import { directionOf } from '$lib/markdown/words';
import type { PreparedDocument } from '../document';
import { anchorRanges, type Point } from './anchors';
import type { Footnotes } from './footnotes';
import { textRuns } from './text';

/** Where the range of a thread begins or ends. As in Word, each reply has the range too. */
interface Edge {
  offset: number;
  ids: number[];
  opens: boolean;
}

function marksOf({ ids, opens }: Omit<Edge, 'offset'>): ParagraphChild[] {
  return ids.flatMap((id): ParagraphChild[] =>
    opens
      ? [new CommentRangeStart(id)]
      : [new CommentRangeEnd(id), new TextRun({ children: [new CommentReference(id)] })],
  );
}

function paragraphOf(text: string): Paragraph {
  const rtl = directionOf({ kind: 'paragraph', children: [{ kind: 'text', text }] }) === 'rtl';
  return new Paragraph({
    style: 'CommentText',
    bidirectional: rtl || undefined,
    children: textRuns(text, rtl),
  });
}

/** The comments of a document, and the marks that tie them to its text. */
export class Comments {
  readonly all: ICommentOptions[] = [];
  /** The marks of threads in a document that has no text to hold them. */
  readonly unanchored: ParagraphChild[] = [];
  readonly #edges = new Map<Block | Inline, Edge[]>();

  constructor(
    {
      blocks,
      comments: { source, threads } = { source: '', threads: [] },
    }: Pick<PreparedDocument, 'blocks' | 'comments'>,
    footnotes: Footnotes,
  ) {
    const anchors = anchorRanges(blocks, source, threads);
    for (const [index, { from, to, messages }] of threads.entries()) {
      const { start, end, story } = anchors[index] ?? {};
      // LibreOffice cannot open a file with a comment inside a footnote, so it goes on the note's mark.
      const mark = story && footnotes.marks.get(story);
      const preface = mark ? `On “${excerpt(source.slice(from, to), 200)}” in this footnote:\n` : '';
      // LibreOffice 7 mixes up the footnotes unless the ids of comments come after theirs.
      const first = footnotes.numbers.size + 1 + this.all.length;
      const ids = messages.map(({ author, text, time }, position) => {
        const id = first + position;
        this.all.push({
          id,
          author,
          initials: Array.from(author)[0],
          date: new Date(time),
          parentId: position > 0 ? first : undefined,
          children: (position > 0 ? text : preface + text).split(/\r?\n/).map(paragraphOf),
        });
        return id;
      });
      this.#add(mark ? { node: mark, offset: 0 } : start, { ids, opens: true });
      this.#add(mark ? { node: mark, offset: 1 } : end, { ids, opens: false });
    }
  }

  /** The runs of a node's text, with the marks that fall inside it. */
  within(node: Block | Inline, text: string, write: (piece: string) => ParagraphChild[]): ParagraphChild[] {
    const edges = this.#edges.get(node)?.toSorted((a, b) => a.offset - b.offset) ?? [];
    return [
      ...edges.flatMap((edge, index) => [
        ...write(text.slice(edges[index - 1]?.offset, edge.offset)),
        ...marksOf(edge),
      ]),
      ...write(text.slice(edges.at(-1)?.offset)),
    ];
  }

  /** The runs of a node that cannot be marked in part, such as a picture, between its marks. */
  around(node: Block | Inline, runs: ParagraphChild[]): ParagraphChild[] {
    const edges = this.#edges.get(node) ?? [];
    const marks = (opens: boolean): ParagraphChild[] =>
      edges.filter((edge) => edge.opens === opens).flatMap(marksOf);
    return [...marks(true), ...runs, ...marks(false)];
  }

  #add(point: Point | undefined, edge: Omit<Edge, 'offset'>): void {
    if (point)
      this.#edges.set(point.node, [
        ...(this.#edges.get(point.node) ?? []),
        { ...edge, offset: point.offset },
      ]);
    else this.unanchored.push(...marksOf(edge));
  }
}
