/** Decides what each kind of write means for the marks of the agent's changes. */
import * as Y from 'yjs';
import { usesCrlf } from '$lib/base/text';
import type { Revision, WorkspaceFile } from '$lib/domain/files';
import { Characters } from '../marks/characters';
import { followWrite, type Moment } from '../marks/follow-write';
import { asInEditor, MarkLog } from '../marks/mark-log';
import { isProse } from '../merging/merge';
import { Canvas } from '../revisions/canvas';
import type { Volume } from '../revisions/volume';

export interface MarkOptions {
  /** The write's changes are marked for the user to keep or revert. */
  marked: boolean;
  /** The write brings back an earlier text as a whole, which ends every mark. */
  restores: boolean;
  /** For an Undo, the hash of the content whose changes it takes back. */
  undoes?: string;
}

/** A canvas's text and characters, taken at once because typing goes on while the write is stored. */
type Captured = Pick<Moment, 'text' | 'characters'>;

export function capture({ text }: Canvas): Captured {
  return { text: text.toJSON(), characters: new Characters(text) };
}

/** One side of a write. `captured` is missing if the file has no canvas. */
interface WriteSide {
  revision: Revision;
  content: string;
  captured?: Captured;
}

export async function updateMarks(
  { table, store }: Volume,
  file: WorkspaceFile,
  canvas: Canvas | undefined,
  before: WriteSide,
  after: WriteSide,
  { marked, restores, undoes }: MarkOptions,
): Promise<void> {
  if (before.revision.id === after.revision.id) return;
  const logAt = ({ revision }: WriteSide): MarkLog => new MarkLog(table, file.id, canvas?.id ?? revision.id);
  const momentAt = (side: WriteSide): Moment => ({
    revision: side.revision,
    log: logAt(side),
    ...(side.captured ?? captureUnopened(side)),
  });
  const log = logAt(before);
  const { open, entries } = log;
  const closeAll = (): void => void (canvas && log.add({ closed: open.map(({ id }) => id) }));
  // Filling an empty file is creating it.
  const isMarked = marked && (before.content !== '' || open.length > 0);

  if (restores || !canRevert(before, after)) closeAll();
  else if (isMarked || open.length > 0) {
    const write = { prose: isProse(file), crlf: usesCrlf(after.content), marked: isMarked, undoes };
    // The write has succeeded, even if the worker that compares the texts cannot be loaded.
    await followWrite(store.blobs, { ...write, before: momentAt(before), after: momentAt(after) }).catch(
      closeAll,
    );
  }
  if (!canvas) for (const { id } of entries) table.marks.delete(id);
}

/** Every device starts a canvas with the same characters, so their ids are known before the file is first opened. */
function captureUnopened({ revision, content }: WriteSide): Captured {
  const canvas = new Canvas(revision.id, new Y.Doc());
  canvas.seed(content);
  return capture(canvas);
}

/** Not if a canvas's carriage returns could be taken for parts of its line ends, which would shift every offset. */
function canRevert(before: WriteSide, after: WriteSide): boolean {
  if (before.captured && before.captured.text !== asInEditor(before.content)) return false;
  return !usesCrlf(after.content) || ![before, after].some(({ content }) => content.includes('\r\r\n'));
}
