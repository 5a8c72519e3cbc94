import type { OfficePackage } from '../package';
import { joinBlocks } from '../text/blocks';
import { child, integerOf, type XmlElement } from '../xml';
import type { CellLookup } from './chart-data';
import type { Media } from './media';
import { isShape, writeConnectors, writeShape } from './shapes';
import { loadSource } from './source';

/** Writes the charts, pictures, SmartArt and text boxes of a sheet's drawing part, from the top down. */
export async function readSheetDrawing(
  file: OfficePackage,
  path: string,
  media: Media,
  cells?: CellLookup,
): Promise<string> {
  const part = await file.part(path);
  if (!part) return '';
  const source = { ...(await loadSource(file, part, media)), cells };
  const start = (anchor: XmlElement, axis: string): number =>
    integerOf(child(anchor, 'from', axis)?.text) ?? 0;
  const shapes = part.root.children
    .toSorted((a, b) => start(a, 'row') - start(b, 'row') || start(a, 'col') - start(b, 'col'))
    .flatMap((anchor) => anchor.children.filter(isShape));
  return joinBlocks([
    ...shapes.map((shape) => writeShape(shape, { source })),
    writeConnectors(part.root, source),
  ]);
}
