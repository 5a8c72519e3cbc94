/** Finds the files that replies hand to the user. They follow from the events and from the files as they stand. */
import type { ConversationEvent } from '$lib/domain/conversation/events';
import { changesIn, filesAt, spansOf } from '$lib/domain/conversation/folds';
import { replyText, resultsOf, type ReplyItem } from '$lib/domain/conversation/transcript';
import type { KeptFiles, WorkspaceFile } from '$lib/domain/files';
import { baseName } from '$lib/domain/paths';
import { fileAt } from './files/lookup';
import { withOriginal } from './files/overwritten';
import { isSavedToolOutput } from './files/tool-output';
import type { Workspace } from './files/workspace';

export interface DeliveredFile {
  /** The file as it stands now, perhaps under another name. */
  file: WorkspaceFile;
  /** The reply created it. */
  isNew: boolean;
  /** Its content is no longer what the reply wrote. */
  changedSince: boolean;
}

/**
 * The files that a reply wrote or opened in the canvas, each once, without those that were deleted or put back since.
 * A script that was cut short counts once the user keeps its files. Files that the reply opened or speaks of come
 * first, so that they stay in view when a long list is folded.
 */
export function deliveredFiles(
  workspace: Workspace,
  reply: ReplyItem,
  keptFiles: readonly KeptFiles[],
): DeliveredFile[] {
  const results = resultsOf(reply);
  const kept = new Set(
    keptFiles.flatMap(({ id, files }) => (results.some(({ leftovers }) => leftovers === id) ? files : [])),
  );
  const opened = new Set(results.flatMap(({ canvas }) => canvas ?? []));
  const written = spansOf(changesIn(results).map((change) => withOriginal(workspace, change)));
  const text = replyText(reply);
  const [first, rest]: [DeliveredFile[], DeliveredFile[]] = [[], []];

  for (const id of new Set([...opened, ...written.keys(), ...kept])) {
    const file = workspace.get(id);
    const [{ before } = {}, change] = written.get(id) ?? [];
    if (!file || file.deleted || isSavedToolOutput(file)) continue;
    const { hash } = file.revision;
    const stands = change?.hash && change.hash !== before && hash !== before;
    if (!stands && !opened.has(id) && !kept.has(id)) continue;
    const isFeatured =
      opened.has(id) || [file, change ?? file].some(({ path }) => text.includes(baseName(path)));
    const changedSince = change !== undefined && hash !== change.hash;
    (isFeatured ? first : rest).push({ file, isNew: before === null, changedSince });
  }
  return [...first, ...rest];
}

/** The file that a link in the chat names. If no file has that path now, it is the one that had it in these events. */
export function linkedFile(
  workspace: Workspace,
  events: readonly ConversationEvent[],
  path: string,
): WorkspaceFile | undefined {
  return fileAt(workspace, path) ?? renamedFile(workspace, events, path);
}

function renamedFile(
  workspace: Workspace,
  events: readonly ConversationEvent[],
  path: string,
): WorkspaceFile | undefined {
  const states = events.flatMap((event) => [...filesAt([event]).values()]);
  const file = workspace.get(states.findLast((state) => state.path === path)?.id ?? '');
  return file?.deleted ? undefined : file;
}
