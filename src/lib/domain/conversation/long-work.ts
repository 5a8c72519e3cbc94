/**
 * Tasks, goals and child conversations are features, but their events decide whose turn it is and whether a
 * conversation is finished. The store works that out at every write, without loading any feature, so the few stored
 * fields that it reads are declared here. Each feature's event type extends its record.
 */

export interface TaskRecord {
  kind: 'task';
  change: { by?: string } & (
    | { action: 'start'; goal: string }
    | { action: 'step'; status: string; note?: string }
    | { action: 'complete' | 'stop'; quiet?: boolean }
  );
}

export interface GoalRecord {
  kind: 'goal';
  change:
    | { action: 'start'; objective: string }
    | { action: 'verdict' | 'resume' }
    | { action: 'end'; status: 'complete' | 'limit' | 'interrupted' | 'failed' };
}

export interface ChildRecord {
  kind: 'child';
  change: { child: string } & ({ action: 'launch' } | { action: 'report'; status: string });
}

export type LongWorkRecord = TaskRecord | GoalRecord | ChildRecord;

/** Undefined for any other kind of event. */
export function asLongWork(event: { kind: string } | undefined): LongWorkRecord | undefined {
  return event && ['task', 'goal', 'child'].includes(event.kind) ? (event as LongWorkRecord) : undefined;
}

/** Starting a task and retrying a step set the agent to work. The user's other changes only keep the record. */
export function callsForWork(change: TaskRecord['change']): boolean {
  return change.action === 'start' || (change.action === 'step' && change.status === 'pending');
}
