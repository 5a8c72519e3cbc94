import { excerpt } from '$lib/base/text';

/** A prompt or goal that starts a conversation on a schedule. */
export interface Automation {
  id: string;
  name?: string;
  kind: 'prompt' | 'goal';
  text: string;
  profile?: string;
  project?: string;
  /** Five cron fields, read in the device's time zone. */
  schedule: string;
  /** What becomes of runs that fell due while Easel was closed, or while the run before was still going. */
  missed: 'catch-up' | 'skip';
  notify?: boolean;
  paused?: 'user' | 'failures' | 'profile';
  /** The one device that runs it. */
  device: string;
  /** When it was last saved or resumed. Nothing due before that is run. */
  since: number;
  /** The due times that got no run of their own, since the last one that did. */
  skipped?: Skipped;
}

/** Skipped runs are counted only up to this, since a long absence can miss any number. */
export const MAX_SKIPPED_COUNT = 1000;

export interface Skipped {
  first: number;
  count: number;
  /** One later run has made up for them. */
  caughtUp?: boolean;
}

/** An unnamed automation goes by the start of its text. */
export function automationName({ name, text }: Pick<Automation, 'name' | 'text'>): string {
  return name?.trim() || excerpt(text, 40);
}
