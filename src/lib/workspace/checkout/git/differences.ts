/** Compares two sets of files, and prints the result in the forms that `diff`, `log` and `show` share. */
import type { BaseFile } from '$lib/domain/checkout';
import { patchOf } from '../diff/diff';
import { quotePath } from '$lib/git-hosts/patch-encoding';
import { countIn, type Arguments } from './arguments';
import type { Output } from './output';
import type { PathFilter } from './pathspec';
import type { Files, Repository } from './repository';
import { countLines, numberLine, statLines, summaryLine } from './stat';

export interface Difference {
  path: string;
  before?: BaseFile;
  after?: BaseFile;
}

export const DIFF_OPTIONS = {
  patch: '-p -u --patch',
  noPatch: '-s --no-patch',
  context: '-U= --unified=',
  binary: '--binary',
  stat: '--stat',
  numstat: '--numstat',
  shortstat: '--shortstat',
  names: '--name-only',
  statuses: '--name-status',
  kinds: '--diff-filter=',
  idle: '--no-color --color? --no-ext-diff --no-renames',
};

export type DiffOptions = Arguments<keyof typeof DIFF_OPTIONS>['options'];

/** Git sorts paths by their bytes, where JavaScript would put an emoji before some other characters. */
export function sortedPaths(paths: Iterable<string>): string[] {
  const key = (path: string): string => path.replace(/[\ud800-\udbff]/g, '\uffff$&');
  return [...new Set(paths)].sort((a, b) => (key(a) < key(b) ? -1 : 1));
}

export function compare(old: Files, now: Files, wanted: PathFilter): Difference[] {
  const differs = (path: string): boolean => {
    const [before, after] = [old.get(path), now.get(path)];
    const id = before?.sha && after?.sha ? 'sha' : 'hash';
    return before?.mode !== after?.mode || before?.[id] !== after?.[id];
  };
  return sortedPaths([...old.keys(), ...now.keys()].filter((path) => differs(path) && wanted(path))).map(
    (path) => ({ path, before: old.get(path), after: now.get(path) }),
  );
}

export function letterOf({ before, after }: Difference): string {
  if (!after) return 'D';
  return before ? 'M' : 'A';
}

/** `--diff-filter` takes the kinds in capitals, and leaves out those in small letters. */
export function ofKinds(differences: Difference[], { kinds = '' }: DiffOptions): Difference[] {
  return differences.filter((each) =>
    /[A-Z]/.test(kinds) ? kinds.includes(letterOf(each)) : !kinds.includes(letterOf(each).toLowerCase()),
  );
}

/** Whether the options ask for something other than a patch. */
export function summarises({ stat, numstat, shortstat, names, statuses }: DiffOptions): boolean {
  return (stat ?? numstat ?? shortstat ?? names ?? statuses) !== undefined;
}

export function asksForPatch({ patch, context, binary }: DiffOptions): boolean {
  return (patch ?? context ?? binary) !== undefined;
}

export async function printDifferences(
  repository: Repository,
  differences: Difference[],
  options: DiffOptions,
  output: Output,
): Promise<void> {
  if (differences.length === 0 || options.noPatch !== undefined) return;
  if (options.names !== undefined) return output.lines(differences.map(({ path }) => quotePath(path)));
  if (options.statuses !== undefined)
    return output.lines(differences.map((each) => `${letterOf(each)}\t${quotePath(each.path)}`));

  const files = [];
  for (const { path, before, after } of differences)
    files.push({
      path,
      before: before && { content: await repository.read(before), mode: before.mode },
      after: after && { content: await repository.read(after), mode: after.mode },
    });
  if (summarises(options)) {
    const counts = await countLines(files);
    if (options.numstat !== undefined) output.lines(counts.map(numberLine));
    if (options.stat !== undefined) output.lines(statLines(counts, repository.columns));
    if ((options.stat ?? options.shortstat) !== undefined) output.lines([summaryLine(counts)]);
    if (!asksForPatch(options)) return;
    output.write('\n');
  }
  const context = countIn(options.context ?? '3');
  output.write(await patchOf(files, { context, binary: options.binary !== undefined }));
}
