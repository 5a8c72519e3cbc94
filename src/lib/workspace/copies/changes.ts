import { changesIn } from '$lib/domain/folds';
import { conversationDoc } from '$lib/store/document-ids';
import { copyFiles } from '../copy-files';
import { fetchContents } from '../fetch-contents';
import type { Session } from '../session';
import { isSpill } from '../spill';
import type { Workspace } from '../workspace';

/** A file's content at one time. */
export interface Version {
  id: string;
  path: string;
  hash: string;
}

/** How a path differs from the base. A rename is a deletion and a new file. */
export interface Difference {
  path: string;
  before?: Version;
  after?: Version;
}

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
  conversation.meta.update({ files: files && { ...files, base } });
}

export async function baseOf({ conversation, workspace }: Session): Promise<Version[] | undefined> {
  const base = conversation.meta.value.files?.base;
  return base === undefined
    ? undefined
    : (JSON.parse(await workspace.volume.store.blobs.text(base)) as Version[]);
}

/** What a child with files of its own has changed, by path. */
export async function differencesOf(child: Session): Promise<Difference[]> {
  const base = await baseOf(child);
  if (!base) return [];
  await child.workspace.checkpoint();
  const byPath = (versions: Version[]): Map<string, Version> =>
    new Map(versions.filter(({ id }) => !isSpill(child.workspace.get(id))).map((each) => [each.path, each]));
  const [before, after] = [byPath(base), byPath(versionsOf(child.workspace))];
  return [...new Set([...before.keys(), ...after.keys()])]
    .sort()
    .map((path) => ({ path, before: before.get(path), after: after.get(path) }))
    .filter(({ before, after }) => before?.hash !== after?.hash);
}

/** The paths that a child has changed, whether the files are its own or its parent's. */
export async function changedPaths(child: Session): Promise<string[]> {
  const { meta, path } = child.conversation;
  const changes = meta.value.files?.base ? await differencesOf(child) : changesIn(path.value);
  return [...new Set(changes.map(({ path }) => path))];
}
