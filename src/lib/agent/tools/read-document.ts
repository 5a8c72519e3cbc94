/** Reads a PDF or an Office document, by its pages or its lines, as text or as pictures. */
import { messageOf } from '$lib/base/errors';
import { splitLines } from '$lib/base/text';
import type { ToolOutcome } from '$lib/domain/conversation/events';
import { readerIdOf } from '$lib/domain/file-kinds';
import type { WorkspaceFile } from '$lib/domain/files';
import { formatPages, namePages } from '$lib/domain/page-ranges';
import { scannedPages, type DocumentOutline, type PageSpan } from '$lib/workspace/formats/document-text';
import { stateOf } from '../prompt/file-notice';
import type { Run } from '../run';
import { choosePages } from './read-pages';
import { fitLines, numbersIn, type LineRange } from './read-lines';
import { NO_VISION, picturesInDocument, picturesOfPages, seesPictures, type Pictures } from './read-pictures';

/** The part of a file that a call asks for. */
export interface Part extends LineRange {
  pages?: string;
  asImage?: boolean;
  /** The number of one picture inside an Office document. */
  picture?: number;
}

interface Document extends DocumentOutline {
  file: WorkspaceFile;
  lines: string[];
}

export async function readDocument(
  run: Run,
  file: WorkspaceFile,
  text: string,
  outline: DocumentOutline,
  part: Part,
): Promise<ToolOutcome> {
  const document = { ...outline, file, lines: splitLines(text) };
  if (part.pages && !outline.pages[0]?.label && !/^1(?:-|$)/.test(part.pages))
    throw new Error(`${file.path} does not record where its pages break. Read it by lines, or search it.`);
  const chosen = part.pages ? choosePages(part.pages, outline.pages) : undefined;
  const title = `Read ${file.path}${chosen && outline.pages.length > 1 ? `, ${namePages(chosen)}` : ''}`;
  const seen = [stateOf(file)];
  const wantsPictures = part.asImage || part.picture !== undefined;
  if (wantsPictures && seesPictures(run)) {
    const { images, note } = await picturesOf(run, document, chosen, part.picture);
    return { title, output: note, images, seen };
  }
  const { output, images, lacking } = await textOf(run, document, chosen, part);
  if (wantsPictures) lacking.unshift(`read as text, since ${NO_VISION}`);
  return {
    title: [title, ...lacking].join(' · '),
    output: [output, ...lacking.map((phrase) => `[Note: ${phrase}.]`)].join('\n'),
    images,
    seen,
  };
}

function linesOf({ pages, lines }: Document, chosen: number[]): number[] {
  return chosen.flatMap((number) => {
    const { firstLine, lastLine } = pages[number - 1] as PageSpan;
    return Array.from(
      { length: Math.min(lastLine, lines.length) - firstLine + 1 },
      (_, at) => firstLine + at,
    );
  });
}

function picturesOf(run: Run, document: Document, chosen?: number[], picture?: number): Promise<Pictures> {
  const { file, pages, pictures, lines } = document;
  const numbers = chosen ?? pages.map(({ number }) => number);
  if (readerIdOf(file.path) === 'pdf') return picturesOfPages(run, file, numbers);
  const wanted = picture
    ? [picture]
    : picturesNamedIn(
        linesOf(document, numbers)
          .map((n) => lines[n - 1])
          .join(''),
      );
  const found = wanted.filter((number) => number <= pictures.length);
  if (found.length > 0) return picturesInDocument(run, file, pictures, found);
  throw new Error(
    `${file.path} has no picture there. Only the pages of a PDF can be drawn, so read this as text.`,
  );
}

function picturesNamedIn(markdown: string): number[] {
  const numbers = [...markdown.matchAll(/\(#picture=([1-9]\d*)\)/g)].map(([, number]) => Number(number));
  return [...new Set(numbers)].sort((a, b) => a - b);
}

interface Reading {
  output: string;
  images?: Pictures['images'];
  /** What the model could not be given, as phrases for both it and the user. */
  lacking: string[];
}

/** Scanned pages have little or no text, so they go as pictures unasked. */
async function textOf(
  run: Run,
  document: Document,
  chosen: number[] | undefined,
  part: Part,
): Promise<Reading> {
  const { file, lines, pages, omissions } = document;
  const { start = 1, end = Infinity } = part;
  const wanted = chosen
    ? linesOf(document, chosen).filter((line) => line >= start && line <= end)
    : numbersIn(file.path, lines, part);
  if (chosen && wanted.length === 0)
    throw new Error('Those pages have no such lines. Lines are counted from the start of the file.');
  const { text, range, shown } = fitLines(
    run,
    lines,
    wanted,
    chosen && `pages "${formatPages(chosen)}" and `,
  );
  const count = pages.length > 1 ? `${pages.length} pages, ` : '';
  const output = [`${file.path}, revision ${file.revision.number}, ${count}${range}:`, text.trimEnd()];
  const lacking = omissions.length > 0 ? [`left out: ${omissions.join(', ')}`] : [];

  const shownLines = new Set(shown);
  const shownPages = pages.filter(({ firstLine }) => shownLines.has(firstLine));
  const scans = scannedPages(shownPages);
  const hasFigure = shownPages.some(({ unread }) => unread === 'figure');
  const [picture] = picturesNamedIn(text);
  if (!seesPictures(run)) {
    if (scans.length > 0) lacking.push(`scanned ${namePages(scans)} left out, since ${NO_VISION}`);
    else if (hasFigure || picture) lacking.push(`pictures left out, since ${NO_VISION}`);
    return { output: output.join('\n'), lacking };
  }
  if (hasFigure) output.push('[To see a page, call read_file with pages and as_image.]');
  if (picture)
    output.push(`[To see a picture, call read_file with a path such as ${file.path}#picture=${picture}.]`);
  if (scans.length === 0) return { output: output.join('\n'), lacking };
  try {
    const { images, note } = await picturesOfPages(run, file, scans);
    return { output: [...output, `[${note}]`].join('\n'), images, lacking };
  } catch (error) {
    run.signal.throwIfAborted();
    return { output: output.join('\n'), lacking: [...lacking, messageOf(error).replace(/\.$/, '')] };
  }
}
