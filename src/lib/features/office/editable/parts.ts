import { joinDropCaps } from '$lib/workspace/formats/office/docx/body';
import { languageIn } from '$lib/workspace/formats/office/docx/code-language';
import type { ListItem } from '$lib/workspace/formats/office/docx/numbering';
import { textBoxOf } from '$lib/workspace/formats/office/docx/story';
import { nearest } from '$lib/workspace/formats/office/docx/styles';
import { unwrapped } from '$lib/workspace/formats/office/docx/wrappers';
import { child, integerOf, valueOf, type XmlElement } from '$lib/workspace/formats/office/xml';
import { BREAK, groupsOf, isBlank, plain, type Part, type Piece } from './model';
import { Nesting, type Position } from './nesting';
import type { Reading } from './reading';
import { PieceReader } from './runs';
import { alignmentOf, readTable } from './tables';

const QUOTE_STYLE = /quot|^block text$/i;
const CODE_STYLE = /\bcode\b|preformatted/i;
const NUMBER = /^(\d{1,9})[.)]?$/;

function indentOf(properties: XmlElement | undefined): number | undefined {
  const { left, start } = child(properties, 'ind')?.attributes ?? {};
  return integerOf(left ?? start);
}

/** Reads the paragraphs and tables inside an element, such as the body, a cell or a footnote. */
export function readParts(parent: XmlElement | undefined, reading: Reading): Part[] {
  const { story, losses, threads } = reading;
  const nesting = new Nesting();
  for (const element of joinDeletedMarks(joinDropCaps(unwrapped(parent)), reading)) {
    const { name, attributes } = element;
    if (name === 'p') readParagraph(element, reading, nesting, parent?.name === 'tc');
    else if (name === 'tbl') {
      const indent = integerOf(child(element, 'tblPr', 'tblInd')?.attributes.w) ?? 0;
      nesting.add(
        readTable(element, reading, (cell) => readParts(cell, reading)),
        { indent },
      );
    } else if (name === 'altChunk')
      nesting.add([{ kind: 'paragraph', pieces: [plain(story.source.media.omit('document'))] }], {
        indent: 0,
      });
    else if (name === 'commentRangeStart') threads.begin(attributes.id);
    else if (name === 'commentRangeEnd') threads.end(attributes.id);
    else if (name === 'sectPr' && (integerOf(child(element, 'cols')?.attributes.num) ?? 1) > 1)
      losses.add('layout');
    // Equations and tracked changes may also stand outside any paragraph.
    else if (/^(oMath|oMathPara|ins|del)$/.test(name))
      readParagraph({ ...element, name: 'p', children: [element] }, reading, nesting, false);
  }
  return nesting.parts;
}

/** Accepting the deletion of a paragraph's mark joins its text to the next paragraph. */
function joinDeletedMarks(elements: XmlElement[], { losses }: Reading): XmlElement[] {
  let carried: XmlElement[] = [];
  return elements.flatMap((element, index) => {
    const mark = child(element, 'pPr', 'rPr');
    const isDeleted = child(mark, 'del') ?? child(mark, 'moveFrom');
    if (isDeleted) losses.add('tracked');
    if (isDeleted && elements[index + 1]?.name === 'p') {
      for (const each of element.children) if (each.name !== 'pPr') carried.push(each);
      return [];
    }
    const joined = carried.length > 0 ? { ...element, children: [...carried, ...element.children] } : element;
    carried = [];
    return joined;
  });
}

function readParagraph(paragraph: XmlElement, reading: Reading, nesting: Nesting, inCell: boolean): void {
  const { story, losses } = reading;
  const properties = child(paragraph, 'pPr');
  const styles = story.styles.paragraphChain(properties);
  const inherited = [properties, ...styles.map((style) => child(style, 'pPr'))];
  const hasStyle = (pattern: RegExp): boolean =>
    styles.some((style) => pattern.test(valueOf(style, 'name') ?? ''));
  const reader = new PieceReader(reading, styles, (box) =>
    readParts(box, { ...reading, story: textBoxOf(story) }),
  );
  reader.read(paragraph);
  const { pieces, attached, bookmarks } = reader;

  const isEmpty = pieces.every(isBlank);
  const [quoted, isCode] = [hasStyle(QUOTE_STYLE), hasStyle(CODE_STYLE)];
  // The indent of these styles is their look, and does not put them in a list.
  const position = { indent: nearest(quoted || isCode ? [properties] : inherited, indentOf) ?? 0, quoted };
  const level = inCell ? undefined : story.styles.headingLevel(properties);
  // A paragraph whose text is deleted or hidden takes no number, and neither does a section break.
  const isGone =
    child(paragraph, 'del') ??
    child(paragraph, 'moveFrom') ??
    child(properties, 'sectPr') ??
    story.styles.runFormat(child(properties, 'rPr'), styles).hidden;
  const item = isEmpty && isGone ? undefined : story.numbering.next(properties, styles);
  if (child(properties, 'sectPr')) losses.add('layout');
  if (
    !inCell &&
    !level &&
    alignmentOf(properties) &&
    pieces.some((piece) => piece.kind === 'text' && !isBlank(piece))
  )
    losses.add('alignment');

  if (level && !isEmpty) {
    for (const piece of pieces) piece.bold = false;
    const label = item && !item.isBullet && item.marker ? [plain(`${item.marker} `)] : [];
    if (label.length > 0) losses.add('labels');
    nesting.add([{ kind: 'heading', level, pieces: [...label, ...pieces], bookmarks }], { indent: 0 });
  } else if (item?.marker && !level) {
    position.indent = item.indent;
    nesting.addItem(itemOf(item, pieces, reading), item.level, position);
  } else if (isListing(pieces, isCode))
    addCode({ pieces, language: languageIn(bookmarks) }, isCode, nesting, position);
  else if (!isEmpty) nesting.add(paragraphsOf(pieces), position);
  else
    addEmpty(
      nearest(inherited, (each) => child(each, 'pBdr')),
      nesting,
      position,
    );
  if (attached.length > 0) nesting.add(attached, position);
}

/** Markdown counts only in digits. Any other label stays as text, since the document may refer to it. */
function itemOf(
  { marker, isBullet }: ListItem,
  pieces: Piece[],
  { losses }: Reading,
): Extract<Part, { kind: 'item' }> {
  const number = isBullet ? undefined : integerOf(NUMBER.exec(marker)?.[1]);
  const label = isBullet ? marker.slice('- '.length) : number === undefined ? marker : '';
  if (label && !isBullet) losses.add('labels');
  const [first] = pieces;
  if (first?.kind === 'text' && !label)
    first.text = first.text.replace(/^[☐☑☒](?= )/, (box) => (box === '☐' ? '[ ]' : '[x]'));
  return { kind: 'item', number, parts: paragraphsOf(label ? [plain(`${label} `), ...pieces] : pieces) };
}

/** A displayed equation is a paragraph of its own. */
function paragraphsOf(pieces: Piece[]): Part[] {
  return groupsOf(pieces, (piece) => piece.kind === 'display-math' && piece)
    .filter((group) => !group.every(isBlank))
    .map((group) => ({ kind: 'paragraph', pieces: group }));
}

/** A block of code cannot hold a note, a picture or a link. */
function isListing(pieces: Piece[], hasCodeStyle: boolean): boolean {
  const isText = ({ kind, link }: Piece): boolean => !link && /^(text|code|break)$/.test(kind);
  if (!pieces.every(isText)) return false;
  return (
    hasCodeStyle ||
    (!pieces.every(isBlank) && pieces.every((piece) => piece.kind === 'code' || isBlank(piece)))
  );
}

/** Some programs write a paragraph for each line of code, and others one for the whole block. */
function addCode(
  { pieces, language }: { pieces: Piece[]; language?: string },
  hasStyle: boolean,
  nesting: Nesting,
  position: Position,
): void {
  nesting.add([], position);
  const { last } = nesting;
  const goesOn = pieces.some(({ kind }) => kind === 'break') ? undefined : hasStyle ? 'style' : 'font';
  if (goesOn && last?.kind === 'code' && last.goesOn === goesOn) last.pieces.push(BREAK, ...pieces);
  else if (!pieces.every(isBlank)) nesting.add([{ kind: 'code', pieces, language, goesOn }], position);
}

/** An empty paragraph is a rule if it has a line under it. In code that only its font marks, it is an empty line. */
function addEmpty(borders: XmlElement | undefined, nesting: Nesting, position: Position): void {
  const { last } = nesting;
  if (borders?.children.map(({ name }) => name).join() === 'bottom')
    nesting.add([{ kind: 'rule' }], position);
  else if (last?.kind === 'code' && last.goesOn === 'font') last.pieces.push(BREAK);
  else if (last?.kind === 'code') last.goesOn = undefined;
}
