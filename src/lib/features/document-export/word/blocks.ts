import { Bookmark, Paragraph, Table, TextRun, type IParagraphOptions, type ParagraphChild } from 'docx';
import type { Block, CodeBlock, Inline, List } from '$lib/markdown/nodes';
import { directionOf } from '$lib/markdown/words';
import { languageBookmark } from '$lib/workspace/formats/office/docx/code-language';
import { describeDiagram } from '../document';
import { checkBox, LEVELS, LIST_INDENT } from './numbering';
import { formulaRuns, headingBookmark, pictureRun, writeInlines, type Line } from './runs';
import { CODE_PADDING, GAP, QUOTE_INDENT, type ParagraphStyle } from './styles';
import { writeTable } from './tables';
import { textRuns } from './text';
import type { Writing } from './writing';

/** Word has no blocks inside blocks, so each paragraph states what the lists and quotes around it amount to. */
interface Place {
  style: ParagraphStyle;
  indent: number;
  /** The number of lists around it. */
  level: number;
  rtl?: boolean;
}

/** A paragraph stays a list of options until its neighbours are known. */
type Piece = (IParagraphOptions & { style: ParagraphStyle }) | Table;

/** Deeper blocks are indented no further, so that their text keeps some room. */
const MAX_INDENT = 4500;
/** Code of up to so many lines stays on one page. */
const SHORT_CODE = 15;

const isBlank = (node: Inline): boolean => node.kind === 'text' && !node.text.trim();
const isPicture = (node: Inline): boolean =>
  node.kind === 'link' ? node.children.every(isPicture) : node.kind.endsWith('-image');
const isItalic = (nodes: Inline[]): boolean => nodes.length === 1 && nodes[0]?.kind === 'em';

/** Writes the body of the document, or one footnote. */
export function writeBlocks(
  blocks: Block[],
  style: 'BodyText' | 'FootnoteText',
  writing: Writing,
): (Paragraph | Table)[] {
  const story = new Story(writing, style === 'FootnoteText');
  story.add(blocks, { style, indent: 0, level: 0 });
  return story.finish();
}

/** Word's term for one flow of text. */
class Story {
  readonly #pieces: Piece[] = [];

  constructor(
    private readonly writing: Writing,
    private readonly isFootnote: boolean,
  ) {}

  add(blocks: Block[], place: Place): void {
    for (const block of blocks) {
      const direction = place.level > 0 ? undefined : directionOf(block);
      this.#block(block, { ...place, rtl: direction ? direction === 'rtl' : place.rtl });
    }
  }

  /** A table has no space of its own around it, and Word joins two that touch. */
  finish(): (Paragraph | Table)[] {
    const pieces = this.#pieces;
    if (this.isFootnote) this.#beginWith(0, { style: 'FootnoteText', indent: 0, level: 0 }, {}, ' ');
    const spacer = (): Paragraph => new Paragraph({ style: 'Spacer', spacing: { after: GAP } });
    return pieces.flatMap((piece, index) => {
      const [before, after] = [pieces[index - 1], pieces[index + 1]];
      if (piece instanceof Table) return !after || after instanceof Table ? [piece, spacer()] : piece;
      const needsSpace = before instanceof Table && !piece.style.startsWith('Heading');
      return new Paragraph(
        needsSpace ? { ...piece, spacing: { ...piece.spacing, before: GAP + 60 } } : piece,
      );
    });
  }

  #block(block: Block, place: Place): void {
    const { writing } = this;
    switch (block.kind) {
      case 'paragraph':
        return this.#text(block.children, place);
      case 'heading': {
        const id = headingBookmark(writing.headings.get(block) ?? 0);
        const children = writeInlines(block.children, this.#line(place), writing);
        return this.#paragraph([new Bookmark({ id, children })], place, `Heading${block.level}`);
      }
      case 'quote':
        return this.add(block.blocks, { ...place, style: 'Quote', indent: indented(place, QUOTE_INDENT) });
      case 'list':
        return this.#list(block, place);
      case 'table':
        for (const table of writeTable(block, place.indent, this.#line(place), writing))
          this.#pieces.push(table);
        return;
      case 'code':
        return this.#code(block, place);
      case 'source':
        return this.#paragraph(
          writing.comments.within(block, block.text, (text) => textRuns(text, !!place.rtl)),
          place,
        );
      case 'math':
        return this.#paragraph(
          formulaRuns(block, this.#line(place), writing),
          { ...place, rtl: false },
          'Equation',
        );
      case 'rule':
        return this.#paragraph([], place, 'Rule');
      case 'footnote':
        // It is written apart from the text around its definition.
        return;
    }
  }

  #text(nodes: Inline[], place: Place): void {
    // A displayed formula needs a paragraph of its own.
    const stretches: Inline[][] = [[]];
    for (const node of nodes)
      if (node.kind === 'math' && node.display) stretches.push([node], []);
      else stretches.at(-1)?.push(node);
    for (const stretch of stretches) {
      const [first, ...rest] = stretch.filter((node) => !isBlank(node));
      if (!first) continue;
      if (first.kind === 'math' && first.display) this.#block(first, place);
      else if (place.level === 0 && this.#isPicture(first) && isItalic(rest)) {
        this.#prose([first], place);
        this.#prose(rest, place);
      } else this.#prose(stretch, place);
    }
  }

  #isPicture(node: Inline): boolean {
    return node.kind === 'link' ? isPicture(node) : this.writing.pictures.has(node);
  }

  /** Markdown has no captions, so writers put a line in italics under a picture. */
  #prose(nodes: Inline[], place: Place): void {
    const children = writeInlines(nodes, this.#line(place), this.writing);
    const last = this.#pieces.at(-1);
    if (place.style !== 'BodyText') return this.#paragraph(children, place);
    if (nodes.every((node) => isBlank(node) || this.#isPicture(node)))
      return this.#paragraph(children, place, 'Figure');
    if (last instanceof Table || last?.style !== 'Figure' || !isItalic(nodes))
      return this.#paragraph(children, place);
    this.#amend(-1, { keepNext: true, spacing: { after: 80 } });
    this.#paragraph(children, place, 'Caption');
  }

  #code(block: CodeBlock, place: Place): void {
    const { comments, pictures } = this.writing;
    const diagram = pictures.get(block);
    if (diagram) {
      const run = pictureRun(diagram, describeDiagram(block), this.#line(place), this.writing);
      return this.#paragraph(comments.around(block, [run]), place, 'Figure');
    }
    const code = block.code.replace(/\n$/, '');
    const last = this.#pieces.at(-1);
    // Word would draw one box around both.
    if (!(last instanceof Table) && last?.style === 'SourceCode') this.#pieces.push({ style: 'Spacer' });
    this.#pieces.push({
      style: 'SourceCode',
      indent: { left: place.indent + CODE_PADDING, right: CODE_PADDING },
      keepLines: code.split('\n').length <= SHORT_CODE || undefined,
      children: [
        ...languageMark(block, this.writing),
        ...comments.within(block, code, (text) => textRuns(text, false)),
      ],
    });
  }

  #list(list: List, place: Place): void {
    const level = Math.min(place.level, LEVELS - 1);
    const markerOf = this.writing.numbering.begin(list, {
      level,
      indent: place.indent,
      inFootnote: this.isFootnote,
    });
    const inBody = place.style === 'BodyText' || place.style === 'ListContinue';
    const style = inBody ? 'ListContinue' : place.style;
    const inside: Place = { ...place, style, indent: indented(place, LIST_INDENT), level: place.level + 1 };
    for (const item of list.items) {
      const first = this.#pieces.length;
      this.add(item.blocks, inside);
      // A numbered task has its number as the marker, and its box as text.
      const box = list.start === undefined ? undefined : checkBox(item.checked);
      this.#beginWith(first, inside, { numbering: markerOf(item), indent: undefined }, box && `${box} `);
      if ((this.#pieces[first] as IParagraphOptions).style === 'ListContinue')
        this.#amend(first, { style: 'ListParagraph' });
    }
    if (place.style === 'BodyText' && list.items.length > 0) this.#amend(-1, { spacing: { after: GAP } });
  }

  /** Puts the mark of an item or a note on the paragraph at `index`, or on a new one where that cannot carry it. */
  #beginWith(index: number, place: Place, options: IParagraphOptions, text?: string): void {
    const first = this.#pieces[index];
    const canCarry =
      first &&
      !(first instanceof Table) &&
      !first.numbering &&
      (first.style === place.style || first.style.startsWith('Heading'));
    const carrier = canCarry
      ? first
      : { style: place.style, bidirectional: place.rtl || undefined, keepNext: !!first };
    const children = [...(text ? [new TextRun(text)] : []), ...((canCarry && first.children) || [])];
    this.#pieces.splice(index, canCarry ? 1 : 0, { ...carrier, ...options, style: carrier.style, children });
  }

  #amend(index: number, options: IParagraphOptions): void {
    const piece = this.#pieces.at(index);
    if (piece && !(piece instanceof Table)) Object.assign(piece, options);
  }

  #paragraph(children: ParagraphChild[], { indent, rtl, style: around }: Place, style = around): void {
    const ownIndent = style === 'Quote' ? QUOTE_INDENT : 0;
    this.#pieces.push({
      style,
      indent: indent === ownIndent ? undefined : { left: indent },
      bidirectional: rtl || undefined,
      children,
    });
  }

  #line({ rtl = false, indent }: Place): Line {
    return { rtl, width: this.writing.page.textWidth - indent };
  }
}

function indented({ indent }: Place, step: number): number {
  return Math.min(indent + step, MAX_INDENT);
}

/** Word has no place for the language of code, so a hidden bookmark keeps it for Edit as document. */
function languageMark({ language }: CodeBlock, { counts }: Writing): Bookmark[] {
  const id = languageBookmark(language, ++counts.listings);
  return id ? [new Bookmark({ id, children: [] })] : [];
}
