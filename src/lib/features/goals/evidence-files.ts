/** Files in the form in which a judge reads them. */
import { structuredPatch } from 'diff';
import type { Run } from '$lib/agent/run';
import { isPicture } from '$lib/domain/file-kinds';
import type { WorkspaceFile } from '$lib/domain/files';
import type { ModelImage } from '$lib/models/model';
import { prepareFile } from '$lib/workspace/attachments';
import { needsExtracting } from '$lib/workspace/files/readable';
import { originalText, type Change } from './changes';
import { split, tokensOf } from './token-budget';

/** A file, or a piece of one. */
export interface Exhibit {
  path: string;
  status: string;
  /** "2 of 5" */
  piece?: string;
  text?: string;
  /** What was changed in a file that was there before. */
  diff?: string;
  picture?: ModelImage;
  /** Why the judge cannot be shown it, as a sentence. */
  unreadable?: string;
}

const TOKENS_PER_PICTURE = 1600;
/** Room for the name of a piece's file. */
const PIECE_TOKENS = 100;
const MAX_DIFF_LINES = 1000;

export function sizeOfExhibit({ picture, ...rest }: Exhibit): number {
  return tokensOf(rest) + (picture ? TOKENS_PER_PICTURE : 0);
}

/** `vision` says whether the judge can see pictures. */
export async function exhibitOf(
  run: Run,
  file: WorkspaceFile,
  status: string,
  vision: boolean,
): Promise<Exhibit> {
  const { path } = file;
  if (isPicture(path) && !vision)
    return { path, status, unreadable: `${path} is a picture, and this judge cannot see pictures.` };
  const form = await prepareFile(run.session.workspace, file);
  run.signal.throwIfAborted();
  if (form.kind === 'opaque') return { path, status, unreadable: form.reason };
  if (form.kind !== 'picture') return { path, status, text: form.text };
  return { path, status, picture: { bytes: form.bytes, mediaType: form.mediaType } };
}

/** A changed file with its diff, which is where a weakened test shows. */
export async function exhibitOfChange(run: Run, change: Change, vision: boolean): Promise<Exhibit> {
  const { before, file } = change;
  if (!file) return { path: before?.path ?? '', status: 'deleted' };
  const status = !before ? 'new' : before.path === file.path ? 'edited' : `renamed from ${before.path}`;
  const exhibit = await exhibitOf(run, file, status, vision);
  const old = needsExtracting(file) ? undefined : await originalText(run, change);
  if (!old || exhibit.text === undefined) return exhibit;
  const patch = structuredPatch('', '', old, exhibit.text, '', '', {
    context: 2,
    maxEditLength: MAX_DIFF_LINES,
  });
  const diff = patch?.hunks
    .map(({ newStart, lines }) => `@@ line ${newStart}\n${lines.join('\n')}`)
    .join('\n');
  return diff === undefined ? { ...exhibit, status: 'rewritten' } : { ...exhibit, diff };
}

/** An exhibit in pieces that each fit the room. */
export function piecesOf(exhibit: Exhibit, room: number): Exhibit[] {
  if (sizeOfExhibit(exhibit) <= room || exhibit.picture) return [exhibit];
  const { text = '', diff = '', ...about } = exhibit;
  const pieces = [
    ...split(diff, room - PIECE_TOKENS).map((each) => ({ diff: each })),
    ...split(text, room - PIECE_TOKENS).map((each) => ({ text: each })),
  ];
  return pieces.map((piece, at) => ({ ...about, piece: `${at + 1} of ${pieces.length}`, ...piece }));
}

/** Pictures travel beside the text, in the order in which it names them. */
export function asRequest(frame: object, exhibits: Exhibit[]): { text: string; images: ModelImage[] } {
  const images = exhibits.flatMap(({ picture }) => picture ?? []);
  const files = exhibits.map(({ picture, ...rest }) =>
    picture ? { ...rest, attached_picture: images.indexOf(picture) + 1 } : rest,
  );
  return { text: JSON.stringify({ ...frame, files }), images };
}
