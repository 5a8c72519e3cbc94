import { format, isDateFormat } from 'numfmt';
import { child, children, descendants, flagOf, integerOf, valueOf, type XmlElement } from '../xml';

/** Gives the shown text of the cells that a formula such as `Sheet1!$B$2:$B$9` names. */
export type CellLookup = (formula: string) => string[] | undefined;

/** Texts by their place in a series. A place without a value is missing. */
export type Points = Map<number, string>;

export interface Series {
  name: string;
  /** The categories, or the x values of a scatter chart. */
  categories: Points;
  values: Points;
  /** The sizes of a bubble chart's points. */
  sizes?: Points;
  /** Labels that the points take from cells. */
  labels?: Points;
}

/** The days between the starts of Excel's two date systems. */
const DAYS_FROM_1900_TO_1904 = 1462;
const MAX_LEVELS = 16;

/** Reads the copy of its data that a chart stores, in the classic form or that of Office 2016's newer charts. */
export function seriesOf(chart: XmlElement, cells: CellLookup | undefined): Series[] {
  const dateOffset = flagOf(chart, 'date1904') ? DAYS_FROM_1900_TO_1904 : 0;

  function pointsOf(data: XmlElement | undefined): Points {
    const levels = descendants(data, 'lvl');
    const code = descendants(data, 'formatCode')[0]?.text ?? levels[0]?.attributes.formatCode;
    const read = (level: XmlElement | undefined): Points =>
      new Map(
        descendants(level, 'pt').map((point, index) => [
          integerOf(point.attributes.idx) ?? index,
          shownValue((child(point, 'v') ?? point).text, point.attributes.formatCode ?? code, dateOffset),
        ]),
      );
    const points = levels.length > 0 ? levels.slice(0, MAX_LEVELS).map(read).reduce(underGroups) : read(data);
    const formula = descendants(data, 'f')[0]?.text;
    return points.size > 0 || !formula ? points : new Map(cells?.(formula)?.entries());
  }

  function nameOf(series: XmlElement, index: number): string {
    const title = child(series, 'tx');
    const name = [...pointsOf(title).values()].join(' ') || descendants(title, 'v')[0]?.text;
    return name || `Series ${index + 1}`;
  }

  const plot = child(chart, 'chart', 'plotArea');
  const classic = (plot?.children ?? []).flatMap((group) => children(group, 'ser'));
  const tables = new Map(
    children(child(chart, 'chartData'), 'data').map((data) => [data.attributes.id, data]),
  );
  return [
    ...classic.map((series, index) => ({
      name: nameOf(series, index),
      categories: pointsOf(child(series, 'cat') ?? child(series, 'xVal')),
      values: pointsOf(child(series, 'val') ?? child(series, 'yVal')),
      sizes: pointsOf(child(series, 'bubbleSize')),
      labels: pointsOf(descendants(series, 'datalabelsRange')[0]),
    })),
    ...descendants(plot, 'series').map((series, index) => {
      const data = tables.get(valueOf(series, 'dataId'));
      return {
        name: nameOf(series, index),
        categories: pointsOf(child(data, 'strDim')),
        values: pointsOf(child(data, 'numDim')),
      };
    }),
  ];
}

/** Puts before each category the name of its group, which is stored only at the group's first place. */
function underGroups(categories: Points, groups: Points): Points {
  const places = [...new Set([...categories.keys(), ...groups.keys()])].sort((a, b) => a - b);
  let group: string | undefined;
  return new Map(
    places.map((place) => {
      group = groups.get(place) ?? group;
      return [place, [group, categories.get(place)].filter(Boolean).join(' / ')];
    }),
  );
}

/** A number has a format code, and a text has none. */
function shownValue(stored: string, code: string | undefined, dateOffset: number): string {
  const value = Number(stored);
  if (code === undefined || !stored.trim() || !Number.isFinite(value)) return stored;
  // Excel keeps fifteen digits, so it shows 4.4000000000000004 as 4.4.
  if (!code || /^general$/i.test(code)) return String(Number(value.toPrecision(15)));
  return format(code, isDateFormat(code) ? value + dateOffset : value, { throws: false }).trim();
}
