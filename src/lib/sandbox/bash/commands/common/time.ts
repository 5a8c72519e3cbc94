/** Time zones, and C's `strftime`. A "clock" is a Date whose UTC fields show the time in some zone. */
import type { Context } from './options';

export const MONTHS =
  'January February March April May June July August September October November December'.split(' ');
export const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');
const DAY = 86_400_000;
const COMPOUNDS: Record<string, string> = {
  c: '%a %b %e %T %Y',
  D: '%m/%d/%y',
  x: '%m/%d/%y',
  F: '%Y-%m-%d',
  r: '%I:%M:%S %p',
  R: '%H:%M',
  T: '%H:%M:%S',
  X: '%H:%M:%S',
};
/** Each of these locales knows the time zone abbreviations of its own region. */
const LOCALES = ['en-US', 'en-GB', 'en-AU', 'en-NZ', 'en-IN', 'en-CA', 'en-ZA', 'en-HK', 'ja-JP'];

export const zoneOf = ({ env }: Context): string => env.get('TZ')?.replace(/^UTC0$/, '') || 'UTC';

function zoneName(
  time: number,
  timeZone: string,
  timeZoneName: 'short' | 'longOffset',
  locale = 'en-US',
): string {
  try {
    const parts = new Intl.DateTimeFormat(locale, { timeZone, timeZoneName }).formatToParts(time);
    return parts.find(({ type }) => type === 'timeZoneName')?.value ?? '';
  } catch {
    throw new Error(`the time zone '${timeZone}' is not supported; use a name such as Europe/Paris`);
  }
}

/** How many milliseconds a zone is ahead of UTC. */
export function offsetAt(time: number, zone: string): number {
  if (zone === 'UTC') return 0;
  const [, sign, hours = 0, minutes = 0, seconds = 0] =
    /([-+])(\d+):(\d+)(?::(\d+))?/.exec(zoneName(time, zone, 'longOffset')) ?? [];
  return (sign === '-' ? -1000 : 1000) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
}

function abbreviation(time: number, zone: string): string {
  if (zone === 'UTC') return zone;
  for (const locale of LOCALES) {
    const name = zoneName(time, zone, 'short', locale);
    if (/^[A-Z]+$/.test(name)) return name;
  }
  throw new Error(`the abbreviation of ${zone} is not supported; use a format with %z`);
}

const dayOfYear = (clock: Date): number =>
  Math.floor((clock.getTime() - Date.UTC(clock.getUTCFullYear(), 0)) / DAY);

/** Each number as its value, its width and what pads it. */
function numbersOf(time: number, clock: Date): Record<string, [number, number, string?]> {
  const [year, hour, weekday, day] = [
    clock.getUTCFullYear(),
    clock.getUTCHours(),
    clock.getUTCDay(),
    dayOfYear(clock),
  ];
  const sinceMonday = (weekday + 6) % 7;
  // An ISO week belongs to the year of its Thursday.
  const thursday = new Date(clock.getTime() + (3 - sinceMonday) * DAY);
  return {
    Y: [year, 4],
    C: [Math.floor(year / 100), 2],
    y: [year % 100, 2],
    q: [Math.floor(clock.getUTCMonth() / 3) + 1, 1],
    m: [clock.getUTCMonth() + 1, 2],
    d: [clock.getUTCDate(), 2],
    e: [clock.getUTCDate(), 2, ' '],
    j: [day + 1, 3],
    H: [hour, 2],
    k: [hour, 2, ' '],
    I: [hour % 12 || 12, 2],
    l: [hour % 12 || 12, 2, ' '],
    M: [clock.getUTCMinutes(), 2],
    S: [clock.getUTCSeconds(), 2],
    s: [Math.floor(time / 1000), 1],
    u: [sinceMonday + 1, 1],
    w: [weekday, 1],
    U: [Math.floor((day + 7 - weekday) / 7), 2],
    W: [Math.floor((day + 7 - sinceMonday) / 7), 2],
    V: [Math.floor(dayOfYear(thursday) / 7) + 1, 2],
    G: [thursday.getUTCFullYear(), 4],
    g: [thursday.getUTCFullYear() % 100, 2],
  };
}

export function formatTime(format: string, time: number, zone: string): string {
  const offset = offsetAt(time, zone);
  const clock = new Date(time + offset);
  const numbers = numbersOf(time, clock);
  const [A = '', B = ''] = [WEEKDAYS[clock.getUTCDay()], MONTHS[clock.getUTCMonth()]];
  const p = clock.getUTCHours() < 12 ? 'AM' : 'PM';
  const z = (offset < 0 ? '-' : '+') + new Date(Math.abs(offset)).toISOString().slice(11, 16);
  const b = B.slice(0, 3);
  const words: Record<string, string> = {
    A,
    B,
    b,
    p,
    h: b,
    a: A.slice(0, 3),
    P: p.toLowerCase(),
    n: '\n',
    t: '\t',
    '%': '%',
    z: z.replace(':', ''),
    ':z': z,
  };
  return format.replace(/%([-_0^]*)(\d*)(:z|[^])/g, (all, flags: string, width: string, letter: string) => {
    if (letter === 'N')
      return String(clock.getUTCMilliseconds())
        .padStart(3, '0')
        .padEnd(9, '0')
        .slice(0, Number(width || 9));
    const [value, digits = 0, usual = '0'] = numbers[letter] ?? [];
    const padding = flags.includes('-') ? '' : flags.includes('_') ? ' ' : flags.includes('0') ? '0' : usual;
    if (value !== undefined) return String(value).padStart(Number(width || digits), padding);
    const compound = COMPOUNDS[letter];
    const word =
      letter === 'Z' ? abbreviation(time, zone) : compound ? formatTime(compound, time, zone) : words[letter];
    if (word === undefined) throw new Error(`the format ${all} is not supported`);
    return (flags.includes('^') ? word.toUpperCase() : word).padStart(Number(width));
  });
}
