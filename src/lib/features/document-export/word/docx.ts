import { Document, Footer, Packer, PageNumber, Paragraph, TextRun } from 'docx';
import type { ExportedFile, PreparedDocument } from '../document';
import { languageOf } from '../language';
import { nodesIn } from '../nodes-in';
import { paperFor } from '../paper';
import { writeBlocks } from './blocks';
import { Comments } from './comments';
import { Footnotes } from './footnotes';
import { Numbering } from './numbering';
import { stylesFor } from './styles';
import type { Writing } from './writing';

/** In twentieths of a point. */
const PAPER = { letter: { width: 12_240, height: 15_840 }, a4: { width: 11_906, height: 16_838 } };
const MARGIN = 1440;
/** XML forbids these too, but the library removes only the control characters. */
const NONCHARACTERS = /[\ufffe\uffff]/g;

/** Replaces what XML cannot hold in every string of a document, in place. */
function clean(value: object): void {
  for (const [key, inner] of Object.entries(value)) {
    // The source keeps its length, since the threads have offsets in it.
    if (typeof inner === 'string') Reflect.set(value, key, inner.replace(NONCHARACTERS, '\ufffd'));
    else if (inner && typeof inner === 'object') clean(inner as object);
  }
}

/** Writes a Word document. It may change the strings of `document`. */
export async function writeDocx(document: PreparedDocument): Promise<ExportedFile> {
  clean(document);
  const { title, locale, blocks, pictures } = document;
  const size = PAPER[paperFor(locale)];
  const footnotes = new Footnotes(blocks);
  const headings = [...nodesIn(blocks)].filter(({ kind }) => kind === 'heading');
  const writing: Writing = {
    pictures,
    page: { textWidth: size.width - 2 * MARGIN, textHeight: size.height - 2 * MARGIN },
    headings: new Map(headings.map((heading, index) => [heading, index])),
    counts: { equations: 0, listings: 0 },
    numbering: new Numbering(),
    footnotes,
    comments: new Comments(document, footnotes),
    notes: new Set(),
  };
  const { comments, notes } = writing;

  const body = [
    ...writeBlocks(blocks, 'BodyText', writing),
    ...footnotes.uncited.flatMap((note) => writeBlocks(note.blocks, 'FootnoteText', writing)),
  ];
  if (footnotes.uncited.length > 0)
    notes.add('A footnote that the text does not cite is an ordinary paragraph at the end.');
  if (body.length === 0 || comments.unanchored.length > 0)
    body.push(new Paragraph({ style: 'BodyText', children: comments.unanchored }));
  const written = [...footnotes.numbers].map(([note, number]) => {
    // A note may hold a table, although the library's type says otherwise.
    return [number, { children: writeBlocks(note.blocks, 'FootnoteText', writing) as Paragraph[] }] as const;
  });

  const pageNumber = new Paragraph({
    style: 'Footer',
    children: [new TextRun({ children: [PageNumber.CURRENT] })],
  });
  const file = new Document({
    title,
    // The library would name the author "Un-named".
    creator: '',
    lastModifiedBy: '',
    ...stylesFor(languageOf(document)),
    footnotes: Object.fromEntries(written),
    comments: { children: comments.all },
    sections: [
      {
        properties: { page: { size, margin: { top: MARGIN, right: MARGIN, bottom: MARGIN, left: MARGIN } } },
        footers: { default: new Footer({ children: [pageNumber] }) },
        children: body,
      },
    ],
  });
  return { bytes: new Uint8Array(await Packer.toArrayBuffer(file)), notes: [...notes] };
}
