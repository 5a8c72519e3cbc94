/** What is particular to attaching a PDF or an Office document: the parts that are not text. */
import { messageOf } from '$lib/base/errors';
import type { WorkspaceFile } from '$lib/domain/files';
import type { ModelInfo } from '$lib/domain/models';
import { namePages } from '$lib/domain/page-ranges';
import type { ModelImage } from '$lib/models/model';
import type { Workspace } from './files/workspace';
import { scannedPages, type DocumentOutline } from './formats/document-text';

/** So many scanned pages go with a message as pictures. The agent can ask for the others. */
const MAX_SCANS = 5;

export interface PreparedDocument extends DocumentOutline {
  /** Pictures of the first scanned pages. */
  scans: (ModelImage & { page: number })[];
  /** Why there are none, though it has scanned pages. */
  failure?: string;
}

export async function prepareDocument(
  workspace: Workspace,
  { id, path }: WorkspaceFile,
  outline: DocumentOutline,
  signal = new AbortController().signal,
): Promise<PreparedDocument> {
  const pages = scannedPages(outline.pages).slice(0, MAX_SCANS);
  if (pages.length === 0) return { ...outline, scans: [] };
  try {
    const { renderPdfPages } = await import('./formats/pdf/render');
    const pictures = await renderPdfPages(await workspace.read(id), pages, signal);
    return { ...outline, scans: pictures.map((picture, at) => ({ ...picture, page: pages[at] as number })) };
  } catch (error) {
    return {
      ...outline,
      scans: [],
      failure: `The scanned pages of ${path} cannot be drawn. ${messageOf(error)}`,
    };
  }
}

/** The scanned pages that go to this model as pictures. */
export function scansFor(
  { scans }: PreparedDocument,
  model: ModelInfo | undefined,
): PreparedDocument['scans'] {
  return model?.vision === false ? [] : scans;
}

/** The parts of a document that are neither in its text nor sent as pictures, such as "scanned page 7". */
function unsentParts(document: PreparedDocument, model: ModelInfo | undefined): string | undefined {
  const { pages, pictures } = document;
  const scans = scannedPages(pages).slice(scansFor(document, model).length);
  const hasPictures = pictures.length > 0 || pages.some(({ unread }) => unread === 'figure');
  const parts = [scans.length > 0 && `scanned ${namePages(scans)}`, hasPictures && 'the pictures'];
  return parts.filter(Boolean).join(' and ') || undefined;
}

function canAskForPictures(model: ModelInfo | undefined): boolean {
  return model?.vision !== false && model?.tools !== false;
}

/** Tells the user what this model can get of the document neither now nor later. */
export function documentWarnings(
  path: string,
  document: PreparedDocument,
  model: ModelInfo | undefined,
): string[] {
  const { omissions, failure } = document;
  const unsent = canAskForPictures(model) ? undefined : unsentParts(document, model);
  const cause = model?.vision === false ? 'cannot see pictures' : 'has no tools';
  return [
    omissions.length > 0 && `The model gets ${path} without ${new Intl.ListFormat('en').format(omissions)}.`,
    model?.vision !== false && failure,
    unsent && `${model?.name ?? model?.id} ${cause}, so it gets ${path} without ${unsent}.`,
  ].filter((warning) => typeof warning === 'string');
}

/** Tells the model what it has not been sent. The document's text names its own omissions. */
export function documentNote(document: PreparedDocument, model: ModelInfo | undefined): string {
  const unsent = unsentParts(document, model);
  const remedy = canAskForPictures(model) ? ' To see them, call read_file with as_image.' : '';
  return unsent ? `\n[Not shown: ${unsent}.${remedy}]` : '';
}
