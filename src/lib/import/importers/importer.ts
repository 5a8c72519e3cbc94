import type { Bytes } from '$lib/base/bytes';
import type { ReplyEnd } from '$lib/domain/conversation/events';
import type { Json } from './fields';

/** A file that a message names. It is missing when it has no content and the archive has no such asset. */
export interface SourceFile {
  name: string;
  content?: string | Bytes;
  /** The file's id in the export's zip. */
  asset?: string;
}

/** What a tool call did to a canvas or an artifact. */
export interface CanvasEdit {
  /** Identifies the canvas. Without it, the edit applies to the canvas that was changed last. */
  key?: string;
  /** The file name, given by an edit that can create the canvas. */
  name?: string;
  /** Returns the new text, or undefined if the edit does not apply to this text. */
  apply(text: string): string | undefined;
}

export interface SourceCall {
  kind: 'call';
  id?: string;
  name: string;
  input: unknown;
  edit?: CanvasEdit;
}

/** Without a `callId` it answers the first call that has no result yet. */
export interface SourceResult {
  kind: 'result';
  callId?: string;
  name?: string;
  text: string;
  failed?: boolean;
  files?: SourceFile[];
}

export type SourcePart =
  | { kind: 'text' | 'reasoning'; text: string }
  | { kind: 'file'; file: SourceFile }
  | SourceCall
  | SourceResult;

/** A message with no parts is left out, and its children take its place. Tool results have the assistant's role. */
export interface SourceMessage {
  id: string;
  parent?: string;
  role: 'user' | 'assistant';
  time?: number;
  model?: string;
  end?: ReplyEnd;
  parts: SourcePart[];
}

export interface SourceProject {
  id: string;
  /** Missing where the project is only mentioned. */
  name?: string;
  /** What to call it if the export never gives its name. */
  fallbackName?: string;
  instructions?: string;
  files?: SourceFile[];
}

/** What the product told its model about the user in every conversation. */
export interface PersonalText {
  kind: 'instructions' | 'memories';
  text: string;
  time?: number;
}

/** What a record holds besides messages. */
export interface Extras {
  /** For a conversation, this is the project that it belongs to. */
  projects?: SourceProject[];
  personal?: PersonalText[];
  /** The names of what has no place in Easel, for the report. */
  leftOut?: string[];
}

/** A conversation in the neutral form that every importer produces. */
export interface SourceChat {
  /**
   * An id that is the same in every export of this conversation. Without it, one is derived from the first
   * message.
   */
  id?: string;
  title?: string;
  createdAt?: number;
  archived?: boolean;
  pinned?: boolean;
  tags?: string[];
  instructions?: string;
  /** The id of the conversation that it was branched from. */
  origin?: string;
  /** The last message of the branch that was on screen. */
  selected?: string;
  messages: SourceMessage[];
  extras?: Extras;
}

/** Reads one product's exports. `table.ts` lists the importers. */
export interface Importer {
  /** The product's name. It is part of every derived id, so it never changes. */
  name: string;
  recognises(record: Json): boolean;
  /** For a format that spreads a conversation over several records: whether this one belongs to the one before. */
  continues?(record: Json): boolean;
  read(record: Json, following: Json[]): SourceChat;
  /** Reads a record that is not a conversation. Returns undefined if the record is not from this product. */
  readExtras?(record: Json): Extras | undefined;
}
