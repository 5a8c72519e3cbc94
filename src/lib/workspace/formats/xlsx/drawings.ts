import type { Media } from '../office/drawing/media';
import { isShape, writeConnectors, writeShape } from '../office/drawing/shapes';
import { loadSource } from '../office/drawing/source';
import { targetOf, type OfficePackage, type Relationship } from '../office/package';
import { labelled } from '../office/text/blocks';
import { child, descendants, type XmlElement } from '../office/xml';
import { cellName, parseRange } from './references';
import type { Cell, Sheet } from './sheet-types';

/** A chart of a longer range is described by its ranges alone. */
const MAX_POINTS = 10_000;

/** Writes the text boxes, charts and pictures of the sheet that has these relationships, each with its place. */
export async function writeDrawings(
  file: OfficePackage,
  relationships: Map<string, Relationship>,
  sheets: Map<string, Sheet>,
  media: Media,
): Promise<string[]> {
  const objects = [...relationships.values()]
    .filter(({ type }) => type === 'oleObject' || type === 'package')
    .map(() => media.omit('object'));
  const part = await file.part(targetOf(relationships, 'drawing'));
  if (!part) return objects;
  const source = await loadSource(file, part, media);
  source.cells = (reference) => cellsAt(reference, sheets)?.map((cell) => cell?.text ?? '');
  for (const graphic of source.graphics.values()) dropPlaceholders(graphic.part.root, sheets);
  const shapes = part.root.children.map((anchor) => {
    const shape = anchor.children.find(isShape);
    const [row, column] = ['row', 'col'].map((name) => Number(child(anchor, 'from', name)?.text));
    const isPlaced = row !== undefined && column !== undefined && row >= 0 && column >= 0;
    const label = isPlaced ? `Drawing at ${cellName(row, column)}` : 'Drawing';
    return shape ? labelled(label, writeShape(shape, { source })) : '';
  });
  return [...shapes, writeConnectors(part.root, source), ...objects];
}

/** A chart keeps a copy of its cells, which has zeros for formulas that were never calculated. */
function dropPlaceholders(chart: XmlElement, sheets: Map<string, Sheet>): void {
  for (const reference of [...descendants(chart, 'numRef'), ...descendants(chart, 'strRef')]) {
    const formula = child(reference, 'f');
    if (formula && cellsAt(formula.text, sheets)?.some((cell) => cell?.kind === 'uncalculated'))
      reference.children = [formula];
  }
}

/** The cells of a reference such as `'Q1 sales'!$B$2:$B$9`, row by row. */
function cellsAt(reference: string, sheets: Map<string, Sheet>): (Cell | undefined)[] | undefined {
  const split = reference.lastIndexOf('!');
  const sheet = sheets.get(reference.slice(0, split).replace(/^'|'$/g, '').replaceAll("''", "'"));
  const range = parseRange(reference.slice(split + 1));
  if (!sheet || !range) return undefined;
  const { top, left, right } = range;
  const [bottom, width] = [Math.min(range.bottom, sheet.rowCount - 1), right - left + 1];
  const length = (bottom - top + 1) * width;
  if (width < 1 || length < 1 || length > MAX_POINTS) return undefined;
  const found = Array<Cell | undefined>(length).fill(undefined);
  for (const { index, cells } of sheet.rows) {
    if (index > bottom) break;
    if (index < top) continue;
    for (const cell of cells)
      if (cell.column >= left && cell.column <= right)
        found[(index - top) * width + cell.column - left] = cell;
  }
  return found;
}
