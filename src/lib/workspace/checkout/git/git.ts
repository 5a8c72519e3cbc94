import type { GitRequest, GitResult } from '$lib/sandbox/git';
import type { Workspace } from '../../files/workspace';
import type { WorkspaceFile } from '$lib/domain/files';

/** Answers a script's `git` command. `files` is the workspace as the run found it. */
export function answerGit(
  _workspace: Workspace,
  _files: WorkspaceFile[],
  _request: GitRequest,
): Promise<GitResult> {
  return Promise.reject(new Error('git is not built yet.'));
}
