import { splitLines } from '$lib/base/text';
import { WorkerClient } from '$lib/base/worker';
import { fileKindOf } from '$lib/domain/file-kinds';
import { baseName } from '$lib/domain/paths';
import { edited, growthOf, spanEdit, type Edit } from './edits';
import { changedSpan, composeHunks, diffWithin, type diffWithTimeout, type Hunk } from './line-diff';
import { mergeLineEnds, normalised, withLineEnds, type LineEnds } from './line-ends';
import { mergeHunks, type Change } from './three-way';
import { Budget, byPhrases, byWords, splitWords } from './words';

/** A diff of this many changed lines takes a few milliseconds. A larger one goes to a worker. */
const ON_MAIN_THREAD = { maxEditLength: 300 };

export async function diffLines(before: string[], after: string[], signal?: AbortSignal): Promise<Hunk[]> {
  signal?.throwIfAborted();
  const quick = diffWithin(before, after, ON_MAIN_THREAD);
  if (quick) return quick;
  const worker = new Worker(new URL('./diff.worker.ts', import.meta.url), { type: 'module' });
  const loadError = 'The texts could not be compared. Reload and try again.';
  return new WorkerClient<typeof diffWithTimeout>(worker, { loadError, signal }).callOnce((diff) =>
    diff(before, after),
  );
}

/** Prose merges by words. A file of unknown kind is shown as plain text, but is as likely to be code, as `Makefile` is. */
export function isProse(file: { path: string; language?: string }): boolean {
  const kind = fileKindOf(file);
  if (kind) return kind.category === 'prose';
  const name = baseName(file.path);
  return !name.includes('.') && !/file$/i.test(name);
}

/** The result of merging a writer's changes into the present text. */
export class Merge {
  /** Both sides' changes. Where they clash, the present text stays. */
  readonly text: string;
  /** The writer's changes that clashed, as edits of `text` once it is normalised. */
  readonly clashes: Edit[] = [];
  readonly #applied: Edit[] = [];

  constructor(
    readonly present: string,
    /** All of the writer's changes, as edits of `present` once it is normalised. */
    readonly changes: Change[],
    readonly lineEnds: LineEnds,
    readonly prose: boolean,
    exact?: string,
  ) {
    let shift = 0;
    for (const { clash, ...edit } of changes) {
      if (clash) this.clashes.push({ ...edit, from: edit.from + shift, to: edit.to + shift });
      else {
        this.#applied.push(edit);
        shift += growthOf(edit);
      }
    }
    this.text = exact ?? withLineEnds(edited(normalised(present), this.#applied), lineEnds);
  }

  /** How many lines the merge adds to the present text, and how many it removes. */
  countLines(): { added: number; removed: number } {
    const [before, after] = [splitLines(this.present), splitLines(this.text)];
    const hunks = diffWithin(before, after, ON_MAIN_THREAD);
    const old = normalised(this.present);
    const sizes =
      hunks?.map(({ start, end, lines }) => [lines.length, end - start] as const) ??
      this.#applied.map(
        ({ from, to, text }) => [splitLines(text).length, splitLines(old.slice(from, to)).length] as const,
      );
    return {
      added: sizes.reduce((sum, [added]) => sum + added, 0),
      removed: sizes.reduce((sum, [, removed]) => sum + removed, 0),
    };
  }

  /** The edits that turn an editor's text into the merged one. In prose they leave the rest of a paragraph alone. */
  editsFor(shown: string): Edit[] {
    const [old, budget] = [normalised(this.present), new Budget()];
    const fine = this.prose
      ? byPhrases(
          old,
          this.#applied.flatMap((edit) => byWords(old, edit, budget)),
        )
      : this.#applied;
    // The edits assume a final line end, which the editor's text may lack, so the end of the text is compared again.
    const head = fine.filter(({ to }) => to < shown.length);
    const from = head.at(-1)?.to ?? 0;
    const wanted = withLineEnds(edited(old, fine), { ...this.lineEnds, crlf: false });
    const done = head.reduce((length, edit) => length + growthOf(edit), from);
    const [rest, wantedRest] = [shown.slice(from), wanted.slice(done)];
    return rest === wantedRest ? head : [...head, spanEdit(splitWords(rest), splitWords(wantedRest), from)];
  }
}

/**
 * Starts a three-way merge of `present` and `incoming`, which were both made from `base`, by computing the slow diffs.
 * The returned function finishes it synchronously against the latest text, so typing cannot hold a merge up.
 */
export async function startMerge(
  base: string,
  present: string,
  incoming: string,
  prose: boolean,
  signal?: AbortSignal,
): Promise<(latest?: string) => Merge> {
  const linesOf = (text: string): string[] => splitLines(normalised(text));
  const [lines, presentLines] = [linesOf(base), linesOf(present)];
  const [ours, theirs] = await Promise.all([
    diffLines(lines, presentLines, signal),
    diffLines(lines, linesOf(incoming), signal),
  ]);
  const oursUpTo = (latest: string[]): Hunk[] => {
    const typed = diffWithin(presentLines, latest, ON_MAIN_THREAD) ?? [changedSpan(presentLines, latest)];
    return diffWithin(lines, latest, ON_MAIN_THREAD) ?? composeHunks(lines.length, ours, typed, latest);
  };
  return (latest = present) => {
    const settled = latest === incoming;
    const changes = settled
      ? []
      : mergeHunks(lines, latest === present ? ours : oursUpTo(linesOf(latest)), theirs, prose);
    const exact = settled || latest === base ? incoming : undefined;
    return new Merge(latest, changes, mergeLineEnds(base, latest, incoming), prose, exact);
  };
}
