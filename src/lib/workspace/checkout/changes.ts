import { MODES, type BaseFile } from '$lib/domain/checkout';
import type { Revision, WorkspaceFile } from '$lib/domain/files';
import { byPath } from '$lib/domain/paths';
import { baseOf, type WorkingTree } from './checkout';

/** How a file differs from the base. A rename is a deletion and a new file. */
export interface ChangedFile {
  /** From the repository's root. */
  path: string;
  /**
   * Missing for a new file, which is also one at a path that a folder's opening left out. It has no `hash` where a file
   * was written in the place of any other absent one.
   */
  before?: BaseFile;
  /** Missing for a deleted file. `id` is the workspace file's. */
  after?: { id: string; hash: string; size: number; mode: string; binary?: boolean };
}

export type ChangeKind = 'added' | 'changed' | 'deleted';

export function kindOfChange({ before, after }: { before?: unknown; after?: unknown }): ChangeKind {
  if (!after) return 'deleted';
  return before ? 'changed' : 'added';
}

export type PresentFile = Pick<WorkspaceFile, 'id' | 'path'> & {
  revision: Pick<Revision, 'hash' | 'size' | 'binary'>;
};

/**
 * All that differs from the base, sorted by path. Typing counts once it is a revision, so call `checkpoint` first.
 * `present` stands in for the volume's files, as when a running script has changed some.
 */
export function changesOf(
  tree: WorkingTree,
  present: ReadonlyMap<string, PresentFile> = tree.volume.table.index.value.byPath,
): ChangedFile[] {
  const base = baseOf(tree);
  const { revisions } = tree.volume.table.index.value;
  const deleted = [...base.values()].filter(({ path, hash }) => hash && !present.has(path));
  const movedExecutables = new Set(deleted.filter(isExecutable).map(({ hash }) => hash));
  const modeOf = ({ id, path, revision }: PresentFile): string => {
    const before = base.get(path);
    const executable = before
      ? isExecutable(before)
      : (revisions.get(id) ?? [revision]).some(({ hash, size }) => size > 0 && movedExecutables.has(hash));
    return executable ? MODES.executable : MODES.file;
  };
  const written = [...present.values()]
    .filter(({ path, revision }) => base.get(path)?.hash !== revision.hash)
    .map((file): ChangedFile => {
      const { hash, size, binary } = file.revision;
      const after = { id: file.id, hash, size, binary, mode: modeOf(file) };
      const before = base.get(file.path);
      return { path: file.path, before: before?.absence === 'excluded' ? undefined : before, after };
    });
  return [...written, ...deleted.map((before) => ({ path: before.path, before }))].sort(byPath);
}

/** The files of the base that are not in the workspace, though nobody deleted them. */
export function absentFiles(tree: WorkingTree): BaseFile[] {
  const present = tree.volume.table.index.value.byPath;
  return [...baseOf(tree).values()].filter(({ path, absence }) => absence && !present.has(path));
}

/** The executable files, by their paths in the workspace. A deleted one may be among them. */
export function executablesOf(tree: WorkingTree): Set<string> {
  const inBase = tree.checkout.files.filter(isExecutable);
  if (inBase.length === 0) return new Set();
  const moved = changesOf(tree).filter(({ after }) => after?.mode === MODES.executable);
  return new Set([...inBase, ...moved].map(({ path }) => tree.prefix + path));
}

function isExecutable({ mode }: BaseFile): boolean {
  return mode === MODES.executable;
}
