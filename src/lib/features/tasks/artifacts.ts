import type { Workspace } from '$lib/workspace/files/workspace';
import { filesWrittenSince } from '$lib/workspace/files/written-since';
import type { Artifact, Task } from './model';

/** An open task's artifacts are read from the revisions, so no writer has to report them. Its ending fixes the list. */
export function artifactsOf(workspace: Workspace, { since = Infinity, ending }: Task): Artifact[] {
  return ending?.artifacts ?? filesWrittenSince(workspace, since).map(({ id, path }) => ({ id, path }));
}
