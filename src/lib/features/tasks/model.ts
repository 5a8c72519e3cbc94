/**
 * A task is a plan for long work: a goal and a list of steps that the agent keeps up to date. At most one is open, and
 * its state is derived from the task events in the conversation.
 */
import type { EventBase } from '$lib/domain/conversation/events';
import type { TaskRecord } from '$lib/domain/conversation/long-work';

export const STEP_STATUSES = ['pending', 'in_progress', 'done', 'skipped', 'failed'] as const;
export type StepStatus = (typeof STEP_STATUSES)[number];

export const MAX_STEPS = 50;

export const STEP_STATUS_LABELS: Record<StepStatus, string> = {
  pending: 'to do',
  in_progress: 'in progress',
  done: 'done',
  skipped: 'skipped',
  failed: 'failed',
};

/** A file that was written while a task was open. */
export interface Artifact {
  id: string;
  path: string;
}

export type TaskAction =
  /** Revisions newer than `since` are the task's. */
  | { action: 'start'; goal: string; steps: string[]; since?: number }
  /** Steps are counted from 1. */
  | { action: 'step'; step: number; status: StepStatus; note?: string }
  /** `quiet` is set if the task was completed automatically, because the model stopped after a tool call. */
  | { action: 'complete' | 'stop'; reason?: string; quiet?: boolean; artifacts?: Artifact[] };

/** `by` is an agent's name. Without it, the change is the user's. */
export type TaskChange = TaskAction & { task: string; by?: string };

export interface TaskEvent extends EventBase, TaskRecord {
  change: TaskChange;
}

declare module '$lib/domain/conversation/events' {
  interface EventKinds {
    task: TaskEvent;
  }
  interface ContextEvent {
    /** The id of the task that this note is about, or that an Edit kept open. Null if the note says that none is open. */
    task?: string | null;
  }
}

declare module '$lib/domain/conversation/conversation' {
  interface RequestKinds {
    task: { kind: 'task'; change: TaskChange };
  }
  interface ConversationMeta {
    /** Completes the open task when the model stops right after a tool call. */
    autoComplete?: boolean;
  }
}

export interface TaskStep {
  text: string;
  status: StepStatus;
  note?: string;
}

export interface Task {
  id: string;
  goal: string;
  steps: TaskStep[];
  status: 'open' | 'completed' | 'stopped';
  since?: number;
  ending?: Extract<TaskChange, { action: 'complete' | 'stop' }>;
}

/** Replays changes into tasks, oldest first. A change to a closed task is ignored, and a start stops the open task. */
export function foldTasks(changes: readonly TaskChange[]): Task[] {
  const tasks: Task[] = [];
  for (const change of changes) {
    const open = openTaskOf(tasks);
    if (change.action === 'start') {
      const steps = change.steps.map((text): TaskStep => ({ text, status: 'pending' }));
      if (open) end(open, { action: 'stop', task: open.id, by: change.by });
      tasks.push({ id: change.task, goal: change.goal, steps, status: 'open', since: change.since });
    } else if (open?.id !== change.task) {
      continue;
    } else if (change.action === 'step') {
      const step = open.steps[change.step - 1];
      if (step) Object.assign(step, { status: change.status, note: change.note });
    } else {
      end(open, change);
    }
  }
  return tasks;
}

function end(task: Task, ending: NonNullable<Task['ending']>): void {
  task.status = ending.action === 'complete' ? 'completed' : 'stopped';
  task.ending = ending;
}

export function openTaskOf(tasks: readonly Task[]): Task | undefined {
  const last = tasks.at(-1);
  return last?.status === 'open' ? last : undefined;
}

/** Such as "1 of 3". Skipped steps count as done. */
export function progressLabel({ steps }: Task): string {
  return `${steps.filter(({ status }) => status === 'done' || status === 'skipped').length} of ${steps.length}`;
}

export function endingLabel({ action, by = 'user' }: TaskChange): string {
  return action === 'complete' ? `✅ Task completed by @${by}` : `Task stopped by @${by}`;
}

/** One step for each line that has text, without the bullet or number of a pasted list. */
export function parseSteps(text: string): string[] {
  return text
    .split(/[\r\n]+/)
    .map((line) => line.replace(/^\s*(?:[-*•]|\d+[.)])(?:\s+|$)(?:\[ \]\s+)?/, '').trim())
    .filter(Boolean);
}
