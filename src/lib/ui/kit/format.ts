const BYTE_UNITS = ['kilobyte', 'megabyte', 'gigabyte', 'terabyte'];
const SECONDS_IN = { year: 31_536_000, month: 2_592_000, week: 604_800, day: 86_400, hour: 3600, minute: 60 };

function inUnit(value: number, unit: string, maximumFractionDigits = 0): string {
  return value.toLocaleString('en', { style: 'unit', unit, maximumFractionDigits });
}

/** "1,204", or with a noun "1 file" and "1,204 files". */
export function formatCount(count: number, noun?: string, plural = `${noun}s`): string {
  const number = count.toLocaleString('en');
  return noun ? `${number} ${count === 1 ? noun : plural}` : number;
}

/** "12K" */
export function formatCompact(count: number): string {
  return count.toLocaleString('en', { notation: 'compact' });
}

/** "412 bytes", "1.5 MB" */
export function formatBytes(bytes: number): string {
  let value = bytes;
  let unit: string | undefined;
  for (const larger of BYTE_UNITS) {
    if (Math.round(value) < 1000) break;
    value /= 1000;
    unit = larger;
  }
  return unit ? inUnit(value, unit, value < 10 ? 1 : 0) : formatCount(bytes, 'byte');
}

/** "320 ms", "4.2 sec", "3 min 5 sec", "2 hr 10 min" */
export function formatDuration(ms: number): string {
  if (ms < 1000) return inUnit(ms, 'millisecond');
  const seconds = Math.round(ms / 1000);
  if (seconds < 60) return inUnit(ms / 1000, 'second', seconds < 10 ? 1 : 0);
  const minutes = Math.floor(seconds / 60);
  if (minutes < 60) return `${inUnit(minutes, 'minute')} ${inUnit(seconds % 60, 'second')}`;
  return `${inUnit(Math.floor(minutes / 60), 'hour')} ${inUnit(minutes % 60, 'minute')}`;
}

let relativeTime: Intl.RelativeTimeFormat | undefined;

/** "just now", "5 minutes ago", "in 2 days" */
export function formatRelativeTime(time: number, now = Date.now()): string {
  const seconds = (time - now) / 1000;
  const fitting = Object.entries(SECONDS_IN).find(([, size]) => Math.abs(seconds) >= size);
  if (!fitting) return seconds > 1 ? 'in a moment' : 'just now';
  const [unit, size] = fitting;
  return (relativeTime ??= new Intl.RelativeTimeFormat('en')).format(
    Math.trunc(seconds / size),
    unit as Intl.RelativeTimeFormatUnit,
  );
}

/** The date and time as the user's locale writes them. */
export function formatDateTime(time: number): string {
  return new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}
