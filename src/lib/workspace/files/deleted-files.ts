import type { WorkspaceFile } from '$lib/domain/files';
import { eraseFiles } from './prune';
import type { Workspace } from './workspace';

/** The deleted files of the conversation and its project, latest first. `workspace.files` signals when they change. */
export function deletedFiles(workspace: Workspace): WorkspaceFile[] {
  const timeOf = ({ deletedAt, revision }: WorkspaceFile): number => deletedAt ?? revision.time;
  return workspace.volumes
    .flatMap(({ table }) => [...table.index.value.byId.values()])
    .flatMap(({ id, deleted }) => (deleted && workspace.get(id)) || [])
    .sort((a, b) => timeOf(b) - timeOf(a) || a.path.localeCompare(b.path));
}

/** Erases these files for good. One that has been restored meanwhile stays. */
export async function eraseDeleted(workspace: Workspace, files: WorkspaceFile[]): Promise<void> {
  const ids = files.map(({ id }) => id);
  for (const volume of workspace.volumes) await eraseFiles(volume, ids);
}
