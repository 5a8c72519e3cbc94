/** `git log` and `git show`. */
import { isFolder } from '../checkout';
import { countIn, parseArguments, type Arguments } from './arguments';
import { formatCommit } from './commit-format';
import {
  asksForPatch,
  compare,
  DIFF_OPTIONS,
  ofKinds,
  printDifferences,
  sortedPaths,
  summarises,
  type Difference,
} from './differences';
import type { History } from './history';
import { GitError, type Output } from './output';
import type { PathFilter } from './pathspec';
import type { Repository } from './repository';

const OPTIONS = {
  ...DIFF_OPTIONS,
  count: '-n= --max-count=',
  oneline: '--oneline',
  format: '--format= --pretty?',
  date: '--date=',
  abbreviates: '--abbrev-commit',
  decorates: '--decorate?',
  reverse: '--reverse',
  idle: `${DIFF_OPTIONS.idle} --all --graph --no-merges --first-parent --follow --no-decorate`,
};

type Options = Arguments<keyof typeof OPTIONS>['options'];

export async function log(repository: Repository, args: string[], output: Output): Promise<void> {
  const { options, ...rest } = parseArguments(
    args.map((arg) => arg.replace(/^-(?=\d+$)/, '-n')),
    OPTIONS,
  );
  const { history } = repository;
  const {
    revisions: [revision = 'HEAD'],
    paths,
  } = repository.split(rest);
  const wanted = repository.filter(paths);
  const [after, last] = history.resolveRange(revision) ?? [-1, history.resolve(revision)];
  const all: number[] = [];
  for (let at: number | undefined = last; at !== undefined && at > after; at = history.parentOf(at))
    all.push(at);
  // Nothing is known of what the base's own commit changed.
  const touches = (at: number): boolean =>
    paths.length === 0 || differencesOf(history, at, wanted).length > 0;
  const count = options.count === undefined ? Infinity : countIn(options.count);
  const commits = all.filter(touches).slice(0, count);
  if (options.reverse !== undefined) commits.reverse();
  const showsChanges = summarises(options) || asksForPatch(options);
  await printCommits(
    repository,
    commits,
    wanted,
    showsChanges ? options : { ...options, noPatch: '' },
    output,
  );
  if (after < history.start && commits.length < count) output.hint(history.limit);
}

export async function show(repository: Repository, args: string[], output: Output): Promise<void> {
  const { options, operands, paths } = parseArguments(args, OPTIONS);
  const { history } = repository;
  const files = operands.filter((operand) => operand.includes(':'));
  for (const operand of files) await showFile(repository, operand, output);
  if (files.length > 0) return;
  const named = repository.split({ operands, paths });
  const commits = (named.revisions.length > 0 ? named.revisions : ['HEAD']).map((each) =>
    history.resolve(each),
  );
  await printCommits(repository, commits, repository.filter(named.paths), options, output);
}

/** Prints `revision:path`, which may be a folder. */
async function showFile(repository: Repository, operand: string, output: Output): Promise<void> {
  const { history } = repository;
  const revision = operand.slice(0, operand.indexOf(':'));
  const given = operand.slice(revision.length + 1);
  const path = /^\.\.?\//.test(given) ? repository.locate(given) : given.normalize('NFC');
  const files = history.filesAt(history.resolve(revision || 'HEAD'));
  const file = files.get(path);
  if (file) return output.write(await repository.read(file));
  const folder = path && path.replace(/\/?$/, '/');
  const inside = [...files.keys()].flatMap((each) =>
    each.startsWith(folder) ? each.slice(folder.length).replace(/\/.*/, '/') : [],
  );
  if (inside.length === 0)
    throw new GitError(`fatal: path '${path}' does not exist in '${revision || 'HEAD'}'`);
  output.lines([`tree ${operand}`, '', ...sortedPaths(inside)]);
}

function differencesOf(history: History, at: number, wanted: PathFilter): Difference[] {
  const parent = history.parentOf(at);
  return parent === undefined ? [] : compare(history.filesAt(parent), history.filesAt(at), wanted);
}

function refsAt({ moves, head }: History, at: number): string {
  const ref = moves[at]?.ref;
  const isLatest = moves.findLastIndex((move) => move.ref?.name === ref?.name) === at;
  const name = ref && isLatest ? { branch: ref.name, tag: `tag: ${ref.name}`, commit: '' }[ref.kind] : '';
  if (at !== head) return name;
  return ref?.kind === 'branch' ? `HEAD -> ${name}` : ['HEAD', name].filter(Boolean).join(', ');
}

async function printCommits(
  repository: Repository,
  commits: number[],
  wanted: PathFilter,
  options: Options,
  output: Output,
): Promise<void> {
  const { history } = repository;
  const { checkout } = repository.tree;
  if (isFolder(checkout))
    throw new GitError(
      `fatal: ${checkout.name} was opened as a folder or a zip, so Easel has none of its commits\nhint: ${history.limit} git diff shows the changes since.`,
    );
  if (!history.moves[history.head]?.commit)
    throw new GitError(`fatal: there are no commits yet\nhint: ${history.limit}`);
  const format = options.format || (options.oneline === undefined ? 'medium' : 'oneline');
  const style = {
    format: options.format === '' ? 'tformat:' : format,
    abbreviates: (options.oneline ?? options.abbreviates) !== undefined,
    date: options.date ?? 'default',
  };
  const hasBlocks = ['medium', 'short'].includes(style.format);
  // These formats put a line end between commits, and the others put one after each.
  const separates = hasBlocks || style.format.startsWith('format:');
  for (const [index, at] of commits.entries()) {
    const commit = history.moves[at]?.commit;
    if (!commit) continue;
    const text = formatCommit(
      commit,
      refsAt(history, at),
      ![undefined, 'no'].includes(options.decorates),
      style,
    );
    if (separates && index > 0) output.write('\n');
    output.write(text && (hasBlocks || !separates) ? `${text}\n` : text);
    if (options.noPatch !== undefined) continue;
    if (history.parentOf(at) === undefined)
      output.hint(`History begins at the base, so what ${commit.sha.slice(0, 7)} changed is not known.`);
    const differences = ofKinds(differencesOf(history, at, wanted), options);
    if (differences.length > 0 && text && style.format !== 'oneline')
      output.write(options.stat !== undefined && asksForPatch(options) ? '---\n' : '\n');
    await printDifferences(repository, differences, options, output);
  }
}
