import { isDownloadable } from '$lib/domain/checkout';
import { describeAbsence } from '../download/absence';
import { parseArguments } from './arguments';
import { compare } from './differences';
import { GitError, type Output } from './output';
import type { Repository } from './repository';

const OPTIONS = {
  source: '-s= --source=',
  staged: '-S --staged',
  worktree: '-W --worktree',
  idle: '-q --quiet',
};

export async function restore(repository: Repository, args: string[], output: Output): Promise<void> {
  const { options, operands, paths = [] } = parseArguments(args, OPTIONS);
  const { tree, history, base, working } = repository;
  const pathspecs = [...operands, ...paths];
  if (pathspecs.length === 0) throw new GitError('fatal: you must specify path(s) to restore');
  const source = history.filesAt(history.resolve(options.source ?? 'HEAD'));
  const tracked = new Set([...source.keys(), ...base.keys()]);
  const unknown = pathspecs.find((pathspec) => ![...tracked].some(repository.filter([pathspec])));
  if (unknown !== undefined)
    throw new GitError(`error: pathspec '${unknown}' did not match any file(s) known to git`, 1);
  if (options.staged !== undefined && options.worktree === undefined) return;

  const wanted = repository.filter(pathspecs);
  for (const { path, after } of compare(working, source, (path) => tracked.has(path) && wanted(path))) {
    if (after?.absence && after !== base.get(path)) throw new GitError(`error: ${describeAbsence(after)}`, 1);
    // An absent file comes back when what is in its place is taken away. If that has been saved, it would be a deletion.
    const isSaved = tree.volume.table.index.value.byPath.has(path);
    const isWritten = after && (!after.absence || (isSaved && isDownloadable(after)));
    output.restored.set(tree.prefix + path, isWritten ? await repository.read(after) : null);
  }
}
