import { parseArguments } from './arguments';
import { compare, DIFF_OPTIONS, ofKinds, printDifferences } from './differences';
import type { Output } from './output';
import type { Repository } from './repository';
import { untrackedFiles } from './status';

const OPTIONS = { ...DIFF_OPTIONS, staged: '--cached --staged', quiet: '--quiet', exitCode: '--exit-code' };

export async function diff(repository: Repository, args: string[], output: Output): Promise<void> {
  const { options, ...rest } = parseArguments(args, OPTIONS);
  const { history, base, working } = repository;
  const { revisions, paths } = repository.split(rest);
  const wanted = repository.filter(paths);
  const [from = history.head, to = options.staged === undefined ? undefined : history.head] =
    revisions.flatMap((revision) => history.resolveRange(revision) ?? history.resolve(revision));
  const now =
    to === undefined ? new Map([...working].filter(([path]) => base.has(path))) : history.filesAt(to);
  const differences = ofKinds(compare(history.filesAt(from), now, wanted), options);

  if ((options.quiet ?? options.exitCode) !== undefined && differences.length > 0) output.exitCode = 1;
  if (options.quiet !== undefined) return;
  await printDifferences(repository, differences, options, output);
  if (options.staged !== undefined)
    output.hint('Nothing is ever staged in Easel. git diff shows the changes.');
  else if (to === undefined && (await untrackedFiles(repository)).untracked.some(wanted))
    output.hint('New files are untracked, so they are not in this diff. git status lists them.');
}
