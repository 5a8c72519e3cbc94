import { writePicture } from '../drawing/graphics';
import type { Box } from '../drawing/reading-order';
import { boxOf, isShape, writeConnectors, writeShapes, type ShapeHost } from '../drawing/shapes';
import type { Source } from '../drawing/source';
import { writeLine, writeTextBody } from '../drawing/text';
import type { Part } from '../package';
import { joinBlocks, labelled } from '../text/blocks';
import { child, descendants, isTrue, type XmlElement } from '../xml';
import { inheritedListStyles, inheritedShapes, placeholderKind, shapeTreeOf } from './placeholders';

export interface Slide {
  source: Source;
  layout: Source | undefined;
  master: Source | undefined;
  /** The number that the slide shows, which need not be its position. */
  number: number;
  /** The area that the audience sees. */
  area: Box | undefined;
}

const FOOTER_KINDS = new Set<string | undefined>(['dt', 'ftr', 'hdr', 'sldNum']);

const shapesOf = (part: Part): XmlElement[] => shapeTreeOf(part.root)?.children.filter(isShape) ?? [];

/** Writes a slide's title, then its shapes in reading order, and then what stands around them. */
export function writeSlide(slide: Slide): string {
  const { source, layout, master, number } = slide;
  const host: ShapeHost = {
    source,
    textOf(shape) {
      const body = child(shape, 'txBody');
      const options = {
        slideNumber: number,
        listStyles: inheritedListStyles(shape, layout?.root, master?.root),
      };
      if (placeholderKind(shape) !== 'title') return writeTextBody(body, source, options);
      const title = writeLine(body, source, options);
      return title && `# ${title}`;
    },
    inheritedBox: (shape) => inheritedShapes(shape, layout?.root, master?.root).map(boxOf).find(Boolean),
  };
  const inRegion = (region: Region): string =>
    writeShapes(
      shapesOf(source).filter((shape) => regionOf(shape, slide) === region),
      host,
    );
  return joinBlocks([
    isTrue(source.root.attributes.show ?? 'true') ? '' : '[Hidden slide]',
    inRegion('title'),
    labelled(
      'Background',
      writePicture(child(source.root, 'cSld', 'bg', 'bgPr', 'blipFill'), undefined, source),
    ),
    inRegion('body'),
    writeConnectors(shapeTreeOf(source.root), source),
    labelled('Outside the slide', inRegion('outside')),
    labelled('Footer', inRegion('footer').replaceAll('\n\n', ' · ')),
  ]);
}

type Region = 'title' | 'body' | 'footer' | 'outside';

function regionOf(shape: XmlElement, { area }: Slide): Region {
  const [kind, box] = [placeholderKind(shape), boxOf(shape)];
  if (kind === 'title') return 'title';
  if (FOOTER_KINDS.has(kind)) return 'footer';
  const outside =
    box && area && (['x', 'y'] as const).some((axis) => box[axis][1] < 0 || box[axis][0] > area[axis][1]);
  return outside ? 'outside' : 'body';
}

/**
 * Writes what shows through from the layout and the master. Their placeholders hold only prompts, which nobody
 * sees. A shape without text, such as a logo, is given only on the first slide that shows it, and is noted in `given`.
 */
export function writeTemplate({ source, layout, master, number }: Slide, given: Set<XmlElement>): string {
  const showsBelow = (part: Part | undefined): boolean =>
    isTrue(part?.root.attributes.showMasterSp ?? 'true');
  const templates = showsBelow(source) ? [layout, showsBelow(layout) ? master : undefined] : [];
  const written = templates.map((template) => {
    if (!template) return '';
    const shapes = shapesOf(template).filter((shape) => !placeholderKind(shape) && !given.has(shape));
    for (const shape of shapes) if (descendants(shape, 't').length === 0) given.add(shape);
    const textOf = (shape: XmlElement): string =>
      writeTextBody(child(shape, 'txBody'), template, { slideNumber: number });
    return writeShapes(shapes, { source: template, textOf });
  });
  return labelled('From the layout', joinBlocks(written));
}

/** Writes the speaker's notes, without the notes page's own header, footer and picture of the slide. */
export function writeNotes(notes: Source): string {
  const shapes = shapesOf(notes).filter((shape) => (placeholderKind(shape) ?? 'body') === 'body');
  return labelled('Notes', writeShapes(shapes, { source: notes }));
}
