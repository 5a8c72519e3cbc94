import { groupBy } from '$lib/base/group-by';
import type { Checkout } from '$lib/domain/checkout';
import type { ConversationEvent } from '$lib/domain/conversation/events';
import type { FileState } from '$lib/domain/files';
import { baseContents } from '$lib/store/documents/base-contents';
import { workspaceDoc } from '$lib/store/documents/document-ids';
import { neededContents } from '$lib/store/documents/prunings';
import { checkoutIn, putCheckout } from '$lib/store/documents/stored-checkout';
import type { Volume } from '../revisions/volume';
import { checkoutAt } from './checkout';

/**
 * The checkout that goes with the files at the end of a path. Those are known only as of the last event that lists
 * files. An update from the branch after that is left out, or the files would seem to undo it.
 */
export function checkoutOnPath(volume: Volume, path: readonly ConversationEvent[]): Checkout | undefined {
  const checkout = checkoutIn(volume.table);
  if (!checkout) return undefined;
  const listed = path.findLast((event) => event.kind === 'context' && event.files)?.time ?? 0;
  const unlisted = checkout.history.find(({ kind, time }) => kind === 'update' && time > listed);
  return checkoutAt(checkout, Math.min(path.at(-1)?.time ?? 0, unlisted ? unlisted.time - 1 : Infinity));
}

/** The files that the opening brought, as they were then. No event lists them before the agent's first turn. */
export function openedFiles(volume: Volume): FileState[] {
  const checkout = checkoutIn(volume.table);
  if (!checkout) return [];
  const { byId, revisions } = volume.table.index.value;
  const byContent = groupBy([...byId.values()], ({ id }) => revisions.get(id)?.[0]?.hash);
  const opened = checkoutAt(checkout, 0).files;
  const paths = new Set(opened.map(({ path }) => path));
  return opened.flatMap(({ path, hash }) => {
    const alike = (hash && byContent.get(hash)) || [];
    const inPlace = alike.findIndex((file) => file.path === path);
    const at = inPlace >= 0 ? inPlace : alike.findIndex((file) => !paths.has(file.path));
    const [file] = at >= 0 ? alike.splice(at, 1) : [];
    return file && hash ? { id: file.id, path, hash } : [];
  });
}

/** Gives a checkout to a volume that has just got copies of its files. */
export async function copyCheckout(
  from: Volume,
  to: Volume,
  checkout = checkoutIn(from.table),
): Promise<void> {
  if (!checkout) return;
  const { byPath, revisions } = to.table.index.value;
  to.table.doc.transact(() => {
    putCheckout(to.table, checkout);
    // Without its file, a download would count as a deletion.
    for (const download of from.table.downloads.value)
      if (byPath.has(download.id)) to.table.downloads.put(download);
  });
  const shared = new Set([...revisions.values()].flat().flatMap(({ hash, patch }) => (patch ? [] : hash)));
  const others = baseContents(to.table).flatMap(({ hash }) => (shared.has(hash) ? [] : hash));
  // There are usually none, and finding out what is pruned reads the whole document.
  if (others.length === 0) return;
  const unpruned = neededContents(from.table);
  for (const hash of new Set(others))
    if (unpruned.has(hash)) await to.store.blobs.keep(workspaceDoc(to.id), hash);
}
