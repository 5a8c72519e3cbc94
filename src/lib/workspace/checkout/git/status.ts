import { headOf, type Checkout } from '$lib/domain/checkout';
import { foldersOf } from '$lib/domain/paths';
import { quotePath } from '$lib/git-hosts/patch-encoding';
import { isFolder } from '../checkout';
import { ignoreRulesIn } from '../ignored';
import { parseArguments } from './arguments';
import { compare, letterOf, sortedPaths, type Difference } from './differences';
import { GitError, type Output } from './output';
import type { PathFilter } from './pathspec';
import type { Repository } from './repository';

const OPTIONS = {
  short: '-s --short',
  porcelain: '--porcelain?',
  nul: '-z',
  branch: '-b --branch',
  untracked: '-u? --untracked-files?',
  ignored: '--ignored',
  idle: '--long --no-renames',
};

interface Status {
  changed: Difference[];
  /** Undefined if they were not asked for. */
  untracked?: string[];
  ignored: string[];
}

export async function status(repository: Repository, args: string[], output: Output): Promise<void> {
  const { options, operands, paths = [] } = parseArguments(args, OPTIONS);
  if (![undefined, '', 'v1', '1'].includes(options.porcelain))
    throw new GitError(`fatal: unsupported porcelain version '${options.porcelain}'`);
  const wanted = repository.filter([...operands, ...paths]);
  const found = await statusOf(repository, wanted, options.untracked ?? 'normal');
  if (options.ignored === undefined) found.ignored = [];
  const { checkout } = repository.tree;
  const isForPrograms = (options.porcelain ?? options.nul) !== undefined;
  if (!isForPrograms && options.short === undefined)
    return output.lines(longStatus(checkout, found, (path) => quotePath(repository.relative(path))));

  const nameOf = (path: string): string => {
    if (options.nul !== undefined) return path;
    const name = quotePath(isForPrograms ? path : repository.relative(path));
    return /^[^"].* /.test(name) ? `"${name}"` : name;
  };
  const lines = [
    ...(options.branch === undefined ? [] : [`## ${shortBranch(checkout)}`]),
    ...found.changed.map((each) => ` ${letterOf(each)} ${nameOf(each.path)}`),
    ...(found.untracked ?? []).map((path) => `?? ${nameOf(path)}`),
    ...found.ignored.map((path) => `!! ${nameOf(path)}`),
  ];
  output.lines(lines, options.nul === undefined ? '\n' : '\0');
}

/** The files that are not in the base, divided by whether a `.gitignore` names them. */
export async function untrackedFiles(
  repository: Repository,
): Promise<{ untracked: string[]; ignored: string[] }> {
  const { tree, base, working } = repository;
  const added = sortedPaths([...working.keys()].filter((path) => !base.has(path)));
  if (added.length === 0) return { untracked: [], ignored: [] };
  const isIgnored = await ignoreRulesIn(tree, working.values(), async (file) =>
    file.absence ? '' : new TextDecoder().decode(await repository.read(file)),
  );
  return { untracked: added.filter((path) => !isIgnored(path)), ignored: added.filter(isIgnored) };
}

async function statusOf(repository: Repository, wanted: PathFilter, mode: string): Promise<Status> {
  const { base, working } = repository;
  const changed = compare(base, working, (path) => base.has(path) && wanted(path));
  if (mode === 'no') return { changed, ignored: [] };
  const { untracked, ignored } = await untrackedFiles(repository);
  const list = (paths: string[], others: string[]): string[] =>
    mode === 'normal' ? byFolder(paths.filter(wanted), others, wanted) : paths.filter(wanted);
  return {
    changed,
    untracked: list(untracked, [...base.keys()]),
    ignored: list(ignored, [...base.keys(), ...untracked]),
  };
}

/** Names a folder in place of its files, if it holds none of the `others`. */
function byFolder(paths: string[], others: string[], wanted: PathFilter): string[] {
  const mixed = new Set(others.flatMap(foldersOf));
  return sortedPaths(
    paths.map((path) => {
      const folder = foldersOf(path).find((each) => !mixed.has(each) && wanted(`${each}/`));
      return folder ? `${folder}/` : path;
    }),
  );
}

function isUnborn(checkout: Checkout): boolean {
  return checkout.remote !== undefined && !headOf(checkout).commit;
}

function shortBranch(checkout: Checkout): string {
  const { ref } = headOf(checkout);
  if (ref?.kind !== 'branch') return 'HEAD (no branch)';
  return isUnborn(checkout) ? `No commits yet on ${ref.name}` : ref.name;
}

function branchLine(checkout: Checkout): string {
  const { ref } = headOf(checkout);
  if (!ref) return `No branch: ${checkout.name} was opened as a folder or a zip.`;
  if (ref.kind === 'branch') return `On branch ${ref.name}`;
  return `HEAD detached at ${ref.kind === 'tag' ? ref.name : ref.name.slice(0, 7)}`;
}

/** As Git prints it with `advice.statusHints` off, since its hints name commands that are not here. */
function longStatus(checkout: Checkout, found: Status, nameOf: (path: string) => string): string[] {
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? [title, ...lines.map((line) => `\t${line}`), ''] : [];
  return [
    branchLine(checkout),
    ...(isUnborn(checkout) ? ['', 'No commits yet', ''] : []),
    ...section(
      isFolder(checkout) ? 'Changes since it was opened:' : 'Changes not staged for commit:',
      found.changed.map(({ path, after }) => (after ? 'modified:   ' : 'deleted:    ') + nameOf(path)),
    ),
    ...section('Untracked files:', (found.untracked ?? []).map(nameOf)),
    ...section('Ignored files:', found.ignored.map(nameOf)),
    isFolder(checkout) ? lastLineOfFolder(found) : lastLine(found, isUnborn(checkout)),
  ];
}

function lastLine({ changed, untracked }: Status, unborn: boolean): string {
  if (changed.length > 0) return 'no changes added to commit';
  if (untracked?.length) return 'nothing added to commit but untracked files present';
  return untracked && !unborn ? 'nothing to commit, working tree clean' : 'nothing to commit';
}

function lastLineOfFolder({ changed, untracked }: Status): string {
  if (changed.length > 0 || untracked?.length)
    return 'Download patch takes the changes back to the original.';
  return untracked ? 'no changes, working tree clean' : 'no changes to tracked files';
}
