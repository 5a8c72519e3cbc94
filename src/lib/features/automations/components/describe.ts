import { MAX_SKIPPED_COUNT, type Skipped } from '$lib/domain/automations';
import { formatCount } from '$lib/ui/kit/format';
import { scheduleError, nextRuns, presetOf } from '../schedule';

export const WEEKDAYS = ['Sunday', 'Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'];

const RUN_TIME = new Intl.DateTimeFormat(undefined, {
  weekday: 'short',
  day: 'numeric',
  month: 'short',
  hour: 'numeric',
  minute: '2-digit',
});

export function describeSchedule(schedule: string): string {
  const { repeat, time: clock, weekday } = presetOf(schedule);
  const time = new Date(`2000-01-01T${clock}`).toLocaleTimeString(undefined, { timeStyle: 'short' });
  return {
    hourly: 'Every hour',
    daily: `Every day at ${time}`,
    weekdays: `Weekdays at ${time}`,
    weekly: `${WEEKDAYS[Number(weekday)]}s at ${time}`,
    monthly: `On the 1st at ${time}`,
    cron: schedule,
  }[repeat];
}

/** Empty for a schedule that cannot be used. */
export function describeNextRuns(schedule: string, count: number): string[] {
  return scheduleError(schedule)
    ? []
    : nextRuns(schedule, Date.now(), count).map((time) => RUN_TIME.format(time));
}

export function describeSkipped({ first, count, caughtUp }: Skipped): string {
  const runs =
    count < MAX_SKIPPED_COUNT ? formatCount(count, 'run') : `${formatCount(MAX_SKIPPED_COUNT)} runs or more`;
  return `Skipped ${runs}${count > 1 ? ' since' : ':'} ${RUN_TIME.format(first)}${caughtUp ? ' · caught up once' : ''}`;
}
