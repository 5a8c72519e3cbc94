import type { Notice } from '$lib/agent/feature';
import type { Run } from '$lib/agent/run';
import { excerpt } from '$lib/base/text';
import type { WorkspaceFile } from '$lib/domain/files';
import type { MarkEntry, StoredMark } from '$lib/store/documents/mark-entries';
import { MarkLog } from '$lib/workspace/marks/mark-log';

declare module '$lib/domain/conversation/events' {
  interface ContextEvent {
    /** The Reverts that the note tells of, by the ids of their entries. */
    reverts?: string[];
  }
}

const MAX_QUOTED = 5;
const QUOTE_LENGTH = 60;

/**
 * Tells the model which of its changes the user has reverted. The notice about files shows what the text is now, so
 * this only names what was turned down.
 */
export async function revertNotice(run: Run): Promise<Notice | undefined> {
  const { path, session } = run;
  const { workspace } = session;
  const reverts = workspace.volumes.flatMap(({ table }) => table.marks.value.filter((each) => each.restored));
  if (reverts.length === 0) return undefined;
  const told = new Set(path.flatMap((event) => (event.kind === 'context' && event.reverts) || []));
  const untold = reverts.filter(({ id }) => !told.has(id));
  // Another conversation of the project, or another version of this one, may have made the change.
  const written = new Set(
    path.flatMap((event) => (event.kind === 'tool-result' && event.changes) || []).map(({ hash }) => hash),
  );

  const lines: string[] = [];
  const ids: string[] = [];
  for (const canvas of new Set(untold.map((entry) => entry.canvas))) {
    const entries = untold.filter((entry) => entry.canvas === canvas);
    const file = workspace.get((entries[0] as MarkEntry).file);
    if (!file || file.deleted) continue;
    const log = new MarkLog(workspace.volumeOf(file.id).table, file.id, canvas);
    const isOwn = (mark: StoredMark): boolean =>
      [log.originOf(mark), log.revision(mark.made[0])].some((made) => made && written.has(made.hash));
    // Two devices may have reverted the same change.
    const byId = new Map(entries.flatMap(({ marks = [] }) => marks.map((mark) => [mark.id, mark])));
    const marks = [...byId.values()].filter(isOwn);
    if (marks.length === 0) continue;
    lines.push(await describe(run, file, log, marks));
    ids.push(...entries.map(({ id }) => id));
  }
  if (lines.length === 0) return undefined;
  return { note: `${lines.join('\n')}\nDo not redo what was reverted unless the user asks.`, reverts: ids };
}

async function describe(run: Run, file: WorkspaceFile, log: MarkLog, marks: StoredMark[]): Promise<string> {
  const quoted = marks.slice(0, MAX_QUOTED);
  const isRemoval = ({ made: [, from, to] }: StoredMark): boolean => from === to;
  const excerpts = quoted.map((mark) => (isRemoval(mark) ? mark.was : [mark.made]));
  // Without the revisions, the count still says enough.
  const texts = await log.read(run.services.store.blobs, excerpts).catch(() => []);
  const parts = texts.map((text, index) => {
    const verb = isRemoval(quoted[index] as StoredMark) ? 'removed' : 'wrote';
    return `where you ${verb} ${JSON.stringify(excerpt(text, QUOTE_LENGTH))}`;
  });
  if (parts.length > 0 && marks.length > parts.length) parts.push(`and ${marks.length - parts.length} more`);
  const count = `The user reverted ${marks.length} of your changes to ${file.path}`;
  return parts.length > 0 ? `${count}: ${parts.join(', ')}.` : `${count}.`;
}
