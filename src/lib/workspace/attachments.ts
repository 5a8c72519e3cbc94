import type { Bytes } from '$lib/base/bytes';
import { messageOf } from '$lib/base/errors';
import { encodeText } from '$lib/base/text';
import type { Attachment } from '$lib/domain/conversation/events';
import { readerIdOf, isPicture, fileKindOf } from '$lib/domain/file-kinds';
import type { WorkspaceFile } from '$lib/domain/files';
import { BYTES_PER_TOKEN, type ModelInfo } from '$lib/domain/models';
import { readableText } from './files/readable';
import type { Workspace } from './files/workspace';
import { readTable } from './formats/data/table';
import { preparePicture } from './formats/picture';
import type { Session } from './session';

/** The form in which a model can take a file. */
export type PreparedFile = { file: WorkspaceFile } & (
  | { kind: 'text'; text: string }
  | { kind: 'table'; text: string; rows?: number }
  | { kind: 'picture'; bytes: Bytes; mediaType: string }
  | { kind: 'opaque'; reason: string }
);

/** How many tokens the attached texts of one message may take together. */
const TOKEN_BUDGET = 20_000;
const EXCERPT_LINES = 20;
const EXCERPT_LENGTH = 2000;
const COUNT_ROWS_UP_TO = 2_000_000;

/** Never rejects for a file's content: one that cannot be read is `opaque`, with the reason. */
export async function prepareFile(workspace: Workspace, file: WorkspaceFile): Promise<PreparedFile> {
  const { id, path } = file;
  const opaque = (reason: string): PreparedFile => ({ file, kind: 'opaque', reason });
  try {
    if (isPicture(path))
      return { file, kind: 'picture', ...(await preparePicture(path, await workspace.read(id))) };
    const text = await readableText(workspace, file);
    if (text === undefined) return opaque(`${path} is neither text nor a picture.`);
    if (text === '' && readerIdOf(path) === 'pdf')
      return opaque(`${path} has no text, and is probably a scan. Attach its pages as pictures instead.`);
    if (fileKindOf(file)?.table) return { file, kind: 'table', text, rows: countRows(text) };
    return { file, kind: 'text', text };
  } catch (error) {
    return opaque(messageOf(error));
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

/** What the user should know before sending these to this model. */
export function warningsFor(forms: PreparedFile[], model: ModelInfo | undefined): string[] {
  const whole = wholeTexts(forms, model);
  const name = model?.name ?? model?.id;
  return forms.flatMap((form) => {
    const { path } = form.file;
    if (form.kind === 'opaque') return `${form.reason} The model gets only its name; scripts can read it.`;
    if (form.kind === 'picture')
      return model?.vision === false
        ? `${name} cannot see pictures, so it gets only the name of ${path}.`
        : [];
    return model?.tools === false && !whole.has(form)
      ? `${name} gets only the start of ${path}, and has no tools to read the rest.`
      : [];
  });
}

/** The attachments to store with the message. Pictures are stored with the conversation, so they outlive their files. */
export function toAttachments(
  session: Session,
  forms: PreparedFile[],
  model: ModelInfo | undefined,
): Promise<Attachment[]> {
  const whole = wholeTexts(forms, model);
  return Promise.all(
    forms.map(async (form): Promise<Attachment> => {
      const base = { file: form.file.id, path: form.file.path, size: form.file.revision.size };
      if (form.kind === 'opaque') return { ...base, text: `[Not shown. ${form.reason}]` };
      if (form.kind === 'picture')
        return {
          ...base,
          image: {
            hash: await session.putBlob(form.bytes),
            mediaType: form.mediaType,
          },
        };
      const text = whole.has(form) ? form.text : startOf(form.text);
      return form.kind === 'table' ? { ...base, text, rows: form.rows } : { ...base, text };
    }),
  );
}

function startOf(text: string): string {
  const start = text.slice(0, EXCERPT_LENGTH).split('\n').slice(0, EXCERPT_LINES).join('\n').toWellFormed();
  if (start.length === text.length) return text;
  let lines = text.endsWith('\n') ? 0 : 1;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) lines++;
  return `${start}\n[This is the start of ${lines} lines. Use read_file or run_code for the rest.]`;
}
