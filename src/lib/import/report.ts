import type { Offer } from '$lib/domain/suggested-change';
import type { Problem } from './read';

/** It counts only what is on disk. */
export interface Report {
  added: number;
  updated: number;
  unchanged: number;
  /** Projects that are new here. */
  projects: number;
  /** Names of conversations and projects that the user had deleted, and that stay so. */
  deleted: string[];
  skipped: Problem[];
  unreadable: Problem[];
  /** Conversations that arrived, but not whole. */
  incomplete: Problem[];
  /** What else was done, in sentences. */
  notes: string[];
  /** Texts that could be added to the personal instructions. */
  offers: Offer[];
  /** What the export holds that has no place in Easel. */
  leftOut: { name: string; reason?: string }[];
  /** Why the import ended early. */
  failure?: string;
}

export function emptyReport(): Report {
  return {
    added: 0,
    updated: 0,
    unchanged: 0,
    projects: 0,
    deleted: [],
    skipped: [],
    unreadable: [],
    incomplete: [],
    notes: [],
    offers: [],
    leftOut: [],
  };
}

/** Names each thing once. */
export function leaveOut({ leftOut }: Report, name: string, reason?: string): void {
  if (!leftOut.some((known) => known.name === name)) leftOut.push({ name, reason });
}
