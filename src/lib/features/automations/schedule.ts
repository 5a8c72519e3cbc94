import { Cron } from 'croner';
import { messageOf } from '$lib/base/errors';

/** The next times of a schedule, strictly after a moment. Throws for a schedule that cannot be read. */
export function nextRuns(schedule: string, after: number, count = 1): number[] {
  const cron = new Cron(schedule.trim(), { mode: '5-part' });
  const times: number[] = [];
  // When the clocks go back, the library can answer with the first pass through the repeated hour.
  for (let from = after; times.length < count;) {
    const next = cron.nextRun(new Date(from))?.getTime();
    if (next === undefined) break;
    if (next > from) times.push(next);
    from = next > from ? next : from + 60_000;
  }
  return times;
}

/** The scheduled times after `after` and up to `upTo`, oldest first and at most `limit` of them. */
export function runsBetween(schedule: string, after: number, upTo: number, limit: number): number[] {
  for (let count = 1; ; count = Math.min(count * 8, limit)) {
    const times = nextRuns(schedule, after, count).filter((time) => time <= upTo);
    if (times.length < count || count === limit) return times;
  }
}

/** Why a schedule cannot be used, if it cannot. */
export function scheduleError(schedule: string): string | undefined {
  if (schedule.trim().split(/\s+/).length !== 5)
    return 'Give five fields: minute, hour, day of month, month and weekday.';
  try {
    return nextRuns(schedule, Date.now()).length > 0 ? undefined : 'That time never comes.';
  } catch (error) {
    return messageOf(error).replace(/^CronPattern: /, '');
  }
}

export type Repeat = 'hourly' | 'daily' | 'weekdays' | 'weekly' | 'monthly' | 'cron';

/** A schedule as the form shows it. */
export interface Preset {
  repeat: Repeat;
  /** "09:00" */
  time: string;
  /** From 0 for Sunday. */
  weekday: string;
}

export function scheduleOf({ repeat, time, weekday }: Preset): string {
  const [hour, minute] = time.split(':').map(Number);
  if (repeat === 'hourly') return '0 * * * *';
  const days = {
    daily: '* * *',
    weekdays: '* * 1-5',
    weekly: `* * ${weekday}`,
    monthly: '1 * *',
    cron: '* * *',
  };
  return `${minute} ${hour} ${days[repeat]}`;
}

/** The preset that gives this schedule, else `cron`. */
export function presetOf(schedule: string): Preset {
  const [minute = '', hour = '', , , day = ''] = schedule.split(' ');
  const time = /^\d+ \d+ /.test(schedule) ? `${hour.padStart(2, '0')}:${minute.padStart(2, '0')}` : '09:00';
  const weekday = /^[0-6]$/.test(day) ? day : '1';
  const repeats: Repeat[] = ['hourly', 'daily', 'weekdays', 'weekly', 'monthly'];
  const repeat = repeats.find((candidate) => scheduleOf({ repeat: candidate, time, weekday }) === schedule);
  return { repeat: repeat ?? 'cron', time, weekday };
}
