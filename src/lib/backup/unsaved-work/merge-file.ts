/** Merges a file that comes without its canvas's Yjs history, as in format 1, through the ordinary write path. */
import { simpleDiffString } from 'lib0/diff';
import type { Bytes } from '$lib/base/bytes';
import { sha256 } from '$lib/base/ids';
import { encodeText } from '$lib/base/text';
import { isEditable, type Revision, type RevisionAuthor } from '$lib/domain/files';
import type { Workspace } from '$lib/workspace/files/workspace';
import type { UnsavedWork } from './read';

/** How far back to look for the revision that a canvas's text was typed from. */
const CANDIDATE_BASES = 100;

interface FileVersion {
  hash: string;
  content: string | Bytes;
  author: RevisionAuthor;
}

interface UnsavedFile {
  /** The file's revisions in the tab that could not save. Missing if that tab had saved them all. */
  revisions?: Revision[];
  /** The text of its canvas. */
  typed?: string;
  contents: UnsavedWork['contents'];
}

/** Writes the changes that were made to a file after its last stored revision. */
export async function mergeFile(
  workspace: Workspace,
  id: string,
  unsaved: UnsavedFile,
): Promise<'unchanged' | 'updated' | 'clashed'> {
  const { volume } = workspace;
  const { base, versions } = await newVersions(workspace, id, unsaved);
  const first = versions[0];
  if (!first || versions.every(({ hash }) => hash === base)) return 'unchanged';

  await volume.checkpoint([id]);
  const before = volume.file(id).revision;
  const isBehind = before.hash === base || (await wasCutWhileTyping(workspace, id, base, first.content));
  workspace.undelete(id);
  const { path } = volume.file(id);
  let clashed = false;
  for (const { content, author } of isBehind ? versions : versions.slice(-1))
    clashed = (await workspace.write(path, content, { author, base: isBehind ? undefined : base })).conflict;
  const { revision } = volume.file(id);
  if (revision.id !== before.id) volume.table.restored.put({ id, revision: revision.id });
  if (clashed) return 'clashed';
  return revision.id === before.id ? 'unchanged' : 'updated';
}

/** The last content that both sides had, and those that followed it in the unsaved tab. */
async function newVersions(
  workspace: Workspace,
  id: string,
  { revisions, typed, contents }: UnsavedFile,
): Promise<{ base?: string; versions: FileVersion[] }> {
  const { blobs } = workspace.volume.store;
  const stored = workspace.revisions(id);
  const known = revisions ?? (await closestTo(workspace, stored, typed ?? ''));
  const storedIds = new Set(stored.map(({ id }) => id));
  const sharedAt = known.findLastIndex(({ id }) => storedIds.has(id));
  const later = stored.slice(stored.findIndex(({ id }) => id === known[sharedAt]?.id) + 1);

  const versions: FileVersion[] = [];
  for (const { hash, author, binary } of known.slice(sharedAt + 1)) {
    const content =
      contents.get(hash) ?? (await (binary ? blobs.get(hash) : blobs.text(hash)).catch(() => undefined));
    if (content !== undefined) versions.push({ hash, content, author });
  }
  if (typed !== undefined)
    versions.push({ hash: await sha256(encodeText(typed)), content: typed, author: 'user' });
  // An earlier restore may have written them under other numbers.
  const reachedAt = versions.findLastIndex(({ hash }) => later.some((each) => each.hash === hash));
  return { base: (versions[reachedAt] ?? known[sharedAt])?.hash, versions: versions.slice(reachedAt + 1) };
}

/** Finds the revision that differs least from a text, and returns it as a list of one. */
async function closestTo({ volume }: Workspace, revisions: Revision[], text: string): Promise<Revision[]> {
  let closest = { revisions: revisions.slice(-1), distance: Infinity };
  for (const revision of revisions.slice(-CANDIDATE_BASES).filter(isEditable)) {
    const { remove, insert } = simpleDiffString(await volume.store.blobs.text(revision.hash), text);
    if (remove + insert.length <= closest.distance)
      closest = { revisions: [revision], distance: remove + insert.length };
  }
  return closest.revisions;
}

/**
 * Whether the stored file holds only the first keystrokes of `next`. A merge would take them for a conflicting
 * edit.
 */
async function wasCutWhileTyping(
  workspace: Workspace,
  id: string,
  base: string | undefined,
  next: string | Bytes,
): Promise<boolean> {
  if (base === undefined || typeof next !== 'string' || workspace.volume.file(id).revision.binary)
    return false;
  const present = await workspace.readText(id);
  const onlyGrowsInto = (text: string): boolean => simpleDiffString(present, text).remove === 0;
  return onlyGrowsInto(next) && !onlyGrowsInto(await workspace.volume.store.blobs.text(base));
}
