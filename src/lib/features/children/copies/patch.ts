import { structuredPatch } from 'diff';
import { exactText, splitLines } from '$lib/base/text';
import type { Blobs } from '$lib/store/blobs';
import type { FileDifference, FileVersion } from './versions';

/** A file with more changed lines than this becomes one hunk that replaces it all, since diffing it would be slow. */
const MAX_EDITS = 1500;

export interface FileDiff extends FileDifference {
  /** The lines of its hunks, as in a unified diff. Missing when the file is not text. */
  lines?: string[];
}

export function diffsOf(differences: FileDifference[], blobs: Blobs): Promise<FileDiff[]> {
  const readText = async (version?: FileVersion): Promise<string | undefined> =>
    version ? exactText(await blobs.get(version.hash)) : '';
  return Promise.all(
    differences.map(async (difference) => {
      const [before, after] = await Promise.all([readText(difference.before), readText(difference.after)]);
      return before === undefined || after === undefined
        ? difference
        : { ...difference, lines: hunksOf(before, after) };
    }),
  );
}

function hunksOf(before: string, after: string): string[] {
  const hunks = structuredPatch('', '', before, after, '', '', {
    context: 3,
    maxEditLength: MAX_EDITS,
  })?.hunks;
  const range = (start: number, length: number): string => `${length === 0 ? start - 1 : start},${length}`;
  return (hunks ?? [wholeFileHunk(before, after)]).flatMap((hunk) => [
    `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`,
    ...hunk.lines,
  ]);
}

function wholeFileHunk(before: string, after: string): ReturnType<typeof structuredPatch>['hunks'][number] {
  const [old, now] = [splitLines(before), splitLines(after)];
  const marked = (sign: string, lines: string[]): string[] =>
    lines.flatMap((line) =>
      line.endsWith('\n') ? sign + line.slice(0, -1) : [sign + line, '\\ No newline at end of file'],
    );
  const lines = [...marked('-', old), ...marked('+', now)];
  return { oldStart: 1, oldLines: old.length, newStart: 1, newLines: now.length, lines };
}

/** What `git apply` accepts. Files that are not text are left out. */
export function gitPatch(diffs: FileDiff[]): string {
  return diffs
    .flatMap(({ path, before, after, lines }) => {
      if (!lines) return [];
      // A path holds no control character or backslash, so JSON quotes it as Git does.
      const [a, b] = [`a/${path}`, `b/${path}`].map((name) =>
        /[ "]/.test(name) ? JSON.stringify(name) : name,
      );
      return [
        `diff --git ${a} ${b}`,
        ...(before && after ? [] : [`${after ? 'new' : 'deleted'} file mode 100644`]),
        ...(lines.length > 0 ? [`--- ${before ? a : '/dev/null'}`, `+++ ${after ? b : '/dev/null'}`] : []),
        ...lines,
      ];
    })
    .map((line) => `${line}\n`)
    .join('');
}
