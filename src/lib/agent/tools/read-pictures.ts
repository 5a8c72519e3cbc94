/** Gives the model what cannot be text: a picture file, the pages of a PDF, or the pictures in an Office document. */
import { messageOf } from '$lib/base/errors';
import type { ImageRef } from '$lib/domain/conversation/events';
import type { WorkspaceFile } from '$lib/domain/files';
import { formatPages, namePages } from '$lib/domain/page-ranges';
import type { ModelImage } from '$lib/models/model';
import { extract } from '$lib/workspace/extraction/extract';
import { preparePicture } from '$lib/workspace/formats/picture';
import { modelInfoOf, windowOf } from '../result-length';
import type { Run } from '../run';
import { TOKENS_PER_IMAGE } from '../tokens';

const MAX_PICTURES = 5;
const MAX_WINDOW_SHARE = 0.3;

export const NO_VISION = 'this model cannot see pictures';

export interface Pictures {
  images: ImageRef[];
  /** Tells the model what the pictures are, and how to get those that did not fit. */
  note: string;
}

/** A model is taken to see pictures until its provider says otherwise. */
export function seesPictures(run: Run): boolean {
  return modelInfoOf(run)?.vision !== false;
}

/** Splits a list into the pictures that fit in one result, and the rest. */
function fitting(run: Run, numbers: number[]): [number[], number[]] {
  const room = Math.floor((windowOf(run) * MAX_WINDOW_SHARE) / TOKENS_PER_IMAGE);
  const count = Math.max(1, Math.min(MAX_PICTURES, room));
  return [numbers.slice(0, count), numbers.slice(count)];
}

async function store({ session }: Run, { bytes, mediaType }: ModelImage): Promise<ImageRef> {
  return { hash: await session.putBlob(bytes), mediaType };
}

export async function pictureOfFile(run: Run, { path, revision }: WorkspaceFile): Promise<Pictures> {
  const picture = await preparePicture(path, await run.services.store.blobs.get(revision.hash));
  return { images: [await store(run, picture)], note: `This is the picture ${path}.` };
}

export async function picturesOfPages(
  run: Run,
  { path, revision }: WorkspaceFile,
  pages: number[],
): Promise<Pictures> {
  const [shown, rest] = fitting(run, pages);
  const { renderPdfPages } = await import('$lib/workspace/formats/pdf/render');
  const bytes = await run.services.store.blobs.get(revision.hash);
  const pictures = await renderPdfPages(bytes, shown, run.signal).catch((cause: unknown) => {
    throw new Error(`The pages of ${path} cannot be drawn. ${messageOf(cause)}`, { cause });
  });
  const more = ` For the rest, call read_file with as_image and pages "${formatPages(rest)}".`;
  return {
    images: await Promise.all(pictures.map((picture) => store(run, picture))),
    note: `Shown as pictures: ${namePages(shown)} of ${path}.${rest.length > 0 ? more : ''}`,
  };
}

/** `parts` are the paths of all the document's pictures, and `numbers` say which are wanted, counted from 1. */
export async function picturesInDocument(
  run: Run,
  { path, revision }: WorkspaceFile,
  parts: string[],
  numbers: number[],
): Promise<Pictures> {
  const [shown, rest] = fitting(run, numbers);
  const bytes = await run.services.store.blobs.get(revision.hash);
  const images: ImageRef[] = [];
  const notes: string[] = [];
  for (const number of shown) {
    const name = `${path}#picture=${number}`;
    try {
      const part = parts[number - 1] ?? '';
      const content = await extract(name, (readers) => readers.part(bytes, part), run.signal);
      images.push(await store(run, await preparePicture(name, content)));
      notes.push(`Shown: ${name}.`);
    } catch (error) {
      if (run.signal.aborted || shown.length === 1) throw error;
      notes.push(messageOf(error));
    }
  }
  if (rest.length > 0)
    notes.push(
      `Not shown: pictures ${formatPages(rest)}. Read one with a path such as ${path}#picture=${rest[0]}.`,
    );
  return { images, note: notes.join('\n') };
}
