import type * as Y from 'yjs';
import { sha256 } from '$lib/base/ids';
import { withHandle } from '$lib/base/pool';
import { encodeText } from '$lib/base/text';
import type { WorkspaceFile } from '$lib/domain/files';
import { isRedacted } from '$lib/domain/secrets/redaction';
import type { SuggestedChange } from '$lib/domain/suggested-change';
import { isReferenced } from '$lib/store/blob-queries';
import { canvasDoc, workspaceDoc } from '$lib/store/documents/document-ids';
import { FileTable } from '$lib/store/documents/file-table';
import { Workspace } from '$lib/workspace/files/workspace';
import { Canvas } from '$lib/workspace/revisions/canvas';
import type { Sessions } from '$lib/workspace/session';
import { everHad } from './merge-conversation';
import { mergeFile } from './merge-file';
import type { UnsavedDocument, UnsavedWork } from './read';

/** Adds the files of a format-1 document that `doc` never had, each with the revisions whose content is available. */
export function addNewFiles(doc: Y.Doc, unsaved: Y.Doc, isAvailable: (hash: string) => boolean): void {
  const [here, theirs] = [new FileTable(doc), new FileTable(unsaved)];
  doc.transact(() => {
    for (const record of theirs.records.value) {
      const revisions =
        theirs.index.value.revisions.get(record.id)?.filter(({ hash }) => isAvailable(hash)) ?? [];
      const last = revisions.at(-1);
      if (!last || here.records.get(record.id) || everHad(doc, 'files', record.id)) continue;
      here.records.put(record);
      for (const revision of revisions) here.revisions.put({ ...revision, canvas: undefined });
      here.restored.put({ id: record.id, revision: last.id });
    }
    for (const proposal of theirs.proposals.value)
      if (isAvailable(proposal.hash) && isAvailable(proposal.base) && !everHad(doc, 'proposals', proposal.id))
        here.proposals.put(proposal);
  });
}

/** Brings a workspace's files up to date after its documents have been merged. Returns whether any file changed. */
export function mergeWorkspaceFiles(
  sessions: Sessions,
  workspaceId: string,
  { documents, contents }: Pick<UnsavedWork, 'documents' | 'contents'>,
  { notes, offers }: { notes: Set<string>; offers: SuggestedChange[] },
): Promise<boolean> {
  return withWorkspace(sessions, workspaceId, async (workspace) => {
    const { table } = workspace.volume;
    const own = documents.find(({ id }) => id === workspaceDoc(workspaceId));
    const theirs = own ? new FileTable(own.doc) : table;
    const canvases = new Set(documents.filter((each) => each !== own));
    let changed = false;
    for (const { id, path, deleted } of [...theirs.index.value.byId.values()]) {
      const start = theirs.canvases.get(id)?.revision ?? '';
      const canvas = [...canvases].find((each) => each.id === canvasDoc(workspaceId, start));
      const file = workspace.get(id);
      // A redacted copy of a file that is here already was not added.
      if (!file && own?.source?.originals?.[id]) continue;
      if (!canvas && !deleted && (await lacksContent(workspace, id, file)))
        notes.add(missingContentNote(path));
      if (!file || !(own ?? canvas)) continue;
      if (canvas) canvases.delete(canvas);
      if (canvas ? canvas.update && table.canvases.get(id)?.revision === start : own?.update) {
        if (canvas) await workspace.volume.checkpoint([id]);
        continue;
      }
      const revisions = own && theirs.index.value.revisions.get(id);
      const outcome = await mergeFile(workspace, id, {
        revisions,
        typed: canvas && canvasTextOf(canvas),
        contents,
      });
      changed ||= outcome !== 'unchanged';
      if (outcome === 'clashed')
        notes.add(`${file.path} has changed since in the same place. Open it to choose.`);
      if (path !== file.path && !deleted && !file.deleted) {
        const take = (): Promise<void> =>
          withWorkspace(sessions, workspaceId, (each) => each.rename(id, path));
        offers.push({ name: `The name of ${file.path}`, text: path, take });
      }
    }
    for (const canvas of canvases)
      changed = (await keepAsFile(workspace, canvasTextOf(canvas), notes)) || changed;
    return changed;
  });
}

function withWorkspace<T>(
  sessions: Sessions,
  id: string,
  job: (workspace: Workspace) => T | Promise<T>,
): Promise<T> {
  return withHandle(sessions.openVolume(id), async (volume) => {
    const workspace = new Workspace(volume);
    try {
      return await job(workspace);
    } finally {
      workspace.close();
    }
  });
}

async function lacksContent({ volume }: Workspace, id: string, file?: WorkspaceFile): Promise<boolean> {
  const { table, store } = volume;
  if (!file) return !everHad(table.doc, 'files', id);
  const hash = table.revisions.chain(file.revision)[0]?.hash ?? '';
  return !(await store.blobs.row(hash)) && !(await isReferenced(store, hash));
}

function missingContentNote(path: string): string {
  return `${path} had been saved, so this file lacks its content. A backup of the other device has it.`;
}

function canvasTextOf({ doc }: UnsavedDocument): string {
  return new Canvas('', doc).content;
}

/** Saves the text of a canvas as a new file, for when the canvas's own file is not on this device. */
async function keepAsFile(workspace: Workspace, text: string, notes: Set<string>): Promise<boolean> {
  const hash = await sha256(encodeText(text));
  if (workspace.volume.table.revisions.value.some((kept) => kept.hash === hash)) return false;
  const path = workspace.freePath('restored.txt');
  await workspace.write(path, text, { author: 'import' });
  notes.add(
    isRedacted(text)
      ? `Text that you typed is now in ${path}. A key was removed from it.`
      : `Text that you typed in a file that is not here is now in ${path}.`,
  );
  return true;
}
