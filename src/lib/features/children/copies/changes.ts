import { changesIn } from '$lib/domain/conversation/folds';
import { conversationDoc } from '$lib/store/documents/document-ids';
import { workingTreeOf } from '$lib/workspace/checkout/checkout';
import { copyCheckout } from '$lib/workspace/checkout/copy-checkout';
import { isSavedToolOutput } from '$lib/workspace/files/tool-output';
import type { Workspace } from '$lib/workspace/files/workspace';
import { copyFiles } from '$lib/workspace/revisions/copy-files';
import { fetchContents } from '$lib/workspace/revisions/fetch-contents';
import type { Session } from '$lib/workspace/session';
import { baseHashes } from '../model';
import { committedPaths, repositoryOf, uncommittedPaths } from '../repository/outcome';
import { freeParentFolder, pathInParent } from './layout';
import { baseAfterUndo } from './undone-changes';
import type { FileDifference, FileVersion } from './versions';

export function currentVersions(workspace: Workspace): FileVersion[] {
  return workspace.files.value.map(({ id, path, revision }) => ({ id, path, hash: revision.hash }));
}

function versionsInParent(child: Session): FileVersion[] {
  return currentVersions(child.workspace).map((file) => ({ ...file, path: pathInParent(child, file.path) }));
}

/**
 * Gives an isolated child every file, the project's too, and their checkout, and makes those its base. The contents
 * themselves are shared.
 */
export async function copyWorkspace(from: Workspace, child: Session): Promise<void> {
  await from.checkpoint();
  const files = currentVersions(from);
  const volumes = new Set(files.map(({ id }) => from.volumeOf(id)));
  for (const volume of volumes) await fetchContents(volume, files);
  const tree = workingTreeOf(from);
  const parentFolder = tree?.prefix ? freeParentFolder(tree) : undefined;
  if (parentFolder) child.conversation.meta.update({ files: { workspace: 'isolated', parentFolder } });
  for (const volume of volumes) {
    const place = (path: string): string =>
      volume === tree?.volume ? path.slice(tree.prefix.length) : (parentFolder ?? '') + path;
    const own = files.filter(({ id }) => from.volumeOf(id) === volume);
    copyFiles(
      volume,
      child.workspace.volume,
      own.map((file) => ({ ...file, path: place(file.path) })),
    );
  }
  if (tree) await copyCheckout(tree.volume, child.workspace.volume);
  await setBase(child, versionsInParent(child));
}

/** Makes these versions the base that a child's changes are compared with, and keeps their contents in the store. */
export async function setBase(
  { id, conversation, workspace }: Session,
  versions: FileVersion[],
): Promise<void> {
  const { blobs } = workspace.volume.store;
  for (const { hash } of versions) await blobs.keep(conversationDoc(id), hash);
  const base = await blobs.put(conversationDoc(id), JSON.stringify(versions));
  const { files } = conversation.meta.value;
  if (!files) return;
  const earlierBases = baseHashes(files).filter((hash) => hash !== base);
  conversation.meta.update({ files: { ...files, base, ...(files.base && { earlierBases }) } });
}

/**
 * The files that a child's changes are compared with. Given the parent's workspace as `target`, the base is moved back
 * for changes that were applied there and then undone.
 */
export async function readBase(child: Session, target?: Workspace): Promise<FileVersion[] | undefined> {
  const { files } = child.conversation.meta.value;
  const { blobs } = child.workspace.volume.store;
  const bases = await Promise.all(
    baseHashes(files).map(async (hash) => JSON.parse(await blobs.text(hash)) as FileVersion[]),
  );
  addDownloads(bases, child);
  return target && bases.length > 1 ? baseAfterUndo(bases, target) : bases[0];
}

/** A repository's file that the child has downloaded was there all along, so it joins the bases from before that. */
function addDownloads(bases: FileVersion[][], child: Session): void {
  const { table } = child.workspace.volume;
  const downloads = table.downloads.value;
  if (downloads.length === 0) return;
  const { byPath, revisions } = table.index.value;
  const ids = new Map([...revisions].map(([id, [first]]) => [first?.hash, id]));
  let missing = downloads.map(({ id: path, hash }) => ({
    id: byPath.get(path)?.id ?? ids.get(hash) ?? '',
    path: pathInParent(child, path),
    hash,
  }));
  for (const base of bases.toReversed()) {
    const paths = new Set(base.map(({ path }) => path));
    missing = missing.filter(({ path }) => !paths.has(path));
    base.push(...missing);
  }
}

/** What a child with files of its own has changed, by path, apart from what is already applied to `target`. */
export async function childDifferences(child: Session, target?: Workspace): Promise<FileDifference[]> {
  const base = await readBase(child, target);
  if (!base) return [];
  await child.workspace.checkpoint();
  const byPath = (versions: FileVersion[]): Map<string, FileVersion> =>
    new Map(
      versions
        .filter(({ id }) => !isSavedToolOutput(child.workspace.get(id)))
        .map((each) => [each.path, each]),
    );
  const [before, after] = [byPath(base), byPath(versionsInParent(child))];
  return [...new Set([...before.keys(), ...after.keys()])]
    .sort()
    .map((path) => ({ path, before: before.get(path), after: after.get(path) }))
    .filter(({ before, after }) => before?.hash !== after?.hash);
}

/** The paths that a child has changed, whether the files are its own or its parent's. */
export async function changedPaths(child: Session, target?: Workspace): Promise<string[]> {
  const tree = repositoryOf(child);
  if (tree) {
    await child.workspace.checkpoint();
    return [...new Set([...committedPaths(tree), ...(await uncommittedPaths(tree))])].sort();
  }
  const { meta, path } = child.conversation;
  const changes = meta.value.files?.base ? await childDifferences(child, target) : changesIn(path.value);
  return [...new Set(changes.map(({ path }) => path))];
}
