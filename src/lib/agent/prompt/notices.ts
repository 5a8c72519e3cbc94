import type { Run } from '../run';

/** Logs what the features have to tell the model. Changing state is never in the system prompt, so that prompt caches hit. */
export async function logNotices(run: Run): Promise<void> {
  for (const noticeOf of run.features.flatMap(({ notices }) => notices ?? [])) {
    const notice = await noticeOf(run);
    if (notice) run.append({ kind: 'context', ...notice });
  }
}
