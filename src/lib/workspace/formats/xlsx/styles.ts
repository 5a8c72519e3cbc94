import { getFormatDateInfo, getFormatFromId, isValidFormat } from 'numfmt';
import { child, children, type XmlElement } from '../office/xml';
import { applyFontProperty, type RunStyle } from './strings';

/** The parts of a cell's style that change what it says. */
export interface CellStyle {
  /** Absent for General. */
  format?: string;
  /** Whether the format shows a day, or only a time of day or a duration. */
  shows: 'number' | 'day' | 'time';
  font: RunStyle;
}

export const PLAIN_STYLE: CellStyle = { shows: 'number', font: {} };

/** The styles that cells refer to by their index. `locale` decides the formats that Excel takes from the system. */
export function readStyles(root: XmlElement | undefined, locale?: string): CellStyle[] {
  const codes = new Map(
    children(child(root, 'numFmts'), 'numFmt').map(({ attributes }) => [
      Number(attributes.numFmtId),
      attributes.formatCode,
    ]),
  );
  const fonts = children(child(root, 'fonts'), 'font').map((font) => {
    const style: RunStyle = {};
    for (const { name, attributes } of font.children) applyFontProperty(style, name, attributes);
    return style;
  });
  return children(child(root, 'cellXfs'), 'xf').map(({ attributes: { numFmtId = 0, fontId = 0 } }) => {
    const id = Number(numFmtId);
    const font = fonts[Number(fontId)] ?? {};
    // LibreOffice can show more decimals of a second than Excel and the library can.
    const format = codes.get(id)?.replace(/(s\.000)0+/gi, '$1') ?? builtInFormat(id, locale);
    if (!format || /^(general|@)$/i.test(format) || !isValidFormat(format)) return { shows: 'number', font };
    const { type, year, month, day } = getFormatDateInfo(format);
    if (type !== 'none') return { format, shows: year || month || day ? 'day' : 'time', font };
    // A locale, as in `[$€-407]`, only says whose currency it is. The library would also take its decimal comma.
    return { format: format.replace(/(\[\$[^\]-]*)-[^\]]*/g, '$1'), shows: 'number', font };
  });
}

const SHORT_DATE = 14;
const SHORT_DATE_AND_TIME = 22;

function builtInFormat(id: number, locale = 'en-US'): string {
  if (id === SHORT_DATE) return shortDateFormat(locale);
  return id === SHORT_DATE_AND_TIME ? `${shortDateFormat(locale)} h:mm` : getFormatFromId(id);
}

/** Such as `m/d/yyyy` or `dd.mm.yyyy`. */
function shortDateFormat(locale: string): string {
  const dates = new Intl.DateTimeFormat(locale, { calendar: 'gregory', numberingSystem: 'latn' });
  const parts = dates.formatToParts(new Date(2000, 0, 2)).map(({ type, value }) => {
    if (type === 'year' || type === 'month' || type === 'day') return type.charAt(0).repeat(value.length);
    return /^[/.-]$/.test(value) ? value : `"${value}"`;
  });
  return parts.join('');
}
