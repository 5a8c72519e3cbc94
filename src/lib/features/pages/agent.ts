import type { AgentFeature, Notice } from '$lib/agent/feature';
import type { Run } from '$lib/agent/run';
import { quoteErrors } from './error-text';
import { PreviewErrors, versionOf } from './preview-errors';
import { untoldErrors } from './untold-errors';

/** Tells the model what went wrong in the user's preview. It goes only with a message, so no page can cut into a turn. */
async function errorNotice({ path, session, services }: Run): Promise<Notice | undefined> {
  if (path.findLast(({ kind }) => kind === 'user' || kind === 'assistant')?.kind !== 'user') return undefined;
  const reports = untoldErrors(await PreviewErrors.of(services.store).gather(), session, path);
  const notes = reports.map((report) => quoteErrors(report.path, versionOf(report), report.errors));
  return notes.length > 0 ? { note: notes.join('\n') } : undefined;
}

export default { notices: [errorNotice] } satisfies AgentFeature;
