/** Finds a workspace's files by path, also those of a checkout that have not been downloaded. */
import type { Bytes } from '$lib/base/bytes';
import { isDownloadable, type BaseFile } from '$lib/domain/checkout';
import type { WorkspaceFile } from '$lib/domain/files';
import { foldersOf } from '$lib/domain/paths';
import { blobId } from '$lib/git-hosts/object-id';
import { absenceAt } from '../../files/absent-paths';
import { fileAt } from '../../files/lookup';
import type { Workspace } from '../../files/workspace';
import { absentFiles } from '../changes';
import { baseOf, withDownload, workingTreeOf, type WorkingTree } from '../checkout';
import { describeAbsence } from './absence';

interface Absent {
  tree: WorkingTree;
  file: BaseFile;
  /** The path lies inside `file`, which is a link, a submodule or a folder that was left out. */
  isInside: boolean;
}

/** What the base has at a workspace's path, or above it, that is not in the workspace. */
export function absentAt(workspace: Workspace, path: string): Absent | undefined {
  const tree = workingTreeOf(workspace);
  if (!tree || !path.startsWith(tree.prefix)) return undefined;
  const inner = path.slice(tree.prefix.length);
  const base = baseOf(tree);
  const file = [inner, ...foldersOf(`${inner}/`).flatMap((folder) => [folder, `${folder}/`])]
    .map((place) => base.get(place))
    .find((each) => each?.absence && !tree.volume.table.index.value.byPath.has(each.path));
  return file && { tree, file, isInside: file.path !== inner };
}

/** The files that are downloaded when they are needed, with their paths in the workspace. */
export function undownloadedFiles(workspace: Workspace): BaseFile[] {
  const tree = workingTreeOf(workspace);
  if (!tree) return [];
  return absentFiles(tree).flatMap((file) =>
    isDownloadable(file) ? { ...file, path: tree.prefix + file.path } : [],
  );
}

/** Such a path counts as taken for a new file, but whoever means that very file may write over it. */
export function isUndownloaded(workspace: Workspace, path: string): boolean {
  const tree = workingTreeOf(workspace);
  if (!tree || !path.startsWith(tree.prefix)) return false;
  const absence = absenceAt(tree.volume.table, path.slice(tree.prefix.length));
  return absence === 'binary' || absence === 'large';
}

export function explainAbsent({ tree, file }: Absent): string {
  return tree.prefix + describeAbsence(file);
}

/** The file at a path, which is downloaded if need be. It throws the reason for one that Easel cannot open. */
export async function obtainFile(
  workspace: Workspace,
  path: string,
  signal?: AbortSignal,
): Promise<WorkspaceFile | undefined> {
  const present = fileAt(workspace, path);
  const absent = present ? undefined : absentAt(workspace, path);
  if (!absent) return present;
  if (absent.isInside || !isDownloadable(absent.file)) throw new Error(explainAbsent(absent));
  const { downloadFile } = await import('./download');
  return downloadFile(absent.tree, absent.file.path, signal);
}

/** Call it before a file is deleted or moved, so that this counts as a change even if the base's file was never downloaded. */
export async function obtainOriginal(
  workspace: Workspace,
  path: string,
  signal?: AbortSignal,
): Promise<void> {
  const tree = workingTreeOf(workspace);
  if (!tree || !isUndownloaded(workspace, path)) return;
  const { downloadOriginal } = await import('./download');
  await downloadOriginal(tree, path.slice(tree.prefix.length), signal);
}

/** Gives a test of whether bytes are what the base has at a path, for the files that were never downloaded. */
export function absentContents(workspace: Workspace): (path: string, bytes: Bytes) => Promise<boolean> {
  const tree = workingTreeOf(workspace);
  const absent = new Map(
    tree?.checkout.files
      .filter(isDownloadable)
      .map((file) => [tree.prefix + file.path, withDownload(tree.volume, file)]),
  );
  return async (path, bytes) => {
    const file = absent.get(path);
    return !!file?.absence && file.size === bytes.length && file.sha === (await blobId(bytes));
  };
}

/** Downloads a file that a page or a document shows, such as a picture. If that fails, the file counts as missing. */
export async function obtainQuietly(workspace: Workspace, path: string): Promise<WorkspaceFile | undefined> {
  return obtainFile(workspace, path).catch(() => undefined);
}

/** Lets a preview read the files that it names. */
export function readerOf(workspace: Workspace): (path: string) => Promise<Bytes | undefined> {
  return async (path) => {
    const file = await obtainQuietly(workspace, path);
    return file && workspace.read(file.id);
  };
}
