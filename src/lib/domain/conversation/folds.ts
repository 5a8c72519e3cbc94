/** A fold works out some state, such as the files or the open canvas, from the events of a path alone. */
import type { AgentConfig } from '../config';
import type { FileChange, FileState } from '../files';
import type { ConversationEvent } from './events';

type Path = readonly ConversationEvent[];

function foldFiles(
  path: Path,
  statesOf: (event: ConversationEvent) => FileState[] | undefined,
): Map<string, FileState> {
  const files = new Map<string, FileState>();
  for (const event of path) {
    for (const state of statesOf(event) ?? []) {
      if (state.hash === null) files.delete(state.id);
      else files.set(state.id, { id: state.id, path: state.path, hash: state.hash });
    }
  }
  return files;
}

/** The files as they stood at the end of a path, by id. */
export function filesAt(path: Path): Map<string, FileState> {
  return foldFiles(path, (event) => {
    if (event.kind === 'context') return event.files;
    return event.kind === 'tool-result' ? event.changes : undefined;
  });
}

/** The version of each file that the model last saw. Its writes are merged from these. */
export function filesSeenAt(path: Path): Map<string, FileState> {
  return foldFiles(path, (event) => ('seen' in event ? event.seen : undefined));
}

/** The file that was open in the canvas at the end of a path. */
export function canvasAt(path: Path): string | undefined {
  const last = path.findLast((event) => 'canvas' in event && event.canvas !== undefined);
  return (last && 'canvas' in last && last.canvas) || undefined;
}

export function configAt(path: Path): AgentConfig | undefined {
  const last = path.findLast((event) => event.kind === 'context' && event.config);
  return last?.kind === 'context' ? last.config : undefined;
}

/** The changes that tool calls made to files, oldest first. */
export function changesIn(events: Path): FileChange[] {
  return events
    .flatMap((event) => (event.kind === 'tool-result' ? (event.changes ?? []) : []))
    .filter(({ hash, before, movedFrom }) => hash !== before || movedFrom);
}

/** For each file's id, its first and its last change. */
export function spansOf<Change extends { id: string }>(changes: Change[]): Map<string, [Change, Change]> {
  const spans = new Map<string, [Change, Change]>();
  for (const change of changes) spans.set(change.id, [spans.get(change.id)?.[0] ?? change, change]);
  return spans;
}

/** The profile of the team member who was last given the turn. */
export function speakerAt(path: Path): string | undefined {
  const last = path.findLast((event) => event.kind === 'context' && event.speaker);
  return last?.kind === 'context' ? last.speaker : undefined;
}
