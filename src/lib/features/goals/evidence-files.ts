/** Files in the form in which a judge reads them. */
import { structuredPatch } from 'diff';
import type { Run } from '$lib/agent/run';
import { isPicture } from '$lib/domain/file-kinds';
import type { WorkspaceFile } from '$lib/domain/files';
import { namePages } from '$lib/domain/page-ranges';
import type { ModelImage } from '$lib/models/model';
import type { PreparedDocument } from '$lib/workspace/attached-documents';
import { prepareFile } from '$lib/workspace/attachments';
import { needsExtracting } from '$lib/workspace/files/readable';
import { scannedPages } from '$lib/workspace/formats/document-text';
import { originalText, type ChangedFile } from './changes';
import { splitByTokens, jsonTokens } from './json-tokens';

/** A file, or a piece of one. */
export interface EvidenceFile {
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
/** The tokens reserved for a piece's path and status. */
const PIECE_HEADER_TOKENS = 100;
const MAX_DIFF_LINES = 1000;

export function evidenceTokens({ picture, ...rest }: EvidenceFile): number {
  return jsonTokens(rest) + (picture ? TOKENS_PER_PICTURE : 0);
}

/** `vision` says whether the judge can see pictures. */
export async function evidenceForFile(
  run: Run,
  file: WorkspaceFile,
  status: string,
  vision: boolean,
): Promise<EvidenceFile> {
  const { path } = file;
  if (isPicture(path) && !vision)
    return { path, status, unreadable: `${path} is a picture, and this judge cannot see pictures.` };
  const prepared = await prepareFile(run.session.workspace, file, run.signal);
  run.signal.throwIfAborted();
  if (prepared.kind === 'opaque') return { path, status, unreadable: prepared.reason };
  if (prepared.kind === 'text' && prepared.document)
    return { path, status, text: prepared.text, ...evidenceOfScans(path, prepared.document, vision) };
  if (prepared.kind !== 'picture') return { path, status, text: prepared.text };
  return { path, status, picture: { bytes: prepared.bytes, mediaType: prepared.mediaType } };
}

/** A PDF's page without text is shown as a picture if it is the only page. Otherwise the judge is told that it lacks some. */
function evidenceOfScans(
  path: string,
  { pages, scans: [scan] }: PreparedDocument,
  vision: boolean,
): Partial<EvidenceFile> {
  const scanned = scannedPages(pages);
  if (scanned.length === 0) return {};
  if (vision && scan && pages.length === 1)
    return { picture: { bytes: scan.bytes, mediaType: scan.mediaType } };
  return { unreadable: `${path} has only pictures on ${namePages(scanned)}.` };
}

/** A changed file with its diff, which is where a weakened test shows. */
export async function evidenceForChange(
  run: Run,
  change: ChangedFile,
  vision: boolean,
): Promise<EvidenceFile> {
  const { before, file } = change;
  if (!file) return { path: before?.path ?? '', status: 'deleted' };
  const status = !before ? 'new' : before.path === file.path ? 'edited' : `renamed from ${before.path}`;
  const item = await evidenceForFile(run, file, status, vision);
  const old = needsExtracting(file) ? undefined : await originalText(run, change);
  if (!old || item.text === undefined) return item;
  const patch = structuredPatch('', '', old, item.text, '', '', {
    context: 2,
    maxEditLength: MAX_DIFF_LINES,
  });
  const diff = patch?.hunks
    .map(({ newStart, lines }) => `@@ line ${newStart}\n${lines.join('\n')}`)
    .join('\n');
  return diff === undefined ? { ...item, status: 'rewritten' } : { ...item, diff };
}

/** Splits a file into pieces of at most `maxTokens` each. */
export function splitEvidence(item: EvidenceFile, maxTokens: number): EvidenceFile[] {
  if (evidenceTokens(item) <= maxTokens || item.picture) return [item];
  const { text = '', diff = '', ...about } = item;
  const pieces = [
    ...splitByTokens(diff, maxTokens - PIECE_HEADER_TOKENS).map((each) => ({ diff: each })),
    ...splitByTokens(text, maxTokens - PIECE_HEADER_TOKENS).map((each) => ({ text: each })),
  ];
  return pieces.map((piece, at) => ({ ...about, piece: `${at + 1} of ${pieces.length}`, ...piece }));
}

/** Builds a request to the judge. Pictures are attached separately, and the JSON refers to each by its number. */
export function judgeRequest(
  overview: object,
  items: EvidenceFile[],
): { text: string; images: ModelImage[] } {
  const images = items.flatMap(({ picture }) => picture ?? []);
  const files = items.map(({ picture, ...rest }) =>
    picture ? { ...rest, attached_picture: images.indexOf(picture) + 1 } : rest,
  );
  return { text: JSON.stringify({ ...overview, files }), images };
}
