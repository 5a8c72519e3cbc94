import { markdownTable } from '../../markdown';
import type { Part } from '../package';
import { joinBlocks, labelled } from '../text/blocks';
import { checkTableSize } from '../text/tables';
import { child, descendants, flagOf, valueOf, type XmlElement } from '../xml';
import { seriesOf, type Points, type Series } from './chart-data';
import type { Graphic, Source } from './source';
import { writeLine, writeTextBody } from './text';

/** Writes a chart as its kind and its titles, and then the table of its data. */
export function writeChart({ part, overlay }: Graphic, source: Source): string {
  const chart = part.root;
  const plot = child(chart, 'chart', 'plotArea');
  const titleOf = (owner: XmlElement | undefined): string => {
    const text = child(owner, 'title', 'tx');
    return writeLine(child(text, 'rich'), part) || (descendants(text, 'v')[0]?.text ?? '');
  };
  const title = titleOf(child(chart, 'chart'));
  const axes = (plot?.children ?? [])
    .filter((axis) => !flagOf(axis, 'delete'))
    .map(titleOf)
    .filter(Boolean);
  const labels = descendants(plot, 'dLbl')
    .map((label) => writeLine(child(label, 'tx', 'rich'), part))
    // A label such as `[VALUE]` only repeats the data.
    .filter((label) => label.replace(/\[[^[\]]*\]|[\s,;]/g, ''));
  const details = [
    kindsOf(plot).join(' and '),
    axes.length > 0 && `axes: ${axes.join(', ')}`,
    labels.length > 0 && `labels: ${labels.join(', ')}`,
  ].filter(Boolean);
  const series = seriesOf(chart, source.cells);
  const ranges = descendants(plot, 'f').map(({ text }) => text);
  return joinBlocks([
    `[Chart: ${[title, details.length > 0 && `(${details.join('; ')})`].filter(Boolean).join(' ')}]`,
    ...(series.some(({ values }) => values.size > 0)
      ? tablesOf(series)
      : [source.media.omit('chart', ranges.join(', '))]),
    overlay ? writeOverlay(overlay) : '',
  ]);
}

function writeOverlay(overlay: Part): string {
  const texts = descendants(overlay.root, 'txBody').map((body) => writeTextBody(body, overlay));
  return labelled('Text on the chart', joinBlocks(texts));
}

function kindsOf(plot: XmlElement | undefined): string[] {
  const classic = (plot?.children ?? [])
    .filter(({ name }) => name.endsWith('Chart'))
    .map((group) => {
      const kind = valueOf(group, 'barDir') === 'col' ? 'column' : group.name.replace(/(3D)?Chart$/, '');
      return /stacked$/i.test(valueOf(group, 'grouping') ?? '') ? `stacked ${kind}` : kind;
    });
  const newer = descendants(plot, 'series').flatMap(({ attributes }) => attributes.layoutId ?? []);
  return [...new Set([...classic, ...newer])];
}

/** Series with the same categories share a table. Those of a scatter chart can each have their own. */
function tablesOf(allSeries: Series[]): string[] {
  const tables = new Map<string, { categories: Points; columns: [name: string, points: Points][] }>();
  let key = '';
  for (const { name, categories, values, sizes, labels } of allSeries) {
    // A series without categories uses those of the one before it.
    if (categories.size > 0) key = JSON.stringify([...categories]);
    const table = tables.get(key) ?? { categories, columns: [] };
    tables.set(key, table);
    table.columns.push([name, values]);
    if (sizes?.size) table.columns.push([`${name} (size)`, sizes]);
    if (labels?.size) table.columns.push([`${name} (label)`, labels]);
  }
  return [...tables.values()].map(({ categories, columns }) => {
    const places = new Set([...categories.keys(), ...columns.flatMap(([, points]) => [...points.keys()])]);
    checkTableSize(places.size * columns.length);
    const rows = [...places]
      .sort((a, b) => a - b)
      .map((place) => [
        categories.size > 0 ? (categories.get(place) ?? '') : String(place + 1),
        ...columns.map(([, points]) => points.get(place) ?? ''),
      ]);
    return markdownTable([['', ...columns.map(([name]) => name)], ...rows]);
  });
}
