import type { Workspace } from '$lib/workspace/files/workspace';
import { filesWrittenSince } from '$lib/workspace/files/written-since';
import type { Artifact, Task } from './model';

/** The files that a task produced. They are derived from revisions while it is open, and stored when it ends. */
export function artifactsOf(workspace: Workspace, { since = Infinity, ending }: Task): Artifact[] {
  return ending?.artifacts ?? filesWrittenSince(workspace, since).map(({ id, path }) => ({ id, path }));
}
