/**
 * A tool's output that is too long for the model is saved as a file. Such a file does not count as the agent's work,
 * and is not written to a linked folder. Its stored flag is `spill`.
 */
import { newId } from '$lib/base/ids';
import { checkFileSize, type WorkspaceFile } from '$lib/domain/files';
import type { Workspace } from './workspace';

/** Returns the file's path. The flag is stored with the first revision, so a linked folder never sees it unflagged. */
export function saveToolOutput(workspace: Workspace, name: string, text: string): Promise<string> {
  const { volume } = workspace;
  return volume.queue.run(async () => {
    const path = workspace.freePath(`results/${name}.txt`);
    checkFileSize(path, text.length);
    const record = { id: newId(), path, createdAt: Date.now(), spill: true };
    await volume.snapshot(record.id, text, 'agent', { record });
    return path;
  });
}

/** Editing such a file, or moving it out of its folder, makes it an ordinary one. */
export function isSavedToolOutput(file: WorkspaceFile | undefined): boolean {
  return !!file?.spill && file.revision.number === 1 && /^results(-\d+)?\//.test(file.path);
}
