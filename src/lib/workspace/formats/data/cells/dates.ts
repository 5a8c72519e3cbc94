import { plainSigns } from './numbers';

export type DateOrder = 'dayFirst' | 'monthFirst';

/** What a cell's date is under each order, as Excel's count of days. Only a date like 01/02/2024 has two that differ. */
export type WrittenDate = Partial<Record<DateOrder, number>>;

const MAX_LENGTH = 50;
const DAY_MS = 86_400_000;
const EXCEL_EPOCH = Date.UTC(1899, 11, 30);
const MONTH_LANGUAGES = ['en', 'de', 'fr', 'es', 'it', 'nl', 'pt'];

const TIME =
  /(?:^|T|,? )(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([ap]m)? ?(?:Z|UTC|GMT|([-+]\d\d):?(\d\d)?)?$/i;
const YEAR_FIRST = /^(\d{4})[-/.年](\d\d?)(?:[-/.月](\d\d?)日?)?$/;
const YEAR_LAST = /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)$/;
const DAY_AND_NAME = /^(?:\p{L}+, )?(?:(\d\d?)(?:st|nd|rd|th|\.)?[- ])?(\p{L}+)\.?,?[- ](\d{4}|\d\d)$/u;
const NAME_AND_DAY = /^(?:\p{L}+, )?(\p{L}+)\.? (\d\d?)(?:st|nd|rd|th)?,? (\d{4})$/u;

let monthNumbers: Map<string, number> | undefined;

function monthNamed(name = ''): number | undefined {
  monthNumbers ??= new Map(
    MONTH_LANGUAGES.flatMap((language) =>
      (['long', 'short'] as const).flatMap((month) => {
        const names = new Intl.DateTimeFormat(language, { month });
        return Array.from({ length: 12 }, (_, index): [string, number] => [
          names.format(new Date(2000, index)).toLowerCase().replace('.', ''),
          index + 1,
        ]);
      }),
    ),
  );
  return monthNumbers.get(name.toLowerCase());
}

/** Undefined for a day that does not exist. As in Excel, a year of two digits lies between 1930 and 2029. */
function dayCount(year = '', month: string | number = 0, day = '1'): number | undefined {
  const century = year.length > 2 ? 0 : Number(year) < 30 ? 2000 : 1900;
  const date = new Date(Date.UTC(century + Number(year), Number(month) - 1, Number(day)));
  return date.getUTCMonth() === Number(month) - 1 ? (date.getTime() - EXCEL_EPOCH) / DAY_MS : undefined;
}

function readDay(text: string): WrittenDate {
  const sure = (days: number | undefined): WrittenDate => ({ dayFirst: days, monthFirst: days });
  if (text === '') return sure(0);
  let match = YEAR_FIRST.exec(text);
  if (match) return sure(dayCount(match[1], match[2], match[3]));
  if ((match = YEAR_LAST.exec(text))) {
    const [, first, separator, second, year] = match;
    const dayFirst = dayCount(year, second, first);
    // No country writes the month first with dots.
    return separator === '.' ? sure(dayFirst) : { dayFirst, monthFirst: dayCount(year, first, second) };
  }
  if ((match = DAY_AND_NAME.exec(text))) return sure(dayCount(match[3], monthNamed(match[2]), match[1]));
  if ((match = NAME_AND_DAY.exec(text))) return sure(dayCount(match[3], monthNamed(match[1]), match[2]));
  return {};
}

function fractionOfDay([
  ,
  hour,
  minute,
  second = '0',
  half,
  zoneHours = '0',
  zoneMinutes = '0',
]: string[]): number {
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === 'pm' ? 12 : 0) : Number(hour);
  const zone = Number(zoneHours) * 60 + Number(zoneMinutes) * (zoneHours.startsWith('-') ? -1 : 1);
  return ((hours * 60 + Number(minute) - zone) * 60 + Number(second)) / 86_400;
}

/** Reads a date, a time of day, or both. */
export function readDate(text: string): WrittenDate | undefined {
  if (text.length > MAX_LENGTH || !/\p{Nd}/u.test(text)) return undefined;
  const plain = plainSigns(text);
  const time = TIME.exec(plain);
  const { dayFirst, monthFirst } = readDay(plain.slice(0, time?.index));
  if ((dayFirst ?? monthFirst) === undefined) return undefined;
  const withTime = (days?: number): number | undefined =>
    days === undefined || !time ? days : days + fractionOfDay(time);
  return { dayFirst: withTime(dayFirst), monthFirst: withTime(monthFirst) };
}
