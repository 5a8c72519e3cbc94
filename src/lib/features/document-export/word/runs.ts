import {
  ExternalHyperlink,
  ImageRun,
  InternalHyperlink,
  TextRun,
  type IRunOptions,
  type ParagraphChild,
} from 'docx';
import { excerpt } from '$lib/base/text';
import { formulaSource } from '$lib/markdown/katex-options';
import type { Block, Formula, Inline, Mark } from '$lib/markdown/nodes';
import type { Picture } from '../document';
import { equationOf } from './equations';
import { raised } from './footnotes';
import { textRuns } from './text';
import type { Writing } from './writing';

const TWIPS_PER_PIXEL = 15;
/** The size at which LibreOffice sets an equation, in twentieths of a point. */
const EQUATION_SIZE = 240;

const MARKS: Record<Mark, IRunOptions> = {
  strong: { bold: true },
  em: { italics: true },
  del: { strike: true },
  sup: { superScript: true },
  sub: { subScript: true },
  u: { underline: {} },
  mark: { highlight: 'yellow' },
};

/** Where a paragraph's content stands. */
export interface Line {
  rtl: boolean;
  /** The room for a picture, in twentieths of a point. */
  width: number;
}

export const headingBookmark = (index: number): string => `_Heading${index + 1}`;

export function pictureRun(
  { type, bytes, width, height }: Picture,
  alt: string,
  line: Line,
  writing: Writing,
): ImageRun {
  // A caption and a heading must still fit on the page.
  const room = { width: line.width, height: writing.page.textHeight * 0.85 };
  const scale = Math.min(1, room.width / TWIPS_PER_PIXEL / width, room.height / TWIPS_PER_PIXEL / height);
  return new ImageRun({
    type: type === 'image/png' ? 'png' : 'jpg',
    data: bytes,
    transformation: { width: Math.max(width * scale, 1), height: Math.max(height * scale, 1) },
    altText: { name: 'Picture', description: alt },
  });
}

/** `ownLine` is given if the formula has its paragraph to itself. */
export function formulaRuns(formula: Formula, ownLine: Line | undefined, writing: Writing): ParagraphChild[] {
  const { tex, display } = formula;
  const equation = equationOf(
    tex,
    ownLine && { room: ownLine.width / EQUATION_SIZE, nextNumber: () => ++writing.counts.equations },
  );
  if (!equation)
    writing.notes.add(
      `The formula “${excerpt(tex, 60)}” could not be made an equation, and is shown as its source.`,
    );
  const runs = equation ? [equation] : textRuns(formulaSource(tex, display), false, { style: 'InlineCode' });
  return writing.comments.around(formula, runs);
}

function endsInNoteMark(node: Inline | undefined): boolean {
  return node && 'children' in node ? endsInNoteMark(node.children.at(-1)) : node?.kind === 'footnote-link';
}

export function writeInlines(
  nodes: Inline[],
  line: Line,
  writing: Writing,
  format: IRunOptions = {},
): ParagraphChild[] {
  const { comments, footnotes, pictures } = writing;
  const linked = (children: Inline[]): ParagraphChild[] =>
    writeInlines(children, line, writing, { ...format, style: 'Hyperlink' });
  const text = (node: Block | Inline, whole: string, rtl: boolean, own = format): ParagraphChild[] =>
    comments.within(node, whole, (piece) => textRuns(piece, rtl, own));

  return nodes.flatMap((node, index): ParagraphChild[] => {
    switch (node.kind) {
      case 'text':
        return text(node, node.text, line.rtl);
      case 'code':
        return text(node, node.text, false, { ...format, style: 'InlineCode' });
      case 'break':
        return [new TextRun({ break: 1 })];
      case 'link':
        return [new ExternalHyperlink({ link: node.url, children: linked(node.children) })];
      case 'heading-link':
        return [
          new InternalHyperlink({ anchor: headingBookmark(node.heading), children: linked(node.children) }),
        ];
      case 'file-link':
        // The file does not travel with the document.
        return writeInlines(node.children, line, writing, format);
      case 'footnote-link': {
        // Notes 1 and 2 side by side would read as note 12.
        const separator = endsInNoteMark(nodes[index - 1]) ? [raised(',')] : [];
        return [...separator, ...comments.around(node, footnotes.cite(node.number))];
      }
      case 'file-image':
      case 'data-image': {
        const picture = pictures.get(node);
        const name = node.alt || (node.kind === 'file-image' ? node.path : 'Picture');
        const runs = picture
          ? [pictureRun(picture, node.alt, line, writing)]
          : textRuns(`[${name}]`, line.rtl, { ...format, italics: true });
        return comments.around(node, runs);
      }
      case 'math':
        return formulaRuns(node, undefined, writing);
      default:
        return writeInlines(node.children, line, writing, { ...format, ...MARKS[node.kind] });
    }
  });
}
