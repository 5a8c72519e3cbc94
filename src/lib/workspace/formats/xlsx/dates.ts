/* Excel stores a date as a serial number: the count of days since the end of 1899, with the time as its fraction. */

import { format, getFormatDateInfo } from 'numfmt';

const DAY_MS = 86_400_000;
const SERIAL_OF_1970 = 25_569;
/** Excel counts a 29 February 1900, which never was. Programs agree only on the days from this one on. */
export const SERIAL_OF_MARCH_1900 = 61;

/** Reads an ISO 8601 date, time or both. A time zone is ignored, since Excel has none. */
export function serialOf(iso: string): number | undefined {
  const [, day, time] = /^(\d{4}-\d\d-\d\d)?[T ]?(\d\d:\d\d(?::\d\d(?:\.\d+)?)?)?Z?$/.exec(iso) ?? [];
  const days = Date.parse(`${day ?? '1970-01-01'}T${time ?? '00:00'}Z`) / DAY_MS;
  if (Number.isNaN(days) || !(day ?? time)) return undefined;
  if (!day) return days;
  const serial = days + SERIAL_OF_1970;
  return serial >= 2 && serial < SERIAL_OF_MARCH_1900 ? serial - 1 : serial;
}

/** Writes a date, a time of day or a duration as in ISO 8601, with whatever part the cell's format hides. */
export function isoOf(serial: number, cellFormat: string): string {
  const { year, month, day, hours } = getFormatDateInfo(cellFormat);
  const ms = Math.round(Math.abs(serial) * DAY_MS);
  const seconds = ms % 1000 === 0 ? 'mm:ss' : 'mm:ss.000';
  const isDuration = /\[[hms]+\]/i.test(cellFormat) || serial < 1;
  if (!year && !month && !day && isDuration)
    return (serial < 0 ? '-' : '') + format(`[hh]:${seconds}`, Math.abs(serial));
  return format(hours || ms % DAY_MS !== 0 ? `yyyy-mm-dd"T"hh:${seconds}` : 'yyyy-mm-dd', serial);
}
