import { newId } from '$lib/base/ids';
import { withHandle } from '$lib/base/pool';
import { canvasDoc, workspaceDoc, workspaceIdOf } from '$lib/store/documents/document-ids';
import { FileTable } from '$lib/store/documents/file-table';
import type { MergeOutcome } from '$lib/store/merge/merge-documents';
import type { Store } from '$lib/store/store';

/**
 * Marks as restored the files whose canvas a backup changed. Such a change can come without a revision, and would
 * otherwise be trusted as the user's own typing.
 */
export async function markRestoredCanvases(
  store: Store,
  outcomes: ReadonlyMap<string, MergeOutcome>,
): Promise<void> {
  for (const [id, outcome] of outcomes) {
    const workspace = workspaceIdOf(id);
    if (workspace === undefined || id === workspaceDoc(workspace)) continue;
    // All files of a workspace that is new here are marked already.
    if ((outcome !== 'added' && outcome !== 'updated') || outcomes.get(workspaceDoc(workspace)) === 'added')
      continue;
    await withHandle(store.open(workspaceDoc(workspace)), ({ doc }) => {
      const { canvases, restored } = new FileTable(doc);
      const file = canvases.value.find(({ revision }) => canvasDoc(workspace, revision) === id);
      if (file) restored.put({ id: file.id, revision: newId() });
    });
  }
}
