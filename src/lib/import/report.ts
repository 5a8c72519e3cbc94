import type { SuggestedChange } from '$lib/domain/suggested-change';
import type { ImportProblem } from './read';

/** It counts only what is on disk. */
export interface ImportReport {
  added: number;
  updated: number;
  unchanged: number;
  /** Projects that are new here. */
  projects: number;
  /** Names of conversations and projects that the user had deleted, and that stay so. */
  deleted: string[];
  skipped: ImportProblem[];
  unreadable: ImportProblem[];
  /** Conversations that arrived, but not whole. */
  incomplete: ImportProblem[];
  /** What else was done, in sentences. */
  notes: string[];
  /** Texts that could be added to the personal instructions. */
  offers: SuggestedChange[];
  /** What the export holds that has no place in Easel. */
  leftOut: { name: string; reason?: string }[];
  /** Why the import ended early. */
  failure?: string;
}

export function emptyReport(): ImportReport {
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
export function reportLeftOut({ leftOut }: ImportReport, name: string, reason?: string): void {
  if (!leftOut.some((known) => known.name === name)) leftOut.push({ name, reason });
}
