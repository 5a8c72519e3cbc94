import { headOf, type BaseFile, type BaseMove } from '$lib/domain/checkout';
import { putCheckout } from '$lib/store/documents/stored-checkout';
import { baseOf, moveBase } from '$lib/workspace/checkout/checkout';
import { withCheckout } from '../lock';
import { storeContents } from '$lib/workspace/checkout/open/contents';
import { Workspace } from '$lib/workspace/files/workspace';
import type { Volume } from '$lib/workspace/revisions/volume';
import type { Update } from './fetch-update';
import { mergeFiles, type BranchChange, type Merged } from './merge-files';

export interface UpdateResult extends Omit<Merged, 'clashes'> {
  move: BaseMove;
}

/** Merges an update into the files and moves the base, in one commit of the store. */
export function applyUpdate(volume: Volume, update: Update): Promise<UpdateResult> {
  const { store, table } = volume;
  const { from, branch, commit, diverged, uncommitted, files, contents } = update;
  return withCheckout(volume, async (checkout) => {
    if (headOf(checkout).commit?.sha !== from)
      throw new Error(
        'There has been another commit or update meanwhile, so nothing was changed. Try again.',
      );
    await volume.reconcile();
    await volume.checkpoint();

    const job = async (): Promise<UpdateResult> => {
      storeContents(volume, { files: files.flatMap(({ after }) => after ?? []), contents });
      const base = baseOf({ checkout, volume, prefix: '' });
      const changes = files
        .map(({ path, after }): BranchChange => {
          const origin = uncommitted.has(path) ? uncommitted.get(path) : base.get(path);
          return { path, origin, after };
        })
        .filter(({ origin, after }) => !haveSameContent(origin, after));
      const workspace = new Workspace(volume);
      const { clashes, ...merged } = await mergeFiles(workspace, changes, contents).finally(() =>
        workspace.close(),
      );

      const isSwitch = branch !== headOf(checkout).ref?.name;
      const move: BaseMove = {
        kind: 'update',
        time: Date.now(),
        commit,
        ref: { kind: 'branch', name: branch },
        ...(diverged && { diverged }),
        changes: files.map((file) => {
          const clash = clashes.get(file.path);
          // Another branch never had the work that was committed here, so it has not taken that back.
          const origin = isSwitch &&
            uncommitted.has(file.path) && { origin: uncommitted.get(file.path) ?? null };
          return { ...file, ...origin, ...(clash && { clash }) };
        }),
      };
      table.doc.transact(() => {
        // If the branch went back to a content that was once downloaded, the file would count as deleted.
        for (const { path } of files) if (table.downloads.get(path)) table.downloads.delete(path);
        putCheckout(volume.table, moveBase(checkout, move));
      });
      return { move, ...merged };
    };
    return volume.queue.run(() => volume.inBulk(() => store.atomically(job)));
  });
}

/** A link and a file with the same id differ all the same, since a workspace holds only one of them. */
function haveSameContent(origin: BaseFile | undefined, after: BaseFile | undefined): boolean {
  return origin?.sha === after?.sha && origin?.hash === after?.hash;
}
