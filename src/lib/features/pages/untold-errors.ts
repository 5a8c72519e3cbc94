import type { ConversationEvent } from '$lib/domain/conversation/events';
import { fileAt } from '$lib/workspace/files/lookup';
import type { Workspace } from '$lib/workspace/files/workspace';
import type { Session } from '$lib/workspace/session';
import { errorHeading, errorLine } from './error-text';
import { versionOf, type ErrorReport } from './preview-errors';

const MAX_PAGES = 3;

/** Whether the page, and every file that it used, is still as it was. */
export function stillApplies({ files }: ErrorReport, workspace: Workspace): boolean {
  return files.every(([path, hash]) => fileAt(workspace, path)?.revision.hash === hash);
}

function withPath(report: ErrorReport, path: string): ErrorReport {
  const moved = (each: string): string => (each === report.path ? path : each);
  return {
    ...report,
    path,
    formerPaths: [...(report.formerPaths ?? []), report.path],
    files: report.files.map(([each, hash]) => [moved(each), hash]),
    errors: report.errors.map(({ text, location }) => ({
      text,
      location: location && { ...location, path: moved(location.path) },
    })),
  };
}

/** The report under the name that its page has now. */
export function followRename(report: ErrorReport, workspace: Workspace): ErrorReport {
  const path = workspace.get(report.id)?.path ?? report.path;
  return path === report.path ? report : withPath(report, path);
}

/** A branch starts with the files of its origin, and so with their errors. */
export function isAbout({ conversation }: ErrorReport, session: Session): boolean {
  return conversation === session.id || conversation === session.conversation.meta.value.origin;
}

/**
 * The errors that the next message would take to the model: one report for each page. What has been told is read from
 * the path, so another version of the conversation is told afresh.
 */
export function untoldErrors(
  reports: ErrorReport[],
  session: Session,
  path: readonly ConversationEvent[],
): ErrorReport[] {
  const present = reports
    .filter((report) => isAbout(report, session))
    .map((report) => followRename(report, session.workspace))
    .filter((report) => stillApplies(report, session.workspace));
  return [...new Map(present.map((report) => [report.path, report])).values()]
    .map((report) => {
      const names = [report.path, ...(report.formerPaths ?? [])];
      const told = names.map((name) => whichAreTold(withPath(report, name), path));
      const errors = report.errors.filter((_, index) => !told.some((flags) => flags[index]));
      return { ...report, errors };
    })
    .filter(({ errors }) => errors.length > 0)
    .slice(-MAX_PAGES);
}

function whichAreTold(report: ErrorReport, path: readonly ConversationEvent[]): boolean[] {
  const heading = errorHeading(report.path, versionOf(report));
  const told = path.map(textForModel).filter((text) => text.includes(heading));
  return report.errors.map((error) => told.some((text) => text.includes(errorLine(error))));
}

/** Errors are told in a notice, or in the instruction of Fix with agent. */
function textForModel(event: ConversationEvent): string {
  if (event.kind === 'user') return event.instruction ?? '';
  return event.kind === 'context' ? event.note : '';
}
