/** Brings a branch's changes into the files, three ways. */
import { newId } from '$lib/base/ids';
import type { BaseFile, Clash } from '$lib/domain/checkout';
import { isEditable, type WorkspaceFile } from '$lib/domain/files';
import { foldersOf, freePathAmong } from '$lib/domain/paths';
import { checkoutIn } from '$lib/store/documents/stored-checkout';
import type { ReadFiles } from '$lib/workspace/checkout/open/contents';
import { createFiles } from '$lib/workspace/files/add-folder';
import type { Workspace } from '$lib/workspace/files/workspace';
import { writeFile } from '$lib/workspace/files/write';

/** `origin` is the file as both sides last had it, and `after` as the branch has it. */
export interface BranchChange {
  path: string;
  origin?: BaseFile;
  after?: BaseFile;
}

export interface Merged {
  /** The paths where both sides had changes, and all of them fit. */
  merged: Set<string>;
  clashes: Map<string, Clash>;
  /** The files of the workspace that had to give way to a file or a folder of the branch. */
  moved: { from: string; to: string }[];
}

/** `workspace` holds the checkout's volume alone. Call it inside that volume's queue, with `contents` stored. */
export async function mergeFiles(
  workspace: Workspace,
  changes: BranchChange[],
  contents: ReadFiles['contents'],
): Promise<Merged> {
  const { volume } = workspace;
  const { blobs } = volume.store;
  const result: Merged = { merged: new Set(), clashes: new Map(), moved: [] };
  const { byPath } = volume.table.index.value;
  const ids = new Map(changes.map(({ path }) => [path, byPath.get(path)?.id]));
  const created: BaseFile[] = [];

  async function mergeFile(id: string, { path, origin, after }: BranchChange): Promise<Clash | undefined> {
    if (volume.table.typed.get(id)) await volume.snapshotCanvas(id);
    const file = volume.file(id);
    const isUntouched = file.revision.hash === origin?.hash;
    if (file.revision.hash === after?.hash) return undefined;
    if (!after?.hash) {
      if (isUntouched) workspace.delete(id);
      return isUntouched ? undefined : after ? 'whole' : 'deleted-there';
    }
    const content = contents.get(after.hash);
    const isText = isEditable(file.revision) && content !== undefined && isEditable(content);
    if (!isUntouched && !isText) return 'whole';
    const base = isUntouched ? origin?.hash : await readableBase(origin);
    const options = { author: 'import', source: 'branch', base } as const;
    const { conflict } = await writeFile(volume, file.path, await blobs.get(after.hash), options);
    if (!conflict && !isUntouched) result.merged.add(path);
    return conflict ? 'lines' : undefined;
  }

  /** A file that both sides added has no origin, and the content of one may have been pruned. */
  async function readableBase(origin: BaseFile | undefined): Promise<string> {
    const isThere = origin?.hash && (await blobs.text(origin.hash).catch(() => undefined)) !== undefined;
    return isThere && origin.hash ? origin.hash : volume.putBlob('');
  }

  const renames = renamesOnBranch(changes).filter(([from, to]) => ids.get(from.path) && !ids.get(to.path));
  const renamed = new Set(renames.flat());
  const renamedHere = renamesInWorkspace(workspace, changes);
  for (const change of changes) {
    const { path, origin, after } = change;
    if (renamed.has(change)) continue;
    const id = ids.get(path) ?? renamedHere.get(path)?.id;
    if (id && (ids.get(path) ?? after?.hash)) {
      const clash = await mergeFile(id, change);
      if (clash) result.clashes.set(path, clash);
    } else if (after?.hash && origin?.hash) result.clashes.set(path, 'deleted-here');
    else if (after?.hash) created.push(after);
  }

  const leaving = new Set(renames.map(([from]) => from.path));
  result.moved = makeRoom(workspace, [...created, ...renames.map(([, to]) => to)], leaving);
  volume.table.doc.transact(() => {
    for (const [from, to] of renames) {
      const record = volume.table.records.get(ids.get(from.path) ?? '');
      if (record) volume.table.records.put({ ...record, path: to.path });
    }
  });
  const files = created.flatMap(({ path, hash = '' }) => {
    const content = contents.get(hash);
    return content ? { ...content, path, id: newId() } : [];
  });
  await createFiles(volume, files, 'import');
  return result;
}

/** The files that the branch only moved. They keep their history here, and any changes. */
function renamesOnBranch(changes: BranchChange[]): [from: BranchChange, to: BranchChange][] {
  const gone = new Map<string, BranchChange | undefined>();
  const added = new Map<string, BranchChange | undefined>();
  for (const change of changes) {
    const { origin, after } = change;
    const [side, file] = after ? [added, after] : [gone, origin];
    // Where several files have one content, nothing says which went where.
    if (!(origin && after) && file?.hash && file.size > 0)
      side.set(file.hash, side.has(file.hash) ? undefined : change);
  }
  return [...added].flatMap(([hash, to]) => {
    const from = gone.get(hash);
    return from && to ? [[from, to] as const] : [];
  });
}

/** By their old paths, the files of the base that have another name in the workspace. */
function renamesInWorkspace({ volume }: Workspace, changes: BranchChange[]): Map<string, WorkspaceFile> {
  const { byPath, revisions } = volume.table.index.value;
  const missing = changes.filter(({ path, origin }) => origin?.hash && origin.size > 0 && !byPath.has(path));
  if (missing.length === 0) return new Map();
  const known = new Set([...(checkoutIn(volume.table)?.files ?? []), ...changes].map(({ path }) => path));
  const unused = new Set([...byPath.values()].filter(({ path }) => !known.has(path)));
  const found = new Map<string, WorkspaceFile>();
  for (const { path, origin } of missing) {
    const [file, another] = [...unused].filter(({ id }) =>
      revisions.get(id)?.some(({ hash }) => hash === origin?.hash),
    );
    if (file && !another && unused.delete(file)) found.set(path, file);
  }
  return found;
}

/** A path cannot be both a file and a folder, so the workspace's own files get other names. */
function makeRoom(workspace: Workspace, coming: { path: string }[], leaving: Set<string>): Merged['moved'] {
  const paths = new Set(coming.map(({ path }) => path));
  const folders = new Set([...paths].flatMap(foldersOf));
  const isInTheWay = ({ path }: WorkspaceFile): boolean =>
    !leaving.has(path) && (folders.has(path) || foldersOf(path).some((folder) => paths.has(folder)));
  const present = workspace.files.value;
  const takenFiles = new Set([...paths, ...present.map(({ path }) => path)]);
  const takenFolders = new Set([...takenFiles].flatMap(foldersOf));
  return present.filter(isInTheWay).map(({ id, path }) => {
    const to = freePathAmong(
      path,
      (name) => takenFiles.has(name),
      (name) => takenFolders.has(name),
    );
    workspace.rename(id, to);
    takenFiles.add(to);
    return { from: path, to };
  });
}
