import { success } from '../library';
import { parseOptions, type Tool } from './common/options';
import { formatTime, MONTHS, offsetAt, WEEKDAYS, zoneOf } from './common/time';

const MILLISECONDS: Record<string, number> = {
  sec: 1000,
  second: 1000,
  min: 60_000,
  minute: 60_000,
  hour: 3_600_000,
};
const DAYS: Record<string, number> = { day: 1, week: 7, fortnight: 14 };
const ORDINALS: Record<string, number> = { last: -1, this: 0, next: 1, yesterday: -1, tomorrow: 1 };
/** Hours ahead of UTC. */
const ZONES: Record<string, number> = {
  utc: 0,
  gmt: 0,
  z: 0,
  bst: 1,
  cet: 1,
  cest: 2,
  jst: 9,
  est: -5,
  edt: -4,
  cst: -6,
  cdt: -5,
  mst: -7,
  mdt: -6,
  pst: -8,
  pdt: -7,
};
const ISO_TIMES: Record<string, string> = { d: '', h: '%H%:z', m: '%R%:z', s: '%T%:z', n: '%T,%N%:z' };
const LONG = {
  date: 'd',
  utc: 'u',
  universal: 'u',
  reference: 'r',
  'iso-8601': 'I',
  'rfc-email': 'R',
  'rfc-2822': 'R',
  'rfc-3339': '3',
};

const short = (name: string): string => name.slice(0, 3).toLowerCase();
const anyOf = (names: string[]): string => `(${[...names, ...names.map(short)].join('|').toLowerCase()})\\b`;
const indexIn = (names: string[], name = ''): number => names.map(short).indexOf(short(name));

/** Reads a date as GNU's `date -d` does, one item after another. */
function parseDate(source: string, zone: string): number {
  if (/^@-?\d+(\.\d+)?$/.test(source)) return Number(source.slice(1)) * 1000;
  const invalid = new Error(`invalid date '${source}'`);
  const now = Date.now();
  const today = new Date(now + offsetAt(now, zone));
  let rest = source.toLowerCase();
  let day: (number | string | undefined)[] | undefined;
  let [time, offset]: (number | undefined)[] = [];
  let weekday: { index: number; ordinal: number } | undefined;
  let [months, days, milliseconds, isRelative] = [0, 0, 0, false];
  let found: (string | undefined)[] = [];
  const take = (pattern: string): boolean => {
    const match = new RegExp(`^(?:${pattern})`).exec(rest);
    if (match) [found, rest] = [match.slice(1), rest.slice(match[0].length)];
    return match !== null;
  };
  const takeOffset = (): void => {
    if (take(' *([-+])(\\d\\d?):?(\\d\\d)?\\b'))
      offset = Number(`${found[0]}60000`) * (Number(found[1]) * 60 + Number(found[2] ?? 0));
  };

  while (take('[\\s,]*') && rest) {
    if (
      take('(\\d{4})[-/](\\d\\d?)[-/](\\d\\d?)(?:t(?=\\d))?') ||
      take('(\\d{4})(\\d\\d)(\\d\\d)\\b(?! *(?:sec|min))')
    )
      day = found;
    else if (take('(\\d\\d?)/(\\d\\d?)(?:/(\\d{4}))?\\b')) day = [found[2], found[0], found[1]];
    else if (take(`(\\d\\d?)[ -]?${anyOf(MONTHS)}(?:[ -](\\d{4}))?`))
      day = [found[2], indexIn(MONTHS, found[1]) + 1, found[0]];
    else if (take(`${anyOf(MONTHS)} +(\\d\\d?)\\b`))
      day = [undefined, indexIn(MONTHS, found[0]) + 1, found[1]];
    else if (take('(\\d\\d?)(?=:| *[ap]m\\b)(?::(\\d\\d)(?::(\\d\\d(?:[.,]\\d+)?))?)?(?: *([ap])m\\b)?')) {
      const [hour = 0, minute = 0, second = 0] = found
        .slice(0, 3)
        .map((part = '0') => Number(part.replace(',', '.')));
      const half = found[3];
      if (hour > (half ? 12 : 23) || minute > 59 || second >= 60) throw invalid;
      time =
        ((half ? (hour % 12) + (half === 'p' ? 12 : 0) : hour) * 60 + minute) * 60_000 +
        Math.round(second * 1000);
      // As in GNU's, the `+1` of `10:00 +1 day` is a zone.
      if (!half) takeOffset();
    } else if (take(`(${Object.keys(ZONES).join('|')})\\b`))
      offset = (ZONES[found[0] ?? ''] ?? 0) * 3_600_000;
    else if (
      take(
        '(?:([-+]? *\\d+)|(last|this|next))? *(year|month|fortnight|week|day|hour|minute|min|second|sec)s?\\b( +ago)?',
      )
    ) {
      const [number = '1', word = '', unit = '', ago] = found;
      const amount = (ORDINALS[word] ?? Number(number.replaceAll(' ', ''))) * (ago ? -1 : 1);
      months += amount * (unit === 'year' ? 12 : Number(unit === 'month'));
      days += amount * (DAYS[unit] ?? 0);
      milliseconds += amount * (MILLISECONDS[unit] ?? 0);
      isRelative = true;
    } else if (take('(yesterday|tomorrow|today|now)\\b'))
      [days, isRelative] = [days + (ORDINALS[found[0] ?? ''] ?? 0), true];
    else if (take(`(?:(last|this|next) +)?${anyOf(WEEKDAYS)}`))
      weekday = { ordinal: ORDINALS[found[0] ?? ''] ?? 0, index: indexIn(WEEKDAYS, found[1]) };
    else if (day && day[0] === undefined && take('(\\d{4})\\b')) day[0] = found[0];
    else throw invalid;
  }

  const [year = today.getUTCFullYear(), month = today.getUTCMonth() + 1, date = today.getUTCDate()] =
    day ?? [];
  const clock = new Date(0);
  clock.setUTCFullYear(Number(year), Number(month) - 1, Number(date));
  if (clock.getUTCMonth() !== Number(month) - 1) throw invalid;
  if (weekday && !day) {
    const ahead = (weekday.index - clock.getUTCDay() + 7) % 7;
    days += ahead + 7 * (weekday.ordinal - Number(weekday.ordinal > 0 && ahead > 0));
  }
  clock.setUTCMilliseconds(time ?? (isRelative && !day && !weekday ? today.getTime() % 86_400_000 : 0));
  clock.setUTCMonth(clock.getUTCMonth() + months, clock.getUTCDate() + days);
  // Across a change to summer time, a given day or time keeps its hour, and the present keeps its offset.
  const keepsHour = day || weekday || time !== undefined || !isRelative;
  offset ??= offsetAt(keepsHour ? clock.getTime() - offsetAt(clock.getTime(), zone) : now, zone);
  return clock.getTime() - offset + milliseconds;
}

export const date: Tool = async (args, ctx) => {
  const { operands, has, get } = parseOptions(args, 'uRd:r:I::3:', LONG);
  const [given = '+%a %b %e %T %Z %Y', extra] = operands;
  if (given[0] !== '+' || extra)
    throw new Error(`'${extra ?? given}' is not supported; a format starts with +`);
  let format = has('R') ? '%a, %d %b %Y %T %z' : given.slice(1);
  const precision = get('I') ?? get('3');
  if (precision !== undefined) {
    const clock = ISO_TIMES[precision[0] ?? 'd'];
    if (clock === undefined) throw new Error(`invalid argument '${precision}'`);
    format = has('I') ? `%F${clock && 'T'}${clock}` : `%F ${clock.replace(',', '.')}`.trim();
  }
  const zone = has('u') ? 'UTC' : zoneOf(ctx);
  const [text, file] = [get('d'), get('r')];
  let time = text === undefined ? Date.now() : parseDate(text, zone);
  if (file) time = (await ctx.fs.stat(ctx.fs.resolvePath(ctx.cwd, file))).mtime.getTime();
  if (Number.isNaN(new Date(time).getTime())) throw new Error(`invalid date '${text}'`);
  return success(`${formatTime(format, time, zone)}\n`);
};
