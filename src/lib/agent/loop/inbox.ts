import { handlerOf, type TakenRequest, type Work } from '../feature';
import type { Run } from '../run';
import { isOutdated, withoutDuplicates } from './duplicates';

/** Moves the oldest request out of the inbox and into the log, and gives the work that it calls for. */
export async function takeNextRequest(run: Run): Promise<Work | undefined> {
  const [entry] = run.queued;
  if (!entry) return undefined;
  const { tree, inbox } = run.session.conversation;
  if (tree.get(entry.viewed ?? '')) run.tip = tree.newestLeaf(entry.viewed)?.id ?? null;
  const viewed = run.path;
  if (entry.after !== undefined) run.tip = entry.after;
  try {
    const handler = handlerOf(run.features, entry);
    if (!handler)
      throw new Error('This request was made by a newer version of Easel. Reload, and try again.');
    if (handler.resumes && isOutdated(entry, run)) return undefined;
    const isEdit = handler.isMessage && entry.after !== undefined;
    const request: TakenRequest = { entry, original: isEdit ? viewed : undefined };
    const work = await throughMiddleware(run, request, async () => handler.handle(run, entry));
    return work && (() => withoutDuplicates(entry, run, work));
  } finally {
    inbox.delete(entry.id);
  }
}

/** The first feature's `onRequest` is the outermost. */
function throughMiddleware(
  run: Run,
  request: TakenRequest,
  handle: () => Promise<Work | undefined>,
): Promise<Work | undefined> {
  return run.features.reduceRight(
    (next, { onRequest }) => (onRequest ? () => onRequest(run, request, next) : next),
    handle,
  )();
}
