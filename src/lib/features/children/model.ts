/**
 * A child is a conversation that an agent launches to do a task in parallel. It works on a copy of its parent's files,
 * on the same files or on a repository, and its last reply is reported to the parent.
 */
import type { EventBase } from '$lib/domain/conversation/events';
import type { ChildRecord } from '$lib/domain/conversation/long-work';

export const CHILD_WORKSPACES = ['isolated', 'shared', 'repository'] as const;
export type ChildWorkspace = (typeof CHILD_WORKSPACES)[number];

/** Where a child's files came from, and what its changes are compared with. */
export interface ChildFiles {
  workspace: ChildWorkspace;
  /** "owner/name at main". */
  source?: string;
  /** The hash of a blob that lists the files to compare with. A child with shared files or a checkout has none. */
  base?: string;
  /** What `base` was before each time that changes were applied, newest first. */
  earlierBases?: string[];
  /** Set where the root of the copy is the parent's `project/`. The parent's other files are in this folder. */
  parentFolder?: string;
}

/** The hashes of a child's present and earlier bases, newest first. */
export function baseHashes(files: ChildFiles | undefined): string[] {
  return files?.base === undefined ? [] : [files.base, ...(files.earlierBases ?? [])];
}

export type ChildEnd = 'done' | 'failed' | 'stopped' | 'deleted';

export const CHILD_END_LABELS: Record<ChildEnd, string> = {
  done: 'finished',
  failed: 'failed',
  stopped: 'was stopped',
  deleted: 'was deleted',
};

export interface ChildLaunch {
  action: 'launch';
  child: string;
  title: string;
  /** The conversation that launched it. A branch inherits the event, but not the child. */
  from: string;
  task: string;
  workspace: ChildWorkspace;
}

export interface ChildReport {
  action: 'report';
  child: string;
  title: string;
  status: ChildEnd;
  /** Its final answer, or what went wrong. */
  answer: string;
  files: string[];
}

export type ChildChange = ChildLaunch | ChildReport;

export interface ChildEvent extends EventBase, ChildRecord {
  change: ChildChange;
}

declare module '$lib/domain/conversation/events' {
  interface EventKinds {
    child: ChildEvent;
  }
}

declare module '$lib/domain/conversation/conversation' {
  interface RequestKinds {
    /** Wakes a parent whose child has finished. */
    children: { kind: 'children' };
  }
  interface ConversationMeta {
    /** 1 for a child, and 2 for a child's child. */
    depth?: number;
    files?: ChildFiles;
  }
}

export interface Child extends ChildLaunch {
  /** The latest report that the parent was given. */
  report?: ChildReport;
}

export function foldChildren(changes: readonly ChildChange[], parent: string): Child[] {
  const children = new Map<string, Child>();
  for (const change of changes) {
    const child = children.get(change.child);
    if (change.action === 'launch' && change.from === parent) children.set(change.child, { ...change });
    else if (change.action === 'report' && child) child.report = change;
  }
  return [...children.values()];
}

/** Whether the parent still expects a result. A child that failed or was stopped can be continued, and may yet finish. */
export function isAwaited({ report }: Child): boolean {
  return report?.status !== 'done' && report?.status !== 'deleted';
}
