/**
 * A goal is an objective that the agent works on in rounds, without the user. After each round a second model, the
 * judge, looks at the results and says whether the objective is met.
 */
import type { Attachment, EventBase } from '$lib/domain/conversation/events';
import type { GoalRecord } from '$lib/domain/conversation/long-work';
import type { ModelRef } from '$lib/domain/models';
import type { ScriptLanguage } from '$lib/sandbox/languages';

/** A script that must exit 0 for the goal to be met. Its code is copied at the start, so later edits have no effect. */
export interface GoalCheck {
  path: string;
  language: ScriptLanguage;
  code: string;
}

export interface GoalSpec {
  objective: string;
  maxRounds: number;
  check?: GoalCheck;
}

export interface GoalVerdict {
  /** From 0 to 1. */
  score: number;
  /** The judge found the objective met, and the check passed if there is one. */
  complete: boolean;
  missing: string;
  check?: { passed: boolean; output: string };
}

export type GoalEnd = 'complete' | 'limit' | 'interrupted' | 'failed';

export type GoalChange =
  /** Revisions newer than `since` were made for the goal. */
  | ({ action: 'start'; since: number } & GoalSpec)
  | ({ action: 'verdict'; round: number } & GoalVerdict)
  | { action: 'resume' }
  | { action: 'end'; status: GoalEnd; reason?: string };

export interface GoalEvent extends EventBase, GoalRecord {
  change: GoalChange;
}

declare module '$lib/domain/conversation/events' {
  interface EventKinds {
    goal: GoalEvent;
  }
}

declare module '$lib/domain/conversation/conversation' {
  interface RequestKinds {
    goal: { kind: 'goal'; goal: GoalSpec; attachments?: Attachment[] };
    'resume-goal': { kind: 'resume-goal' };
  }
  interface ConversationMeta {
    /** Judges goals, in place of the model chosen in Settings. */
    judge?: ModelRef;
  }
}

export interface Goal extends GoalSpec {
  since: number;
  /** One for each round that was judged. */
  verdicts: GoalVerdict[];
  /** Undefined while the goal runs, and also if its tab was closed before it ended. */
  end?: GoalEnd;
}

export const GOAL_END_LABELS: Record<GoalEnd, string> = {
  complete: 'Complete',
  limit: 'Round limit reached',
  interrupted: 'Interrupted',
  failed: 'Failed',
};

/** What follows `/goal`, with any names that came before it. Undefined if the text is not that command. */
export function goalArgument(text: string): string | undefined {
  const [, names, rest] = /^\s*((?:@\S+\s+)*)\/goal(?!\S)\s*(.*)/is.exec(text) ?? [];
  return rest && `${names}${rest}`;
}

/** Replays the logged changes, and gives the state of the latest goal. */
export function foldGoal(changes: readonly GoalChange[]): Goal | undefined {
  let goal: Goal | undefined;
  for (const change of changes) {
    if (change.action === 'start') goal = { ...change, verdicts: [] };
    else if (change.action === 'verdict') goal?.verdicts.push(change);
    else if (goal) goal.end = change.action === 'end' ? change.status : undefined;
  }
  return goal;
}

export function canResume({ end }: Goal): boolean {
  return end !== 'complete' && end !== 'limit';
}

/** Such as "Round 2 of 10". It names the current round, or the last one if no other will follow. */
export function roundLabel(goal: Goal): string {
  const round = goal.verdicts.length + (canResume(goal) ? 1 : 0);
  return `Round ${Math.min(round, goal.maxRounds)} of ${goal.maxRounds}`;
}

export function scoreLabel({ score }: GoalVerdict): string {
  return `Score ${Math.round(score * 100)}%`;
}

export function verdictLine(verdict: GoalVerdict & { round: number }): string {
  const check = verdict.check ? ` · check ${verdict.check.passed ? 'passed' : 'failed'}` : '';
  return `Round ${verdict.round} judged · ${scoreLabel(verdict)}${check}`;
}
