/** How a feature takes part in the agent's work. `features/agent.ts` lists the features, and the core imports none. */
import type { ConversationMeta, InboxEntry, InboxRequest } from '$lib/domain/conversation/conversation';
import type { ContextEvent, ConversationEvent, NewEvent, UserEvent } from '$lib/domain/conversation/events';
import type { Profile } from '$lib/domain/profiles';
import type { EventRows } from '$lib/export/rows';
import type { Session } from '$lib/workspace/session';
import type { AgentScope, Run, Scope } from './run';
import type { Tool } from './tool';

type Awaitable<T> = T | Promise<T>;
type Path = readonly ConversationEvent[];

/** Every member is optional. Features are called in the order of the list, unless a comment says otherwise. */
export interface AgentFeature {
  /** Its tools, or a function that gives them if they depend on the agent's settings. */
  tools?: Tool[] | ((scope: AgentScope) => Awaitable<Tool[]>);
  /** Each is asked before every model call whether the model should be told something. */
  notices?: ((run: Run) => Awaitable<Notice | undefined>)[];
  /** A handler for each kind of request that the feature adds to the inbox. */
  requests?: { [Kind in InboxEntry['kind']]?: RequestHandler<Extract<InboxEntry, { kind: Kind }>> };
  /** Middleware around the handling of any request. `next` handles it, and gives the work that follows. */
  onRequest?(
    run: Run,
    request: TakenRequest,
    next: () => Promise<Work | undefined>,
  ): Promise<Work | undefined>;
  /** Gives the agent with fewer permissions than its settings say. */
  restrict?(agent: Profile, scope: Scope): Promise<Profile>;
  /** The rules for the present turn, if it is one of the feature's own. */
  turnRules?(run: Run): TurnRules | undefined;
  /** Whether the model may leave its reply empty, and not be asked again. Called in reverse order, until one says yes. */
  allowsEmptyReply?(run: Run): Awaitable<boolean>;
  /** Finishes a run that has neither failed nor been stopped. Called in reverse order, as teardown is. */
  afterRun?(run: Run): Promise<unknown>;
  /** Cleans up after the user has stopped a run. */
  onStop?(run: Run): Promise<void>;
  /** What a new branch of `source` needs for the feature's state to carry over. `path` is about to be copied. */
  onBranch?(source: Session, path: Path): BranchPlan;
  /** How each kind of event that the feature adds reads in exported transcripts and backups. A test checks that none is missing. */
  exportRows?: EventRows;
}

export interface BranchPlan {
  path?: Path;
  meta?: ConversationMeta;
  /** Called once the branch has its events and its files. */
  finish?(branch: Session): void;
}

/** A note for the model about something that has changed. It is logged as a context event, which the user does not see. */
export type Notice = Omit<NewEvent<ContextEvent>, 'kind'>;

/** What is done about a request once it is in the log, such as letting the model answer. */
export type Work = (run: Run) => Promise<void>;

export interface TakenRequest {
  entry: InboxEntry;
  /** If the request is an edited message, the path that holds the original. */
  original?: Path;
}

export interface RequestHandler<Entry = InboxEntry> {
  /** Logs the request, and gives the work that it calls for, if any. */
  handle(run: Run, entry: Entry): Awaitable<Work | undefined>;
  /** Requests with the same key are duplicates, and are dropped while the first is worked on. Undefined allows repeats. */
  duplicateKey?(entry: Entry): unknown;
  /** The request is logged between two steps of a turn, and does not wait for the turn to end. */
  joinsTurn?: boolean;
  /** The request continues interrupted work, so it is dropped if that work has gone on since it was made. */
  resumes?: boolean;
  /** The request logs a message of the user's. Such a request can be an edit, and it ends the turns of a team. */
  isMessage?: boolean;
  /** If `event` was sent as this kind of request, gives the command that would send it again, such as `/goal …`. */
  commandFor?(session: Session, event: UserEvent): string | undefined;
  /** If `event` is of this kind once it is edited to `text`, gives the request that sends the new version. */
  requestForEdit?(session: Session, event: UserEvent, text: string): Promise<InboxRequest | undefined>;
}

/** A turn with rules cannot be steered: messages that are sent meanwhile wait until it ends. */
export interface TurnRules {
  /** Whether the agent may pass the turn on to another member of its team. */
  allowsHandOver: boolean;
  /** Refuses a tool call by throwing what the model should be told. */
  checkCall(tool: Tool, input: unknown): Promise<void>;
}

/** Undefined for a kind of request that only a newer version knows. */
export function handlerOf(
  features: readonly AgentFeature[],
  { kind }: InboxRequest,
): RequestHandler | undefined {
  return features.find(({ requests }) => requests?.[kind])?.requests?.[kind] as RequestHandler | undefined;
}

export function turnRulesOf(run: Run): TurnRules | undefined {
  return run.features.map((feature) => feature.turnRules?.(run)).find(Boolean);
}
