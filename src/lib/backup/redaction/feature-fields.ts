/**
 * The stored fields of features that a backup has to read. They are declared here, and not imported, because a backup
 * must be whole and redacted whichever features are loaded. The stored format is fixed, so they cannot go out of date.
 */
import type { UserMessage } from '$lib/domain/conversation/events';
import { mapStrings } from '$lib/domain/secrets/redaction';

/** The `meta` of a child conversation that has its own copy of the files. Each hash names a blob of `ListedFile`s. */
interface ChildMeta {
  files?: { base?: string; earlierBases?: string[] };
}

/** One item of the JSON list that a child's changes are measured from. */
export interface ListedFile {
  id: string;
  path: string;
  /** The blob with the file's content, which the backup must keep too. */
  hash: string;
}

/** An event about a child conversation. A report lists the paths that the child changed. */
interface ChildEvent {
  kind: 'child';
  change: { action: 'launch' } | { action: 'report'; files: string[] };
}

/** A request to start a goal. Its objective is the user's message. */
interface GoalRequest {
  kind: 'goal';
  goal: { objective: string };
  attachments?: UserMessage['attachments'];
}

/** The result of a tool call that wrote a comment. */
interface CommentResult {
  comment?: { file: string };
}

function isChildEvent(event: { kind: string }): event is ChildEvent {
  return event.kind === 'child';
}

function isGoalRequest(request: { kind: string }): request is GoalRequest {
  return request.kind === 'goal';
}

/** The hashes of the blobs that list a child conversation's files. Other conversations have none. */
export function fileListHashes(meta: object): string[] {
  const { files }: ChildMeta = meta;
  return files?.base === undefined ? [] : [files.base, ...(files.earlierBases ?? [])];
}

/** Rewrites the paths in a child's report, and returns any other event as it is. */
export function mapReportedPaths<E extends { kind: string }>(event: E, rewrite: (path: string) => string): E {
  if (!isChildEvent(event)) return event;
  const { change }: ChildEvent = event;
  return change.action === 'report'
    ? { ...event, change: { ...change, files: mapStrings(change.files, rewrite) } }
    : event;
}

/** The user's message in a queued goal, or undefined for any other request. */
export function goalMessageIn(request: { kind: string }): UserMessage | undefined {
  return isGoalRequest(request)
    ? { text: request.goal.objective, attachments: request.attachments }
    : undefined;
}

/** The id of the file that a tool call commented on. The call quotes that file. */
export function commentedFile(result: object): string | undefined {
  const { comment }: CommentResult = result;
  return comment?.file;
}
