import * as z from 'zod';
import type { ToolOutcome } from '$lib/domain/conversation/events';
import { isPicture } from '$lib/domain/file-kinds';
import type { WorkspaceFile } from '$lib/domain/files';
import { needsExtracting, readableFile } from '$lib/workspace/files/readable';
import { stateOf } from '../prompt/file-notice';
import type { Run } from '../run';
import { defineTool, type CallContext } from '../tool';
import { requireFile, withoutInventedRoot } from './file-access';
import { readDocument, type Part } from './read-document';
import { readLines } from './read-lines';
import { NO_VISION, pictureOfFile, seesPictures } from './read-pictures';

const lineNumber = z.int().min(1).optional();

/** A path may end as a link does, to name a page or a picture in a document. */
const PLACE = /^(?<path>.+)#(?:page=(?<page>\d+)|picture=(?<picture>[1-9]\d*))$/;

export const readFile = defineTool({
  name: 'read_file',
  group: 'read',
  inLightSet: true,
  description:
    'Read a text file or a range of its lines, a picture, or a PDF, docx, xlsx or pptx as Markdown.',
  input: {
    path: z.string(),
    start_line: lineNumber,
    end_line: lineNumber,
    pages: z.coerce.string().optional().describe('Pages or slides, such as "3-5", or a sheet name'),
    as_image: z.boolean().optional().describe('See the pages of a PDF, for scans and charts'),
  },
  light: {
    description: 'Looks up what a file says.',
    input: { path: z.string().describe('The name of the file.'), start_line: lineNumber },
  },
  activity: ({ path }) => `Reading ${path ?? 'a file'}`,
  readOnly: true,
  async run({ start_line: start, end_line: end, as_image: asImage, ...input }, run, context) {
    const { path = input.path, page, picture } = PLACE.exec(input.path)?.groups ?? {};
    const file = await requireFile(run, withoutInventedRoot(run, path));
    const pages = input.pages || page;
    return readPart(run, file, context, {
      start,
      end,
      pages,
      asImage,
      picture: Number(picture) || undefined,
    });
  },
});

/** Reads any kind of file, in the best form that the model can take. */
export async function readPart(
  run: Run,
  file: WorkspaceFile,
  context: CallContext,
  part: Part = {},
): Promise<ToolOutcome> {
  if (isPicture(file.path)) return readPicture(run, file);
  // The model's edits are merged from the revision that it read, so typing since then must not be in the text.
  const readable = needsExtracting(file)
    ? await readableFile(run.session.workspace, file, run.signal)
    : { text: await run.services.store.blobs.text(file.revision.hash) };
  if (!readable) throw new Error(`${file.path} is not text. Use a script for it.`);
  const { text, document } = readable;
  return document ? readDocument(run, file, text, document, part) : readLines(run, file, text, part, context);
}

async function readPicture(run: Run, file: WorkspaceFile): Promise<ToolOutcome> {
  const title = `Read ${file.path}`;
  if (!seesPictures(run))
    return {
      title: `${title} · ${NO_VISION}`,
      output: `${file.path} is a picture, and ${NO_VISION}.`,
      failed: true,
    };
  const { images, note } = await pictureOfFile(run, file);
  return { title, output: note, images, seen: [stateOf(file)] };
}
