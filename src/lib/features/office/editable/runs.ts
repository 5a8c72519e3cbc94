import { scripted } from '$lib/markdown/write-math';
import { RunReader } from '$lib/workspace/formats/office/docx/runs';
import { writeMath } from '$lib/workspace/formats/office/math/tex';
import type { Marks } from '$lib/workspace/formats/office/text/spans';
import { child, children, descendants, valueOf, type XmlElement } from '$lib/workspace/formats/office/xml';
import { readDrawing } from './drawings';
import { BREAK, type Part, type Piece } from './model';
import type { Reading } from './reading';

const CODE_FONT = /mono(?!type)|courier|consol|menlo|monaco|code/i;
const NOTE_FIELD = /^\s*NOTEREF\s+(\S+)/i;
/** These stand for the ends of comments while the Markdown is written. Unicode keeps them for such private use. */
const RESERVED = /[\ufdd0\ufdd1]/g;

/** Reads the content of one paragraph as pieces, with tracked changes accepted. */
export class PieceReader extends RunReader {
  readonly pieces: Piece[] = [];
  /** What is anchored in the paragraph and is written below it, such as charts and text boxes. */
  readonly attached: Part[] = [];
  readonly bookmarks: string[] = [];
  #inCode = false;

  constructor(
    private readonly reading: Reading,
    styles: XmlElement[],
    private readonly readParts: (content: XmlElement) => Part[],
  ) {
    super(reading.story, styles, () => '');
  }

  protected override element(element: XmlElement, marks: Marks): void {
    const { threads, losses, noteBookmarks, story } = this.reading;
    const { id, name, anchor, instr = '' } = element.attributes;
    switch (element.name) {
      case 'del':
      case 'moveFrom':
        losses.add('tracked');
        for (const reference of descendants(element, 'commentReference'))
          threads.end(reference.attributes.id);
        return;
      case 'ins':
      case 'moveTo':
        losses.add('tracked');
        return this.read(element, marks);
      case 'commentRangeStart':
        return threads.begin(id);
      case 'commentRangeEnd':
        return threads.end(id);
      case 'bookmarkStart':
        return void this.bookmarks.push(name ?? '');
      case 'oMath':
      case 'oMathPara':
        return this.#equations(element);
      case 'hyperlink':
        if (anchor && !element.attributes['r:id'])
          return this.read(element, { ...marks, link: `#${anchor}` });
        break;
      case 'fldSimple': {
        const note = noteBookmarks.get(NOTE_FIELD.exec(instr)?.[1] ?? '');
        if (note) return this.add(story.notes.refer('footnote', note), marks, true);
        this.#noteField(instr);
        break;
      }
      case 'sdt':
        if (!child(element, 'sdtPr', 'citation')) losses.add('controls');
        break;
      case 'r':
        this.#noteFormat(element);
    }
    super.element(element, marks);
  }

  protected override content(element: XmlElement, marks: Marks, font: string | undefined): void {
    const { threads, losses } = this.reading;
    if (element.name === 'commentReference') return threads.end(element.attributes.id);
    if (element.name === 'endnoteReference') losses.add('endnotes');
    if (element.name === 'br' && /^(page|column)$/.test(element.attributes.type ?? '')) {
      losses.add('layout');
      return this.#push(BREAK);
    }
    if (/^(drawing|pict|object|contentPart)$/.test(element.name)) {
      if (marks.label === 'Hidden') return void losses.add('hidden');
      const { pieces, parts } = readDrawing(element, this.reading, this.readParts);
      for (const piece of pieces) this.#push({ ...piece, link: piece.link ?? marks.link });
      return void this.attached.push(...parts);
    }
    this.#inCode = CODE_FONT.test(font ?? '');
    super.content(element, marks, font);
    this.#inCode = false;
  }

  /** The only markup that reaches it is the mark of a note. */
  protected override add(written: string, marks: Marks, markup = false): void {
    const { losses } = this.reading;
    const { label, link, strike, bold, italic, script } = marks;
    const text = written.replace(RESERVED, '');
    if (label === 'Hidden' && text.trim()) losses.add('hidden');
    if (label === 'Hidden' || !text) return;
    if (markup) return this.#push({ kind: 'note', text, strike, bold, italic });
    if (text === '\n') return this.#push(BREAK);
    if (marks.underline && !link && text.trim()) losses.add('underline');
    if (marks.highlight && text.trim()) losses.add('highlight');
    const content = script ? scripted(text, script) : { kind: this.#inCode ? 'code' : 'text', text };
    this.#push({ ...(content as Piece), link, strike, bold, italic });
  }

  #equations(element: XmlElement): void {
    const isDisplay = element.name === 'oMathPara';
    for (const equation of isDisplay ? children(element, 'oMath') : [element]) {
      const text = writeMath(equation).slice(1, -1).replace(RESERVED, '');
      if (text.trim()) this.#push({ kind: isDisplay ? 'display-math' : 'math', text });
    }
  }

  #noteField(instruction: string): void {
    if (
      /^\s*(TOC|REF|PAGEREF|NOTEREF|SEQ|DATE|INDEX|CITATION|BIBLIOGRAPHY|ADDIN|MERGEFIELD)\b/i.test(
        instruction,
      )
    )
      this.reading.losses.add('fields');
  }

  #noteFormat(run: XmlElement): void {
    const { losses } = this.reading;
    const properties = child(run, 'rPr');
    this.#noteField(child(run, 'instrText')?.text ?? '');
    if (child(run, 'fldChar', 'ffData')) losses.add('controls');
    const font = child(properties, 'rFonts')?.attributes.ascii;
    const isColoured = !/^(auto|000000)$/.test(valueOf(properties, 'color') ?? 'auto');
    if (
      child(run, 't')?.text.trim() &&
      (isColoured || child(properties, 'sz') || (font && !CODE_FONT.test(font)))
    )
      losses.add('fonts');
  }

  #push(piece: Piece): void {
    this.pieces.push(piece);
    this.reading.threads.see(piece);
  }
}
