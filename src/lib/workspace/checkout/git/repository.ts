import type { Bytes } from '$lib/base/bytes';
import { sha256 } from '$lib/base/ids';
import type { BaseFile } from '$lib/domain/checkout';
import type { WorkspaceFile } from '$lib/domain/files';
import type { GitRequest } from '$lib/sandbox/git';
import { resolvePath, WORKSPACE } from '$lib/sandbox/resolve-path';
import type { Workspace } from '../../files/workspace';
import { changesOf, type PresentFile } from '../changes';
import { baseOf, workingTreeOf, type WorkingTree } from '../checkout';
import { readBaseFile } from '../download/download';
import { absentContents } from '../download/lookup';
import { History } from './history';
import { GitError } from './output';
import { pathFilter, type PathFilter } from './pathspec';

export type Files = Map<string, BaseFile>;

/** The checkout as one `git` command sees it: from its working directory, and with what its run has changed. */
export class Repository {
  static async open(
    workspace: Workspace,
    files: readonly WorkspaceFile[],
    { cwd, changed, columns }: GitRequest,
  ): Promise<Repository> {
    const tree = workingTreeOf(workspace);
    const root = `${WORKSPACE}/${tree?.prefix ?? ''}`;
    if (!tree || !`${cwd}/`.startsWith(root)) {
      const folder = root.slice(0, -1);
      const hint = tree
        ? `The repository is in ${folder}. Run cd ${folder} first, or use git -C ${folder}.`
        : 'These files did not come from Open a repository, so they have no base.';
      throw new GitError(
        `fatal: not a git repository (or any of the parent directories): .git\nhint: ${hint}`,
      );
    }
    const present = new Map<string, PresentFile>();
    const written = new Map<string, Bytes>();
    const gone: string[] = [];
    const isOriginal = absentContents(workspace);
    for (const file of files) {
      const path = file.path.slice(tree.prefix.length);
      if (workspace.volumeOf(file.id) === tree.volume) present.set(path, { ...file, path });
    }
    for (const [at, content] of changed) {
      if (workspace.volumeAt(at) !== tree.volume) continue;
      const path = at.slice(tree.prefix.length);
      if (!content) gone.push(path);
      // For Git, an absent file is as it was once nothing is written in its place.
      if (!content || (await isOriginal(at, content))) present.delete(path);
      else {
        const hash = await sha256(content);
        written.set(hash, content);
        present.set(path, {
          id: present.get(path)?.id ?? '',
          path,
          revision: { hash, size: content.length },
        });
      }
    }
    const repository = new Repository(tree, cwd, columns, present, written);
    // An absent file that the run has deleted is in no list of changes until the run is saved.
    for (const path of gone) repository.working.delete(path);
    return repository;
  }

  readonly history: History;
  readonly base: Files;
  /** The files as they are now, with those that are absent but were never deleted. */
  readonly working: Files;

  private constructor(
    readonly tree: WorkingTree,
    private readonly cwd: string,
    readonly columns: number | undefined,
    present: Map<string, PresentFile>,
    /** By hash, the contents that the run has not saved yet. */
    private readonly written: Map<string, Bytes>,
  ) {
    this.base = new Map([...baseOf(tree)].filter(([, { absence }]) => absence !== 'excluded'));
    this.history = new History(tree, this.base);
    this.working = new Map(this.base);
    for (const { path, after } of changesOf(tree, present))
      if (after) this.working.set(path, { path, mode: after.mode, size: after.size, hash: after.hash });
      else this.working.delete(path);
  }

  async read(file: BaseFile): Promise<Bytes> {
    return this.written.get(file.hash ?? '') ?? readBaseFile(this.tree, file);
  }

  /** Turns a path from the working directory into one from the root. */
  locate(path: string): string {
    const root = `${WORKSPACE}/${this.tree.prefix}`;
    const absolute = `${resolvePath(this.cwd, path)}/`;
    if (!absolute.startsWith(root))
      throw new GitError(`fatal: ${path}: '${path}' is outside repository at '${root.slice(0, -1)}'`);
    return absolute.slice(root.length, -1).normalize('NFC');
  }

  /** The reverse of `locate`. */
  relative(path: string): string {
    const here = this.locate('.').split('/').filter(Boolean);
    const steps = path.split('/');
    while (here.length > 0 && steps.length > 1 && here[0] === steps[0]) {
      here.shift();
      steps.shift();
    }
    return '../'.repeat(here.length) + steps.join('/') || './';
  }

  filter(pathspecs: string[]): PathFilter {
    return pathFilter(pathspecs, (path) => this.locate(path));
  }

  /** Tells revisions from paths, where no `--` stands between them. */
  split({ operands, paths }: { operands: string[]; paths?: string[] }): {
    revisions: string[];
    paths: string[];
  } {
    if (paths) return { revisions: operands, paths };
    const first = operands.findIndex((operand) => !this.history.isNamed(operand) && this.#isPath(operand));
    return first < 0
      ? { revisions: operands, paths: [] }
      : { revisions: operands.slice(0, first), paths: operands.slice(first) };
  }

  #isPath(operand: string): boolean {
    return (
      /^:|[*?]/.test(operand) || [...this.base.keys(), ...this.working.keys()].some(this.filter([operand]))
    );
  }
}
