import type { OpenFile } from '$lib/ui/canvas/open-file.svelte';
import { WeakState } from '$lib/ui/state/weak-state.svelte';

export interface Validation {
  /** The id of the schema's file. */
  schema: string;
  /** The selection that is checked, in place of the whole text. */
  range?: { from: number; to: number };
}

/** What each open file is being checked against, if anything. */
export const validations = new WeakState<OpenFile, Validation>();
