/** The shell's `git`. It answers from the checkout, as Git would in a repository where nothing is staged. */
import { messageOf } from '$lib/base/errors';
import type { WorkspaceFile } from '$lib/domain/files';
import type { GitRequest, GitResult } from '$lib/sandbox/git';
import { resolvePath } from '$lib/sandbox/resolve-path';
import type { Workspace } from '../../files/workspace';
import { isFolder, workingTreeOf } from '../checkout';
import { adviceOn, usage, VERSION } from './advice';
import { diff } from './diff';
import { log, show } from './log';
import { GitError, Output } from './output';
import { Repository } from './repository';
import { restore } from './restore';
import { status } from './status';

type Subcommand = (repository: Repository, args: string[], output: Output) => Promise<void>;

const SUBCOMMANDS = new Map<string, Subcommand>(Object.entries({ status, diff, log, show, restore }));
/** These change nothing here. `-c` takes a setting, which is dropped with it. */
const IDLE_OPTIONS = ['--no-pager', '-P', '--no-optional-locks', '-c'];

/** `files` is the workspace as the run found it. */
export async function answerGit(
  workspace: Workspace,
  files: readonly WorkspaceFile[],
  request: GitRequest,
): Promise<GitResult> {
  const output = new Output();
  const args = [...request.args];
  let { cwd } = request;
  while ([...IDLE_OPTIONS, '-C'].includes(args[0] ?? '')) {
    const option = args.shift();
    if (option === '-C') cwd = resolvePath(cwd, args.shift() ?? '.');
    if (option === '-c') args.shift();
  }
  const [name = 'help', ...rest] = args;
  const tree = workingTreeOf(workspace);
  const inFolder = tree !== undefined && isFolder(tree.checkout);
  try {
    const subcommand = SUBCOMMANDS.get(name);
    if (['help', '--help', '-h'].includes(name)) output.write(usage(inFolder));
    else if (['version', '--version', '-v'].includes(name)) output.write(VERSION);
    else if (!subcommand) throw new GitError(adviceOn(name, inFolder), 1);
    else await subcommand(await Repository.open(workspace, files, { ...request, cwd }), rest, output);
  } catch (error) {
    output.fail(error instanceof GitError ? error : new GitError(`fatal: ${messageOf(error)}`));
  }
  return output.result();
}
