import type { Bytes } from '$lib/base/bytes';
import { messageOf } from '$lib/base/errors';
import { encodeText } from '$lib/base/text';
import type { Attachment, ImageRef } from '$lib/domain/conversation/events';
import { fileKindOf, isPicture, readerIdOf } from '$lib/domain/file-kinds';
import type { WorkspaceFile } from '$lib/domain/files';
import { BYTES_PER_TOKEN, type ModelInfo } from '$lib/domain/models';
import type { ModelImage } from '$lib/models/model';
import {
  documentNote,
  documentWarnings,
  prepareDocument,
  scansFor,
  type PreparedDocument,
} from './attached-documents';
import { readableFile } from './files/readable';
import type { Workspace } from './files/workspace';
import { readTable } from './formats/data/table';
import { countLineEnds } from './formats/document-text';
import { preparePicture } from './formats/picture';
import type { Session } from './session';

/** The form in which a model can take a file. */
export type PreparedFile = { file: WorkspaceFile } & (
  | { kind: 'text'; text: string; document?: PreparedDocument }
  | { kind: 'table'; text: string; rows?: number }
  | { kind: 'picture'; bytes: Bytes; mediaType: string }
  | { kind: 'opaque'; reason: string; isForScripts?: true }
);

/** How many tokens the attached texts of one message may take together. */
const TOKEN_BUDGET = 20_000;
const EXCERPT_LINES = 20;
const EXCERPT_LENGTH = 2000;
const EXCERPT_SHEETS = 8;
const COUNT_ROWS_UP_TO = 2_000_000;

/** Never rejects for a file's content: one that cannot be read is `opaque`, with the reason. */
export async function prepareFile(
  workspace: Workspace,
  file: WorkspaceFile,
  signal?: AbortSignal,
): Promise<PreparedFile> {
  const { id, path } = file;
  try {
    if (isPicture(path))
      return { file, kind: 'picture', ...(await preparePicture(path, await workspace.read(id))) };
    const readable = await readableFile(workspace, file, signal);
    if (!readable)
      return { file, kind: 'opaque', reason: `${path} is neither text nor a picture.`, isForScripts: true };
    const { text, document } = readable;
    if (document)
      return { file, kind: 'text', text, document: await prepareDocument(workspace, file, document, signal) };
    if (fileKindOf(file)?.table) return { file, kind: 'table', text, rows: countRows(text) };
    return { file, kind: 'text', text };
  } catch (error) {
    return { file, kind: 'opaque', reason: messageOf(error) };
  }
}

function countRows(text: string): number | undefined {
  try {
    return text.length <= COUNT_ROWS_UP_TO ? readTable(text).rows.length : undefined;
  } catch {
    // A malformed table is still text that a model can help with.
    return undefined;
  }
}

/**
 * The files that are sent in full: in order, while they fit the budget. A table is sent in full only to a model without
 * tools, which could not read the rest later.
 */
function wholeTexts(forms: PreparedFile[], model: ModelInfo | undefined): Set<PreparedFile> {
  let room = Math.min(TOKEN_BUDGET, (model?.contextWindow ?? Infinity) / 4) * BYTES_PER_TOKEN;
  const whole = new Set<PreparedFile>();
  for (const form of forms) {
    if (form.kind !== 'text' && !(form.kind === 'table' && model?.tools === false)) continue;
    const size = form.text.length > room ? Infinity : encodeText(form.text).length;
    if (size > room) continue;
    room -= size;
    whole.add(form);
  }
  return whole;
}

/** What the user should know before sending these to this model, by the id of each file that it concerns. */
export function warningsByFile(forms: PreparedFile[], model: ModelInfo | undefined): Map<string, string> {
  const whole = wholeTexts(forms, model);
  const warnings = forms.map(
    (form) => [form.file.id, warningsAbout(form, whole.has(form), model).join(' ')] as const,
  );
  return new Map(warnings.filter(([, warning]) => warning));
}

export function warningsFor(forms: PreparedFile[], model: ModelInfo | undefined): string[] {
  return [...warningsByFile(forms, model).values()];
}

function warningsAbout(form: PreparedFile, isWhole: boolean, model: ModelInfo | undefined): string[] {
  const { path } = form.file;
  const name = model?.name ?? model?.id;
  if (form.kind === 'opaque')
    return [
      `${form.reason} The model gets only its name${form.isForScripts ? ', but a script can open it' : ''}.`,
    ];
  if (form.kind === 'picture')
    return model?.vision === false
      ? [`${name} cannot see pictures, so it gets only the name of ${path}.`]
      : [];
  const isCut = model?.tools === false && !isWhole;
  return [
    ...(isCut ? [`${name} gets only the start of ${path}, and has no tools to read the rest.`] : []),
    ...(form.kind === 'text' && form.document ? documentWarnings(path, form.document, model) : []),
  ];
}

/** The attachments to store with the message. Pictures are stored with the conversation, so they outlive their files. */
export async function toAttachments(
  session: Session,
  forms: PreparedFile[],
  model: ModelInfo | undefined,
): Promise<Attachment[]> {
  const whole = wholeTexts(forms, model);
  const warnings = warningsByFile(forms, model);
  const store = async ({ bytes, mediaType }: ModelImage): Promise<ImageRef> => ({
    hash: await session.putBlob(bytes),
    mediaType,
  });

  async function attachmentsOf(form: PreparedFile): Promise<Attachment[]> {
    const file = { file: form.file.id, path: form.file.path, size: form.file.revision.size };
    const warning = warnings.get(form.file.id);
    const base = warning ? { ...file, warning } : file;
    if (form.kind === 'opaque') return [{ ...base, text: `[Not shown. ${form.reason}]` }];
    if (form.kind === 'picture') return [{ ...base, image: await store(form) }];
    const text = whole.has(form) ? form.text : excerptOf(form);
    if (form.kind === 'table') return [{ ...base, text, rows: form.rows }];
    if (!form.document) return [{ ...base, text }];
    const scans = scansFor(form.document, model).map(async (scan) => ({
      ...file,
      text: `[Page ${scan.page}, as a picture.]`,
      image: await store(scan),
    }));
    return [{ ...base, text: text + documentNote(form.document, model) }, ...(await Promise.all(scans))];
  }

  return (await Promise.all(forms.map(attachmentsOf))).flat();
}

/** The start of a text that is too long to send. Of a workbook it is the start of each sheet, which shows its columns. */
function excerptOf({
  file,
  text,
  document,
}: {
  file: WorkspaceFile;
  text: string;
  document?: PreparedDocument;
}): string {
  const pages = document?.pages ?? [];
  const lines = readerIdOf(file.path) === 'xlsx' ? text.split('\n') : undefined;
  const starts = lines
    ? pages
        .slice(0, EXCERPT_SHEETS)
        .map(({ firstLine, lastLine }) => startOf(lines.slice(firstLine - 1, lastLine).join('\n')))
    : [startOf(text)];
  const start = starts.join('\n');
  if (start.length === text.length) return text;
  const count = countLineEnds(text) + (text.endsWith('\n') ? 0 : 1);
  const inPages = pages.length > 1 ? ` in ${pages.length} ${lines ? 'sheets' : 'pages'}` : '';
  return `${start}\n[This is the start of ${count} lines${inPages}. Use read_file or run_code for the rest.]`;
}

function startOf(text: string): string {
  return text.slice(0, EXCERPT_LENGTH).split('\n').slice(0, EXCERPT_LINES).join('\n').toWellFormed();
}
