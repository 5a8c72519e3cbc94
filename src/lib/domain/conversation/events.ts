import type { AgentConfig } from '../config';
import type { FileSelection } from '../file-places';
import type { FileChange, FileState } from '../files';
import type { ModelErrorKind, ModelRef, ToolCall, Usage } from '../models';

export interface EventBase {
  id: string;
  parent: string | null;
  time: number;
}

/** A picture for the model or the transcript, stored as a blob. */
export interface ImageRef {
  hash: string;
  mediaType: string;
}

/** A workspace file that came with a message, and the form in which the model gets it. */
export interface Attachment {
  /** Empty when an imported message names a file that the export lacked. */
  file: string;
  path: string;
  size: number;
  /** Of a table. */
  rows?: number;
  text?: string;
  image?: ImageRef;
  /** What the user was told, on sending it, that the model cannot be given. */
  warning?: string;
  /** Makes this a reference to a part of the file, whose text is `text`. With `cut`, that is only the part's start. */
  selection?: Omit<FileSelection, 'text'> & { cut?: true };
}

/** A part of a file that the user selected for a message. */
export type Reference = Attachment & Required<Pick<Attachment, 'selection'>>;

export function isReference(attachment: Attachment): attachment is Reference {
  return attachment.selection !== undefined;
}

/** Names an attachment in a transcript, as in "Attached a.csv" or "Selected in report.pdf, page 12". */
export function attachmentLabel({ path, selection }: Attachment): string {
  return selection ? `Selected in ${path}${selection.where && `, ${selection.where}`}` : `Attached ${path}`;
}

/** The file that an AI Action is about, as it stood, and where a code block in the answer belongs. */
export interface ActionTarget extends FileState {
  hash: string;
  /** The selected characters. */
  range?: { from: number; to: number };
  /** The path of a new file for the result. */
  newFile?: string;
}

export interface UserMessage {
  text: string;
  attachments?: Attachment[];
  /** Sent to the model after the text, and not shown in the bubble. */
  instruction?: string;
  target?: ActionTarget;
  /** Files whose whole text is in the instruction. */
  seen?: FileState[];
}

export interface UserEvent extends EventBase, UserMessage {
  kind: 'user';
}

/** `length` is the model's output limit, `stopped` the user's Stop, and `cut` an error or a closed tab. */
export type ReplyEnd = 'done' | 'length' | 'stopped' | 'cut';

export interface LabelledToolCall extends ToolCall {
  /** What the call sets out to do: "Editing app.py". */
  label: string;
}

/** A member of a team, with the name that its profile had then. An agent that works alone is not named. */
export interface Author {
  id: string;
  name: string;
}

export interface AssistantEvent extends EventBase {
  kind: 'assistant';
  author?: Author;
  text: string;
  reasoning?: string;
  toolCalls?: LabelledToolCall[];
  end: ReplyEnd;
  model: ModelRef;
  usage?: Usage;
  /** Signatures and encrypted reasoning, sent back unchanged and only to the same model. */
  replay?: unknown;
}

/** What a tool call came to. A feature adds fields for its own view of the call by declaration merging. */
export interface ToolOutcome {
  /** What the call did, for the user: "Edited app.py". */
  title: string;
  /** What the model is told. */
  output: string;
  failed?: boolean;
  images?: ImageRef[];
  /** Files that the call changed. */
  changes?: FileChange[];
  /** The id of the files that a script had written when it was cut short, which the user may keep. */
  leftovers?: string;
  /** Files that the model has now seen as they stand. */
  seen?: FileState[];
  /** A file that it has read a part of, with the ranges of lines that it has yet to see in that content. */
  partlySeen?: { id: string; hash: string; unread: [first: number, last: number][] };
  /** The canvas that the call made active. */
  canvas?: string;
}

export interface ToolResultEvent extends EventBase, ToolOutcome {
  kind: 'tool-result';
  callId: string;
  tool: string;
}

/** A note that tells the model what has changed, such as a file that the user edited. The user does not see it. */
export interface ContextEvent extends EventBase {
  kind: 'context';
  note: string;
  files?: FileState[];
  /** Those of the files whose text or diff is in the note. */
  seen?: FileState[];
  canvas?: string | null;
  config?: AgentConfig;
  /** The profile of the team member who takes the next turn. */
  speaker?: string;
}

/** Stands, for the model, in place of everything before `firstKept`. Without that it replaces all before itself. */
export interface SummaryEvent extends EventBase {
  kind: 'summary';
  text: string;
  firstKept?: string;
  /** About how many tokens it took the place of. */
  replaced: number;
  model: ModelRef;
  automatic: boolean;
}

interface SummaryUndoneEvent extends EventBase {
  kind: 'summary-undone';
  /** The id of a summary, or of an omission. */
  summary: string;
}

/** An automatic summary that failed without ending the run. */
export interface SummaryFailedEvent extends EventBase {
  kind: 'summary-failed';
  message: string;
}

/**
 * From here on, one model is sent less than the path holds. The events that it names stay as they are.
 * The cause is a history larger than the window, a message that is, or a request that the provider rejected.
 */
export interface OmissionEvent extends EventBase {
  kind: 'omission';
  cause: 'window' | 'too-long' | 'rejected';
  model: ModelRef;
  /** Why, and what became of it, for the user. */
  message: string;
  /** Events that go as text alone, without pictures, reasoning or calls in the provider's own form. */
  plain?: string[];
  /** Events that do not go at all. */
  withheld?: string[];
  /** A user's message whose attachments go by name alone, and whose text may have been saved as a file. */
  filed?: { event: string; path?: string };
}

/** `steps`, `loop`, `limit` and `consent` are pauses in which the run asks whether to go on. */
export type FailureCause =
  ModelErrorKind | 'no-model' | 'too-long' | 'rejected' | 'summary' | 'limit' | 'steps' | 'loop' | 'consent';

export interface ErrorEvent extends EventBase {
  kind: 'error';
  cause: FailureCause;
  message: string;
}

/** The kinds of event. A feature adds its own by declaration merging. */
export interface EventKinds {
  user: UserEvent;
  assistant: AssistantEvent;
  'tool-result': ToolResultEvent;
  context: ContextEvent;
  summary: SummaryEvent;
  'summary-undone': SummaryUndoneEvent;
  'summary-failed': SummaryFailedEvent;
  omission: OmissionEvent;
  error: ErrorEvent;
}

/** Stored logs may hold kinds from a newer version too, so readers skip what they do not know. */
export type ConversationEvent = EventKinds[keyof EventKinds];

/** An event before the log gives it an id, a parent and a time. */
export type NewEvent<E = ConversationEvent> = E extends EventBase ? Omit<E, keyof EventBase> : never;
