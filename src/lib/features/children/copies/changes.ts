import { changesIn } from '$lib/domain/conversation/folds';
import { conversationDoc } from '$lib/store/documents/document-ids';
import { isSavedToolOutput } from '$lib/workspace/files/tool-output';
import type { Workspace } from '$lib/workspace/files/workspace';
import { copyFiles } from '$lib/workspace/revisions/copy-files';
import { fetchContents } from '$lib/workspace/revisions/fetch-contents';
import type { Session } from '$lib/workspace/session';
import { basesOf } from '../model';
import { rewind } from './undone-changes';
import type { Difference, Version } from './versions';

export function versionsOf(workspace: Workspace): Version[] {
  return workspace.files.value.map(({ id, path, revision }) => ({ id, path, hash: revision.hash }));
}

/** Copies every file, the project's too, into the other workspace's own volume. The contents themselves are shared. */
export async function copyWorkspace(from: Workspace, to: Workspace): Promise<void> {
  await from.checkpoint();
  const files = versionsOf(from);
  const volumes = new Set(files.map(({ id }) => from.volumeOf(id)));
  for (const volume of volumes) await fetchContents(volume, files);
  for (const volume of volumes)
    copyFiles(
      volume,
      to.volume,
      files.filter(({ id }) => from.volumeOf(id) === volume),
    );
}

/** Makes these versions what a child's changes are measured from, and keeps their contents. */
export async function setBase({ id, conversation, workspace }: Session, versions: Version[]): Promise<void> {
  const { blobs } = workspace.volume.store;
  for (const { hash } of versions) await blobs.keep(conversationDoc(id), hash);
  const base = await blobs.put(conversationDoc(id), JSON.stringify(versions));
  const { files } = conversation.meta.value;
  if (!files) return;
  const earlierBases = basesOf(files).filter((hash) => hash !== base);
  conversation.meta.update({ files: { ...files, base, ...(files.base && { earlierBases }) } });
}

/** What a child's changes are measured from. With its parent's files, that takes in what was applied and then undone. */
export async function baseOf(
  { conversation, workspace }: Session,
  target?: Workspace,
): Promise<Version[] | undefined> {
  const { files } = conversation.meta.value;
  const { blobs } = workspace.volume.store;
  const bases = await Promise.all(
    basesOf(files).map(async (hash) => JSON.parse(await blobs.text(hash)) as Version[]),
  );
  return target && bases.length > 1 ? rewind(bases, target) : bases[0];
}

/** What a child with files of its own has changed, by path, less what the target has of that. */
export async function differencesOf(child: Session, target?: Workspace): Promise<Difference[]> {
  const base = await baseOf(child, target);
  if (!base) return [];
  await child.workspace.checkpoint();
  const byPath = (versions: Version[]): Map<string, Version> =>
    new Map(
      versions
        .filter(({ id }) => !isSavedToolOutput(child.workspace.get(id)))
        .map((each) => [each.path, each]),
    );
  const [before, after] = [byPath(base), byPath(versionsOf(child.workspace))];
  return [...new Set([...before.keys(), ...after.keys()])]
    .sort()
    .map((path) => ({ path, before: before.get(path), after: after.get(path) }))
    .filter(({ before, after }) => before?.hash !== after?.hash);
}

/** The paths that a child has changed, whether the files are its own or its parent's. */
export async function changedPaths(child: Session, target?: Workspace): Promise<string[]> {
  const { meta, path } = child.conversation;
  const changes = meta.value.files?.base ? await differencesOf(child, target) : changesIn(path.value);
  return [...new Set(changes.map(({ path }) => path))];
}
