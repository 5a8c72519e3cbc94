/** A tool's result that is too long for the model is kept as a file. It is the agent's scratch paper, and no part of the work. */
import type { WorkspaceFile } from '$lib/domain/files';
import type { Workspace } from './workspace';

/** Returns the file's path. */
export async function spill(workspace: Workspace, name: string, text: string): Promise<string> {
  const { table, store } = workspace.volume;
  return store.atomically(async () => {
    const path = workspace.freePath(`results/${name}.txt`);
    const { change } = await workspace.write(path, text, { author: 'agent' });
    const record = table.records.get(change.id);
    if (record) table.records.put(Object.assign({ spill: true }, record));
    return path;
  });
}

/** Editing such a file, or moving it out of its folder, makes it an ordinary one. */
export function isSpill(file: WorkspaceFile | undefined): boolean {
  return !!file && 'spill' in file && file.revision.number === 1 && /^results(-\d+)?\//.test(file.path);
}
