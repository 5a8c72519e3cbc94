import type { BaseFile, BaseMove } from '$lib/domain/checkout';
import { withDownload, type WorkingTree } from '../checkout';
import { GitError } from './output';

/** The commits that a checkout knows. Each is named by its place in the checkout's history. */
export class History {
  readonly head: number;
  /** The commit that was opened, or that the last update brought. Its parents are unknown. */
  readonly start: number;
  readonly moves: BaseMove[];

  constructor(
    private readonly tree: WorkingTree,
    private readonly base: Map<string, BaseFile>,
  ) {
    this.moves = tree.checkout.history;
    this.head = this.moves.length - 1;
    this.start = this.moves.findLastIndex(({ kind }) => kind !== 'commit');
  }

  /** Tells the reader that there is nothing older. */
  get limit(): string {
    const commit = this.moves[this.start]?.commit;
    return commit
      ? `History begins at the base, ${commit.sha.slice(0, 7)}. Earlier commits are not in Easel.`
      : 'History begins at the base, which is the files as they were opened.';
  }

  isNamed(name: string): boolean {
    return this.#named(name) >= 0;
  }

  /** Reads a revision such as `HEAD~1`, a branch or the start of a commit's id. */
  resolve(revision: string): number {
    const [, name = '', steps = ''] = /^(.*?)((?:[~^]\d*)*)$/s.exec(revision) ?? [];
    let at = this.#named(name);
    for (const [, sign, digits] of steps.matchAll(/([~^])(\d*)/g)) {
      const count = Number(digits || 1);
      if (sign === '^' && count > 1) at = -1;
      for (let step = 0; step < count && at >= 0; step++) at = this.parentOf(at) ?? -1;
    }
    if (at >= 0) return at;
    throw new GitError(
      `fatal: ambiguous argument '${revision}': unknown revision or path not in the working tree.\nhint: ${this.limit}`,
    );
  }

  /** Reads `a..b`. With history in one line, `a...b` means the same. */
  resolveRange(revision: string): [from: number, to: number] | undefined {
    const [from, to] = revision.split(/\.{2,3}/);
    return to === undefined ? undefined : [this.resolve(from || 'HEAD'), this.resolve(to || 'HEAD')];
  }

  /** Only a commit that was made here has a known parent. */
  parentOf(at: number): number | undefined {
    return this.moves[at]?.kind === 'commit' ? at - 1 : undefined;
  }

  filesAt(at: number): Map<string, BaseFile> {
    const files = new Map(this.base);
    for (const { changes } of this.moves.slice(at + 1).toReversed())
      for (const { path, before } of changes)
        if (before) files.set(path, withDownload(this.tree.volume, before));
        else files.delete(path);
    return files;
  }

  #named(name: string): number {
    if (name === 'HEAD' || name === '@') return this.head;
    return this.moves.findLastIndex(
      ({ ref, commit }) =>
        (ref && [ref.name, `origin/${ref.name}`].includes(name)) ||
        (name.length >= 4 && commit?.sha.startsWith(name)),
    );
  }
}
