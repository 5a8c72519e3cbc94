import { excerpt } from './text';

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
  /** What becomes of runs that fell due while Easel was closed. */
  missed: 'catch-up' | 'skip';
  notify?: boolean;
  paused?: 'user' | 'failures' | 'profile';
  /** The one device that runs it. */
  device: string;
  /** When it was last saved or resumed. Nothing due before that is run. */
  since: number;
}

/** An unnamed automation goes by the start of its text. */
export function nameOf({ name, text }: Pick<Automation, 'name' | 'text'>): string {
  return name?.trim() || excerpt(text, 40);
}
