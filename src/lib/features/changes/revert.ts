/** Takes changes back by adding revisions. Only what the user saw is reverted, so later edits and typing stay. */
import { Queue } from '$lib/base/async';
import type { Bytes } from '$lib/base/bytes';
import type { FileChange, WorkspaceFile } from '$lib/domain/files';
import { workingTreeOf } from '$lib/workspace/checkout/checkout';
import type { Block } from '$lib/workspace/checkout/diff/hunks';
import type { Workspace } from '$lib/workspace/files/workspace';
import { compareFile, obtainEarlier, readSide } from './comparison';
import type { WorkspaceChange } from './scopes';
import { standingsIn, withOldLines } from './standing';

export interface Reverted {
  /** What was done, for `workspace.undo`. */
  changes: FileChange[];
  /** Something was not reverted, because it has been edited since. */
  blocked: boolean;
}

export interface RevertOptions {
  /** The blocks of one hunk. Without them the whole file is reverted. */
  blocks?: Block[];
  /** The change is a reply's, so the marks of earlier replies stay. */
  ofReply?: boolean;
}

const ALREADY: Reverted = { changes: [], blocked: false };
const BLOCKED: Reverted = { changes: [], blocked: true };

/** Each revert starts from the result of the one before. */
const reverts = new Queue();

export function revert(
  workspace: Workspace,
  change: WorkspaceChange,
  options: RevertOptions = {},
): Promise<Reverted> {
  return reverts.run(async () => {
    await workspace.checkpoint();
    if (!change.after) return bringBack(workspace, change);
    const file = presentFile(workspace, change);
    if (!change.before?.hash) return remove(workspace, change, file);
    if (!file) return BLOCKED;
    const edit = await revertContent(workspace, change, file, options);
    const move = options.blocks ? ALREADY : moveBack(workspace, change);
    return { changes: [...edit.changes, ...move.changes], blocked: edit.blocked || move.blocked };
  });
}

/** The file as it is now, perhaps under another name. If it is deleted, this is any file that has its path. */
export function presentFile(
  workspace: Workspace,
  { id, prefix, path }: WorkspaceChange,
): WorkspaceFile | undefined {
  const file = id === undefined ? undefined : workspace.get(id);
  return file && !file.deleted ? file : workspace.find(prefix + path);
}

async function revertContent(
  workspace: Workspace,
  change: WorkspaceChange,
  { id, revision }: WorkspaceFile,
  { blocks, ofReply }: RevertOptions,
): Promise<Reverted> {
  const { blobs } = workspace.volume.store;
  const write = async (content: Bytes, blocked: boolean): Promise<Reverted> => {
    const { path } = workspace.get(id) as WorkspaceFile;
    const source = ofReply ? 'undo' : undefined;
    const written = await workspace.write(path, content, { author: 'user', base: revision.hash, source });
    return { changes: [written.change], blocked: blocked || written.conflict };
  };
  if (revision.hash === change.before?.hash || change.before?.hash === change.after?.hash) return ALREADY;
  if (!blocks && revision.hash === change.after?.hash)
    return write(await obtainEarlier(blobs, change.before, workingTreeOf(workspace)), false);

  const comparison = await compareFile(blobs, change);
  if (!comparison.blocks) return BLOCKED;
  const present = await readSide(blobs, revision, 'present');
  const standings = await standingsIn(present, { ...comparison, blocks: blocks ?? comparison.blocks });
  const standing = standings.filter(({ state }) => state === 'stands');
  const blocked = standings.some(({ state }) => state === 'edited');
  // Half of a hunk would rarely make sense.
  if (standing.length === 0 || (blocks && blocked)) return { changes: [], blocked };
  return write(withOldLines(present, comparison.before, standing), blocked);
}

function remove(workspace: Workspace, { after }: WorkspaceChange, file?: WorkspaceFile): Reverted {
  if (!file) return ALREADY;
  return file.revision.hash === after?.hash
    ? { changes: [workspace.delete(file.id)], blocked: false }
    : BLOCKED;
}

/** A deleted file comes back with its revisions, if Deleted files still has it. */
async function bringBack(workspace: Workspace, change: WorkspaceChange): Promise<Reverted> {
  const present = presentFile(workspace, change);
  if (present) return present.revision.hash === change.before?.hash ? ALREADY : BLOCKED;
  const path = change.prefix + change.path;
  const content = await obtainEarlier(workspace.volume.store.blobs, change.before, workingTreeOf(workspace));
  if (workspace.freePath(path) !== path)
    throw new Error(`${change.path} cannot come back while another file or folder is in its way.`);

  const deleted = [...workspace.volumeAt(path).table.index.value.byId.values()].findLast(
    ({ id, deleted }) => deleted && (id === change.id || workspace.get(id)?.path === path),
  );
  return workspace.volume.store.atomically(async () => {
    if (deleted) {
      workspace.undelete(deleted.id);
      workspace.rename(deleted.id, path);
    }
    // Text that comes back without its history must not pass for the user's own.
    const written = await workspace.write(path, content, { author: deleted ? 'user' : 'import' });
    return { changes: [{ ...written.change, before: null }], blocked: false };
  });
}

function moveBack(workspace: Workspace, change: WorkspaceChange): Reverted {
  const file = presentFile(workspace, change);
  const path = change.prefix + change.movedFrom;
  if (!change.movedFrom || !file || file.path === path) return ALREADY;
  if (file.path !== change.prefix + change.path || workspace.freePath(path) !== path) return BLOCKED;
  workspace.rename(file.id, path);
  const { hash, number } = file.revision;
  return {
    changes: [{ id: file.id, path, movedFrom: file.path, hash, before: hash, revision: number }],
    blocked: false,
  };
}
