import type { WorkspaceFile } from '$lib/domain/files';
import { absentFiles, changesOf, kindOfChange } from '$lib/workspace/checkout/changes';
import { workingTreeOf } from '$lib/workspace/checkout/checkout';
import type { Workspace } from '$lib/workspace/files/workspace';
import type { Candidate } from './find-files';

/** Every file that can be asked for: the recent ones in the order given, the changed ones by time, and then the rest. */
export function candidatesOf(workspace: Workspace, recent: string[]): Candidate[] {
  const tree = workingTreeOf(workspace);
  const changes = new Map(
    (tree ? changesOf(tree) : []).map((change) => [change.after?.id, kindOfChange(change)]),
  );
  const isChanged = ({ id, revision }: WorkspaceFile): boolean =>
    tree ? changes.has(id) : revision.number > 1;
  const files = workspace.files.value;
  const favoured = new Set([
    ...recent.filter((id) => workspace.get(id) && !workspace.get(id)?.deleted),
    ...files
      .filter(isChanged)
      .sort((a, b) => b.revision.time - a.revision.time)
      .map(({ id }) => id),
  ]);
  const candidate = ({ id, path }: WorkspaceFile): Candidate => ({
    id,
    path,
    change: changes.get(id),
    favoured: favoured.has(id),
  });
  return [
    ...[...favoured].map((id) => candidate(workspace.get(id) as WorkspaceFile)),
    ...files.filter(({ id }) => !favoured.has(id)).map(candidate),
    ...(tree ? absentFiles(tree).map((absent) => ({ path: tree.prefix + absent.path, absent })) : []),
  ];
}
