/** The lists of changes that All changes can show: against the base, of the whole conversation, or of one reply. */
import type { Bytes } from '$lib/base/bytes';
import { isDownloadable } from '$lib/domain/checkout';
import type { EventTree } from '$lib/domain/conversation/event-tree';
import { changesIn } from '$lib/domain/conversation/folds';
import type { ReplyItem } from '$lib/domain/conversation/transcript';
import type { KeptFiles } from '$lib/domain/files';
import { changesOf, type ChangedFile } from '$lib/workspace/checkout/changes';
import { baseOf, workingTreeOf, type WorkingTree } from '$lib/workspace/checkout/checkout';
import { describeByproduct, ignoreRulesOf } from '$lib/workspace/checkout/ignored';
import type { Workspace } from '$lib/workspace/files/workspace';
import { baseSidesOf } from './base-side';
import type { DiffFile, DiffSide } from './diff-file';
import { describeLeftOut } from './left-out';
import { netChanges, replyChanges, type NetChange } from './net-changes';
import { ownChanges } from './own-changes';

/** A changed file, with what it takes to find it in the workspace. */
export interface WorkspaceChange extends DiffFile {
  /** The workspace file's. A file that is missing from the base has none. */
  id?: string;
  /** What comes before `path` in the workspace. */
  prefix: string;
}

const IGNORED = 'Ignored by .gitignore';

export async function changesFromBase(tree: WorkingTree): Promise<WorkspaceChange[]> {
  const { table } = tree.volume;
  const [changes, { byId }] = [changesOf(tree), table.index.value];
  const [base, baseSide] = [baseOf(tree), baseSidesOf(tree)];
  const isIgnored = changes.some(({ before }) => !before) ? await ignoreRulesOf(tree) : undefined;
  const whyApart = ({ path, before, after }: ChangedFile): string | undefined => {
    const leftOut = describeLeftOut(base, path);
    if (leftOut || before) return leftOut;
    const file = byId.get(after?.id ?? '');
    return isIgnored?.(path) ? IGNORED : file && describeByproduct(file);
  };
  return apartLast(
    changes.map((change) => ({
      ...change,
      before: change.before && baseSide(change.before),
      id: change.after?.id,
      prefix: tree.prefix,
      apart: whyApart(change),
    })),
  );
}

export async function changesOfReply(
  workspace: Workspace,
  reply: ReplyItem,
  kept: readonly KeptFiles[],
): Promise<WorkspaceChange[]> {
  const own = await ownChanges(workspace.volume.store.blobs, replyChanges(workspace, reply, kept));
  return describeChanges(workspace, netChanges(own.changes), own.contents);
}

/**
 * How each file differs from what it was when it joined the conversation. What an agent or a script made there is new.
 * It reads every version of the conversation, since files keep the changes of a reply that was regenerated.
 */
export function changesOfConversation(workspace: Workspace, tree: EventTree): Promise<WorkspaceChange[]> {
  const events = tree.all();
  const start = events[0]?.time ?? 0;
  const isMadeHere = (id: string): boolean => {
    const [first] = workspace.volume.table.index.value.revisions.get(id) ?? [];
    return (
      first?.number === 1 && first.time >= start && (first.author === 'agent' || first.author === 'script')
    );
  };
  const origins = new Map<string, { path: string; hash: string | null }>();
  const note = (id: string, path: string, hash: string | null): unknown =>
    origins.has(id) || origins.set(id, { path, hash });
  for (const event of events) {
    for (const change of changesIn([event])) note(change.id, change.movedFrom ?? change.path, change.before);
    if (event.kind !== 'context') continue;
    for (const file of event.files ?? []) note(file.id, file.path, isMadeHere(file.id) ? null : file.hash);
  }
  const present = new Map(workspace.files.value.map((file) => [file.id, file]));
  for (const { id, path } of present.values())
    if (!origins.has(id)) note(id, path, isMadeHere(id) ? null : (workspace.revisions(id)[0]?.hash ?? null));

  const changes = [...origins].map(([id, origin]) => {
    const file = present.get(id);
    const hash = file?.revision.hash ?? null;
    return { id, path: file?.path ?? origin.path, movedFrom: origin.path, before: origin.hash, hash };
  });
  return describeChanges(workspace, netChanges(changes));
}

/** Gives the changes their paths and modes in the repository, if there is one, and sets some apart. `unstored` holds contents that are in no revision. */
export async function describeChanges(
  workspace: Workspace,
  changes: NetChange[],
  unstored?: ReadonlyMap<string, Bytes>,
): Promise<WorkspaceChange[]> {
  const tree = workingTreeOf(workspace);
  const [base, baseSide] = [tree && baseOf(tree), tree && baseSidesOf(tree)];
  const isIgnored = tree && (await ignoreRulesOf(tree));
  return apartLast(
    changes.map(({ id, before, hash, ...names }): WorkspaceChange => {
      const isInside = !tree || workspace.volumeAt(names.path) === tree.volume;
      const prefix = (isInside && tree?.prefix) || '';
      const [path, movedFrom] = [names.path.slice(prefix.length), names.movedFrom?.slice(prefix.length)];
      const tracked = isInside ? base?.get(movedFrom ?? path) : undefined;
      const sideOf = (owner: string, content: string | null): DiffSide | undefined => {
        if (content === null) return undefined;
        const side = { hash: content, mode: tracked?.mode };
        const merged = unstored?.get(content);
        if (merged) return { ...side, size: merged.length, read: () => Promise.resolve(merged) };
        const size = workspace.revisions(owner).find((revision) => revision.hash === content)?.size;
        if (size === undefined && tracked?.hash === content) return baseSide?.(tracked);
        return { ...side, size, pruned: size === undefined };
      };
      const file = workspace.volumeOf(id).table.index.value.byId.get(id);
      const isNew = !tracked && (tree !== undefined || before === null);
      const byproduct = isNew && file ? describeByproduct(file) : undefined;
      const reason = (base && describeLeftOut(base, path)) ?? (isIgnored?.(path) ? IGNORED : byproduct);
      const apart = isInside ? reason : 'Outside the repository';
      const overwritten = tracked && isDownloadable(tracked) ? tracked : undefined;
      const sides = { before: sideOf(names.replaces ?? id, before) ?? overwritten, after: sideOf(id, hash) };
      return { id, prefix, path, movedFrom, apart, ...sides };
    }),
  );
}

function apartLast(changes: WorkspaceChange[]): WorkspaceChange[] {
  return changes.toSorted((a, b) => Number(!!a.apart) - Number(!!b.apart) || (a.path < b.path ? -1 : 1));
}
