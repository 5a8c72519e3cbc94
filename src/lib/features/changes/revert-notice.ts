import type { Notice } from '$lib/agent/feature';
import type { Run } from '$lib/agent/run';
import { listOf } from '$lib/agent/shorten';
import { changesIn, filesAt } from '$lib/domain/conversation/folds';
import type { Blobs } from '$lib/store/blobs';
import { compareFile } from './comparison';
import { netChanges } from './net-changes';
import { standingsIn } from './standing';

/** Tells the model that the edits of which it has just heard took back its own work. */
export async function revertNotice({ path, session, services }: Run): Promise<Notice | undefined> {
  const start = path.findLastIndex(({ kind }) => kind !== 'context') + 1;
  const notices = path.slice(start).filter((event) => event.kind === 'context');
  const edited = notices.flatMap(({ files = [] }) => files);
  // A Revert in the editor has a notice of its own.
  if (edited.length === 0 || notices.some(({ reverts }) => reverts)) return undefined;
  const known = filesAt(path.slice(0, start));
  const own = new Map(netChanges(changesIn(path)).map((change) => [change.id, change]));

  const reverted: string[] = [];
  for (const { id, path, hash: present } of edited) {
    const [{ before, hash } = {}, earlier] = [own.get(id), known.get(id)?.hash];
    if (!before || !present || present === earlier) continue;
    if (present === before) reverted.push(path);
    else if (hash && earlier && session.workspace.get(id)?.revision.author === 'user') {
      // The contents may have been pruned.
      const counts = await countReverted(services.store.blobs, before, hash, [earlier, present]).catch(
        () => [],
      );
      if ((counts[1] ?? 0) > (counts[0] ?? 0)) reverted.push(`part of ${path}`);
    }
  }
  if (reverted.length === 0) return undefined;
  const note = `The user reverted your changes to ${listOf(reverted)}. Do not redo what was reverted unless the user asks.`;
  return notices.some((notice) => notice.note === note) ? undefined : { note };
}

/** For each of some later contents, how many blocks of a change it has taken back. */
async function countReverted(
  blobs: Blobs,
  before: string,
  after: string,
  later: string[],
): Promise<number[]> {
  const comparison = await compareFile(blobs, { path: '', before: { hash: before }, after: { hash: after } });
  return Promise.all(
    later.map(async (hash) => {
      const standings = await standingsIn(await blobs.get(hash), comparison);
      return standings.filter(({ state }) => state === 'reverted').length;
    }),
  );
}
