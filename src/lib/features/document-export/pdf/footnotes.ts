import type { Block } from '$lib/markdown/nodes';
import { blocksOf, directed } from './blocks';
import { element, type Content, type Element } from './content';
import { narrowed, type Context, type Frame } from './context';

type Note = Extract<Block, { kind: 'footnote' }>;

/** The size of a note, in ems. */
const SCALE = 0.82;
/** How long a chain of notes that mention notes may be. The rest go to the end of the document. */
const MAX_DEPTH = 3;

/** Sets each note exactly once. Notes are numbered in the order in which they are first mentioned. */
export class Footnotes {
  readonly #byNumber = new Map<number, Note>();
  readonly #printedNumbers = new Map<Note, number>();
  readonly #unset: Set<Note>;
  readonly #frame: Frame;
  #depth = 0;

  constructor(notes: Note[], page: Frame) {
    for (const note of notes) if (!this.#byNumber.has(note.number)) this.#byNumber.set(note.number, note);
    this.#unset = new Set(notes);
    this.#frame = { ...page, height: page.height / 3, fontSize: page.fontSize * SCALE };
  }

  mention(number: number, context: Context): Element {
    const note = this.#byNumber.get(number);
    if (!note) return element('sup', [String(number)]);
    const props = { number: this.#numberOf(note) };
    if (!this.#unset.has(note) || this.#depth >= MAX_DEPTH) return element('mention', [], props);
    return element('footnote', [this.#set(note, true, context)], props);
  }

  /** The notes that no text has led to, for the end of the document. */
  remaining(context: Context): Content[] {
    const notes: Content[] = [];
    for (const note of this.#unset) notes.push(this.#set(note, false, context));
    return notes.length > 0 ? [element('rule'), ...notes] : [];
  }

  #numberOf(note: Note): number {
    const number = this.#printedNumbers.get(note) ?? this.#printedNumbers.size + 1;
    this.#printedNumbers.set(note, number);
    return number;
  }

  #set(note: Note, mentioned: boolean, context: Context): Content {
    const number = this.#numberOf(note);
    const { fontSize } = this.#frame;
    const indent = (0.9 + 0.6 * String(number).length) * fontSize;
    this.#unset.delete(note);
    this.#depth++;
    const blocks = blocksOf(note.blocks, narrowed(this.#frame, indent), context);
    this.#depth--;
    return directed(note, element('note', blocks, { number, size: fontSize, indent, mentioned }));
  }
}
