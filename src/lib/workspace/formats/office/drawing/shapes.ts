import { excerpt } from '$lib/base/text';
import { joinBlocks, labelled } from '../text/blocks';
import { child, descendants, integerOf, isTrue, type XmlElement } from '../xml';
import {
  descriptionOf,
  identityOf,
  withLink,
  writeGraphic,
  writePicture,
  writePictureShape,
} from './graphics';
import { inReadingOrder, type Box } from './reading-order';
import type { Source } from './source';
import { writeLine, writeTextBody } from './text';

/** What differs between the shapes of a slide, a Word document and a sheet. */
export interface ShapeHost {
  source: Source;
  /** The Markdown of a shape's text. By default it is that of its DrawingML text body. */
  textOf?(shape: XmlElement): string;
  /** Where a shape is that has no position of its own. */
  inheritedBox?(shape: XmlElement): Box | undefined;
}

const NAME_LENGTH = 60;
const GROUPS = new Set(['grpSp', 'wgp', 'wpc', 'lockedCanvas']);
const SHAPES = new Set(['sp', 'wsp', 'cxnSp', 'pic', 'graphicFrame', 'contentPart', ...GROUPS]);

export const isShape = ({ name }: XmlElement): boolean => SHAPES.has(name);
export const isGroup = ({ name }: XmlElement): boolean => GROUPS.has(name);

export function boxOf(shape: XmlElement | undefined): Box | undefined {
  const transform = child(shape, 'spPr', 'xfrm') ?? child(shape, 'grpSpPr', 'xfrm') ?? child(shape, 'xfrm');
  const [offset, size] = [child(transform, 'off')?.attributes, child(transform, 'ext')?.attributes];
  if (!offset || !size) return undefined;
  const [x = 0, y = 0, width = 0, height = 0] = [offset.x, offset.y, size.cx, size.cy].map(integerOf);
  // Some programs give a shape that is drawn backwards a negative size.
  const extent = (start: number, length: number): Box['x'] =>
    length < 0 ? [start + length, start] : [start, start + length];
  return { x: extent(x, width), y: extent(y, height) };
}

/** Writes shapes in reading order. Those that have no position come last. */
export function writeShapes(shapes: XmlElement[], host: ShapeHost): string {
  const written = shapes
    .map((shape) => ({ markdown: writeShape(shape, host), box: boxOf(shape) ?? host.inheritedBox?.(shape) }))
    .filter(({ markdown }) => markdown);
  const placed = written.flatMap(({ markdown, box }) => (box ? [{ markdown, box }] : []));
  return joinBlocks([...inReadingOrder(placed), ...written.filter(({ box }) => !box)]);
}

/** Writes a shape, a picture, a frame or a group of them. Word keeps the `identity` outside the shape. */
export function writeShape(shape: XmlElement, host: ShapeHost, identity = identityOf(shape)): string {
  const markdown = contentOf(shape, host, identity);
  return isTrue(identity?.attributes.hidden) ? labelled('Hidden', markdown) : markdown;
}

function contentOf(shape: XmlElement, host: ShapeHost, identity: XmlElement | undefined): string {
  const { source } = host;
  if (shape.name === 'pic') return writePictureShape(shape, identity, source);
  if (shape.name === 'graphicFrame') return writeGraphic(child(shape, 'graphic'), identity, source);
  if (shape.name === 'contentPart') return source.media.omit('ink');
  const description = labelled('Description', descriptionOf(identity));
  if (isGroup(shape)) return joinBlocks([writeShapes(shape.children.filter(isShape), host), description]);
  const text = host.textOf?.(shape) ?? writeTextBody(child(shape, 'txBody'), source);
  const picture = writePicture(child(shape, 'spPr', 'blipFill'), identity, source);
  return picture ? joinBlocks([picture, text]) : withLink(text || description, identity, source);
}

/** Says which shapes the connectors join, since that is the meaning of a flowchart. */
export function writeConnectors(tree: XmlElement | undefined, source: Source): string {
  const connectors = descendants(tree, 'cxnSp');
  if (connectors.length === 0) return '';
  const names = new Map(
    descendants(tree, 'sp').map((shape) => [
      identityOf(shape)?.attributes.id,
      excerpt(writeLine(child(shape, 'txBody'), source), NAME_LENGTH),
    ]),
  );
  const lines = connectors.flatMap((connector) => {
    const [start, end] = ['stCxn', 'endCxn'].map((name) =>
      names.get(descendants(connector, name)[0]?.attributes.id ?? ''),
    );
    const [back, forth] = ['headEnd', 'tailEnd'].map(
      (name) => (child(connector, 'spPr', 'ln', name)?.attributes.type ?? 'none') !== 'none',
    );
    if (!start || !end) return [];
    if (back === forth) return `${start} ${forth ? '↔' : '—'} ${end}`;
    return forth ? `${start} → ${end}` : `${end} → ${start}`;
  });
  return labelled('Connectors', lines.join('\n'));
}
