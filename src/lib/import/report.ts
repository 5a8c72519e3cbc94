import type { SuggestedChange } from '$lib/domain/suggested-change';
import type { ImportProblem } from './read';

/** The outcome of an import. It counts only what has reached the disk. */
export interface ImportReport {
  added: number;
  updated: number;
  unchanged: number;
  /** The number of projects that were created. */
  projects: number;
  /** The names of conversations and projects that were not imported because the user had deleted them. */
  deleted: string[];
  skipped: ImportProblem[];
  unreadable: ImportProblem[];
  /** Conversations that were imported with files or canvas edits missing. */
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

/** Adds an item to `leftOut`, unless it is listed already. */
export function reportLeftOut({ leftOut }: ImportReport, name: string, reason?: string): void {
  if (!leftOut.some((known) => known.name === name)) leftOut.push({ name, reason });
}
