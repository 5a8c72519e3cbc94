import { Bookmark, FootnoteReferenceRun, SimpleField, TextRun, type ParagraphChild } from 'docx';
import type { Block, Inline } from '$lib/markdown/nodes';
import { nodesIn } from '../nodes-in';

export type Footnote = Extract<Block, { kind: 'footnote' }>;

/** The first citation of each note, by the note's label. */
function citationsIn(blocks: Block[]): Map<number, Inline> {
  const citations = new Map<number, Inline>();
  for (const node of nodesIn(blocks, false))
    if (node.kind === 'footnote-link' && !citations.has(node.number)) citations.set(node.number, node);
  return citations;
}

/**
 * In Word a footnote belongs to exactly one mark in the body, and footnotes count in the order of their marks. Any
 * further citation is a cross-reference to that mark.
 */
export class Footnotes {
  /** Word's number for each note that the body leads to. */
  readonly numbers = new Map<Footnote, number>();
  /** The citation in the body that carries each note's mark. */
  readonly marks = new Map<Block | Inline, Inline>();
  /** The notes that nothing cites, which Word can only hold as ordinary text. */
  readonly uncited: Footnote[];
  readonly #defined = new Map<number, Footnote>();
  /** The notes whose marks go with a note's own: itself, and those first cited inside it. */
  readonly #unmarked = new Map<Footnote, Footnote[]>();
  #marked = 0;

  constructor(blocks: Block[]) {
    const notes = [...nodesIn(blocks)].filter((node) => node.kind === 'footnote');
    for (const note of notes.toReversed()) this.#defined.set(note.number, note);
    const inBody = citationsIn(blocks);
    for (const [number, citation] of inBody) {
      const first = this.#defined.get(number);
      if (!first) continue;
      const group = new Set([first]);
      for (const note of group) {
        this.numbers.set(note, this.numbers.size + 1);
        this.marks.set(note, citation);
        for (const cited of citationsIn(note.blocks).keys()) {
          const inner = this.#defined.get(cited);
          if (inner && !inBody.has(cited) && !this.numbers.has(inner)) group.add(inner);
        }
      }
      this.#unmarked.set(first, [...group]);
    }
    this.uncited = notes.filter((note) => !this.numbers.has(note));
  }

  /** Call it in the order of the marks, and for the whole body before any note. */
  cite(label: number): ParagraphChild[] {
    const note = this.#defined.get(label);
    const known = note && this.numbers.get(note);
    if (!known) return [new TextRun(`[${label}]`)];
    const group = this.#unmarked.get(note);
    this.#unmarked.delete(note);
    if (!group) return [crossReference(known)];
    // The parts of a split table bring their marks in another order than the text has them.
    const number = this.#marked + 1;
    for (const each of group) this.numbers.set(each, ++this.#marked);
    return group.flatMap((_, index) => [
      ...(index > 0 ? [raised(',')] : []),
      new Bookmark({ id: bookmarkOf(number + index), children: [new FootnoteReferenceRun(number + index)] }),
    ]);
  }
}

export const raised = (text: string): TextRun =>
  new TextRun({ text, style: 'FootnoteReference', superScript: true });

/** Word hides a bookmark whose name begins with an underscore. */
const bookmarkOf = (number: number): string => `_RefNote${number}`;

function crossReference(number: number): SimpleField {
  const field = new SimpleField(`NOTEREF ${bookmarkOf(number)} \\f \\h`);
  field.addChildElement(raised(String(number)));
  return field;
}
