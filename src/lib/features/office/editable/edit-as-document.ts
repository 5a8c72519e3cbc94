import { withHandle } from '$lib/base/pool';
import { encodeText } from '$lib/base/text';
import { WorkerClient } from '$lib/base/worker';
import { MAX_EDITABLE_BYTES, type WorkspaceFile } from '$lib/domain/files';
import { baseName, withoutExtension } from '$lib/domain/paths';
import { addFolder, freeFolder } from '$lib/workspace/files/add-folder';
import { upload } from '$lib/workspace/files/upload';
import type { Workspace } from '$lib/workspace/files/workspace';
import { MAX_COMMENT_LENGTH } from '../../comments/comments';
import { addThread } from '../../comments/threads';
import type { ConvertWorker, PackedDocument } from './convert.worker';

/** A longer comment becomes several messages. A character can take two of the limit's units. */
const MESSAGE = new RegExp(`[^]{1,${MAX_COMMENT_LENGTH / 2}}`, 'gu');

async function convert(
  workspace: Workspace,
  id: string,
  folder: string,
  signal: AbortSignal,
): Promise<PackedDocument> {
  const bytes = await workspace.read(id);
  const worker = new Worker(new URL('./convert.worker.ts', import.meta.url), { type: 'module' });
  const client = new WorkerClient<ConvertWorker>(worker, {
    loadError: 'The reader of Word documents could not be loaded.',
    signal,
  });
  return client.callOnce((run) => run(bytes, baseName(folder)));
}

/**
 * Makes a Markdown file beside a Word document, with a folder for its pictures. It replaces no file, and obeys `signal`
 * only before anything has changed. Like an upload, the text does not count as the user's own.
 */
export async function editAsDocument(
  workspace: Workspace,
  docx: WorkspaceFile,
  signal: AbortSignal,
): Promise<{ file: WorkspaceFile; losses: string[] }> {
  const path = workspace.freePath(`${withoutExtension(docx.path)}.md`);
  const folder = freeFolder(workspace, `${withoutExtension(path)}-pictures`);
  const { markdown, pictures, threads, losses } = await convert(workspace, docx.id, folder, signal);
  signal.throwIfAborted();
  // The Markdown names the folder, which another tab may have taken meanwhile.
  if (freeFolder(workspace, folder) !== folder) return editAsDocument(workspace, docx, signal);
  const content = encodeText(markdown);
  if (content.length > MAX_EDITABLE_BYTES)
    throw new Error(`Its text is longer than the editor's limit of ${MAX_EDITABLE_BYTES / 2 ** 20} MiB.`);

  const { origin } = docx;
  const beside = pictures.map((picture) => ({ ...picture, origin }));
  if (beside.length > 0) await addFolder(workspace, workspace.volumeOf(docx.id), folder, beside);
  const file = await upload(workspace, path, content, origin);
  // The canvas stays open, so that it is not loaded again for each thread.
  await withHandle(workspace.openCanvas(file.id), async () => {
    for (const { messages, ...range } of threads) {
      const [first, ...replies] = messages.flatMap((message) =>
        (message.text.match(MESSAGE) ?? []).flatMap((text) => (text.trim() ? { ...message, text } : [])),
      );
      if (first) await addThread(workspace, file.id, { ...range, text: markdown }, first, ...replies);
    }
  });
  return { file, losses };
}
