/** Whose turn it is in a team. It is folded from the path, so a reload, another version or a branch gives the same answer. */
import type { Profile } from '../profiles';
import { mentionedIn } from '../teams';
import { withWholeReplies } from './continuation';
import type { AssistantEvent, ConversationEvent, FailureCause } from './events';
import { asLongWork, callsForWork, type GoalRecord, type LongWorkRecord, type TaskRecord } from './long-work';
import { isRetryNote } from './unfinished';

/** The first member is the coordinator. */
export type Team = [Profile, ...Profile[]];

export interface Turns {
  /** Has been given the turn, and has not finished its answer. */
  current?: Profile;
  /** Those who come after it, in order. */
  waiting: Profile[];
  /** The hand-overs since the user last spoke or let the team go on, counting one that brings in the first who waits. */
  handOvers: number;
}

export function turnsAt(path: readonly ConversationEvent[], team: Team): Turns {
  const order = new TurnOrder(team);
  for (const event of withWholeReplies(path)) order.add(event);
  return order.turns;
}

/** Undefined when it is the user's turn. */
export function nextSpeakerIn({ current, waiting }: Turns): Profile | undefined {
  return current ?? waiting[0];
}

class TurnOrder {
  readonly #team: Team;
  #current: Profile | undefined;
  /** How far the current turn has got. One that Stop or an error has `broken` off can be continued, but not steered. */
  #stage: 'starting' | 'using-tools' | 'broken' = 'starting';
  #lastSpeaker: Profile;
  #waiting: { member: Profile; handedOver?: boolean }[] = [];
  /** Those who were given a turn and have not said anything in it. */
  readonly #silent = new Set<Profile>();
  #handOvers = 0;
  #objective = '';
  /** Nothing else has been asked since the goal's round began. */
  #inRound = false;
  readonly #launchers = new Map<string, Profile>();

  constructor(team: Team) {
    this.#team = team;
    this.#lastSpeaker = team[0];
  }

  get turns(): Turns {
    return {
      current: this.#current,
      waiting: this.#waiting.map(({ member }) => member),
      handOvers: this.#handOvers + (this.#waiting[0]?.handedOver ? 1 : 0),
    };
  }

  add(event: ConversationEvent): void {
    if (event.kind === 'user') {
      // An AI Action's text is not the user's own. A goal has an instruction too, and names its agents in the next event.
      if (event.instruction) this.#address([this.#lastSpeaker]);
      else this.#hear(event.text);
    } else if (event.kind === 'context' && event.speaker) {
      this.#giveTurn(event.speaker);
    } else if (isRetryNote(event)) {
      this.#giveTurn(this.#lastSpeaker.id);
    } else if (event.kind === 'assistant') {
      this.#addReply(event);
    } else if (event.kind === 'error') {
      this.#addFailure(event.cause);
    } else {
      this.#addLongWork(asLongWork(event));
    }
  }

  #addLongWork(work: LongWorkRecord | undefined): void {
    if (work?.kind === 'goal') this.#addGoalChange(work.change);
    if (work?.kind === 'task') this.#addTaskChange(work.change);
    if (work?.kind !== 'child') return;
    const { action, child } = work.change;
    if (action === 'launch') this.#launchers.set(child, this.#lastSpeaker);
    else this.#enqueue(this.#launchers.get(child) ?? this.#team[0]);
  }

  #addFailure(cause: FailureCause): void {
    // An agent that has only paused can be given a hint.
    if (cause !== 'loop' && cause !== 'steps') this.#stage = 'broken';
    if (cause === 'consent') for (const member of this.#silent) this.#enqueue(member);
    if (cause !== 'loop') return;
    this.#handOvers = 0;
    this.#waiting = this.#waiting.map(({ member }) => ({ member }));
  }

  /** A message steers an agent that is using tools, unless it names only others. */
  #hear(text: string): void {
    const named = mentionedIn(text, this.#team);
    const working = this.#stage === 'using-tools' ? this.#current : undefined;
    if (!working || (named.length > 0 && !named.includes(working))) return this.#address(named);
    this.#address([working, ...named]);
    this.#giveTurn(working.id);
    this.#stage = 'using-tools';
  }

  /** Starts afresh with these members, or else with the coordinator. */
  #address(members: Profile[]): void {
    this.#clear();
    for (const member of members.length > 0 ? members : [this.#team[0]]) this.#enqueue(member);
  }

  #clear(): void {
    this.#current = undefined;
    this.#waiting = [];
    this.#silent.clear();
    this.#handOvers = 0;
    this.#inRound = false;
  }

  #enqueue(member: Profile, handedOver?: boolean): void {
    if (member !== this.#current && !this.#waiting.some((turn) => turn.member === member))
      this.#waiting.push({ member, handedOver });
  }

  /** The coordinator stands in for a member who has left. */
  #giveTurn(id: string | undefined): Profile {
    const member = this.#team.find((each) => each.id === id) ?? this.#team[0];
    if (member === this.#current) return member;
    if (this.#waiting.find((turn) => turn.member === member)?.handedOver) this.#handOvers++;
    this.#waiting = this.#waiting.filter((turn) => turn.member !== member);
    this.#current = this.#lastSpeaker = member;
    this.#stage = 'starting';
    this.#silent.add(member);
    return member;
  }

  #addReply({ author, text, toolCalls, end }: AssistantEvent): void {
    const member = this.#giveTurn(author?.id);
    this.#silent.delete(member);
    this.#stage = toolCalls?.length ? 'using-tools' : 'broken';
    if (toolCalls?.length || end !== 'done') return;
    // A reply from before there was a team answers for everyone.
    if (!author) return this.#clear();
    for (const named of mentionedIn(text, this.#team)) this.#enqueue(named, true);
    this.#current = undefined;
  }

  /** Every round begins with those whom the objective names. Resume first finishes one that was cut short. */
  #addGoalChange(change: GoalRecord['change']): void {
    if (change.action === 'start') this.#objective = change.objective;
    if (change.action === 'end') {
      if (change.status === 'complete' || change.status === 'limit') this.#clear();
      this.#stage = 'broken';
    } else if (change.action !== 'resume' || !this.#inRound || !nextSpeakerIn(this.turns)) {
      this.#address(mentionedIn(this.#objective, this.#team));
      this.#inRound = true;
    }
  }

  /** Whoever is at work takes up a new task or a retried step. Otherwise it is addressed as a message is. */
  #addTaskChange(change: TaskRecord['change']): void {
    if (change.by || !callsForWork(change) || (this.#current && this.#stage !== 'broken')) return;
    const text = change.action === 'start' ? change.goal : 'note' in change && change.note;
    this.#address(mentionedIn(text || '', this.#team));
  }
}
