import { newId } from '$lib/base/ids';
import { Signal, until } from '$lib/base/signal';
import type { InboxEntry } from '$lib/domain/conversation/conversation';
import type { ConversationEvent, NewEvent, FailureCause } from '$lib/domain/conversation/events';
import { sinceSummary } from '$lib/domain/conversation/summaries';
import { wasRequestedOn } from '$lib/domain/conversation/transcript';
import type { ModelInfo } from '$lib/domain/models';
import type { Profile } from '$lib/domain/profiles';
import type { Approval, RunState, ApprovalAnswer } from '$lib/domain/run';
import type { Store } from '$lib/store/store';
import type { Session } from '$lib/workspace/session';
import type { AgentFeature } from './feature';
import type { HistoryMessage } from './history-message';
import type { RunControls } from './runs';
import type { Services } from './services';

/** One version of a conversation, with the services that act on it. A run is one, and so is what the user has on screen. */
export interface Scope {
  services: Services;
  session: Session;
  path: ConversationEvent[];
}

/** A scope whose path, if it is left out, is the one that the user has on screen. */
export type ViewedScope = Omit<Scope, 'path'> & Partial<Pick<Scope, 'path'>>;

/** A scope with the agent whose turn it is. The tools and the system prompt are chosen from this. */
export interface AgentScope extends Scope {
  agent: Profile;
  team: Profile[];
  info: ModelInfo;
}

/** Ends a run with an error event that the user can act on. */
export class RunFailure extends Error {
  constructor(
    readonly kind: FailureCause,
    message: string,
  ) {
    super(message);
  }
}

/** The requests in the inbox that this device made. Those of other devices are theirs to run. */
export function queuedIn({ conversation }: Session, { deviceId }: Store): InboxEntry[] {
  return conversation.inbox.value.filter(({ device }) => device === deviceId);
}

/** A run is the work on one request, until it is finished, fails or is stopped. Tools and features act through it. */
export class Run implements Scope {
  /** The id of the event after which the run appends, whichever version the user has on screen. */
  tip: string | null;
  /** The messages of the last request to the model, if they had to leave out some of the path. */
  shortenedHistory: HistoryMessage[] | undefined;
  readonly signal: AbortSignal;
  /** No event of this run is older, and every earlier event is. */
  readonly startedAt: number;
  readonly #controls: RunControls;

  constructor(
    readonly services: Services,
    readonly features: readonly AgentFeature[],
    readonly session: Session,
    controls: RunControls,
    stopped: AbortSignal,
  ) {
    this.tip = session.conversation.path.value.at(-1)?.id ?? null;
    this.signal = AbortSignal.any([stopped, controls.lost]);
    this.startedAt = session.conversation.nextTime();
    this.#controls = controls;
  }

  get path(): ConversationEvent[] {
    return this.session.conversation.tree.pathTo(this.tip);
  }

  /** The events since the last summary, which the model is sure to see. A notice that looks for itself in these is sent again after a summary. */
  get eventsInContext(): readonly ConversationEvent[] {
    return sinceSummary(this.path);
  }

  /** The requests that wait for this run, oldest first. */
  get queued(): InboxEntry[] {
    return queuedIn(this.session, this.services.store);
  }

  /** Whether a request was made in the version that the run is in, so that it may join the turn under way. */
  isOnItsPath(entry: InboxEntry): boolean {
    return entry.after === undefined && wasRequestedOn(this.path, entry, this.session.conversation.tree);
  }

  append(event: NewEvent, id?: string): ConversationEvent {
    this.#controls.lost.throwIfAborted();
    const added = this.session.conversation.append(this.tip, event, id);
    this.tip = added.id;
    return added;
  }

  /** Tells every tab what the run is doing now. */
  show(state: RunState): void {
    if (!this.#controls.lost.aborted) this.#controls.show(state);
  }

  /** Asks the user for approval, which they may give in any tab. Nothing is stored, so a reload never replays it. */
  ask(question: Omit<Approval, 'id'>): Promise<ApprovalAnswer> {
    const id = newId();
    const answer = new Signal<ApprovalAnswer | undefined>(undefined);
    this.#controls.onVerdict = (approval, verdict) => {
      if (approval === id) answer.set(verdict);
    };
    this.show({ approval: { ...question, id } });
    return until(answer, Boolean, this.signal) as Promise<ApprovalAnswer>;
  }
}
