import { targetOf, type OfficePackage, type Part, type Relationship } from '../package';
import type { XmlElement } from '../xml';
import type { CellLookup } from './chart-data';
import type { Media } from './media';

/** A part, with all that its drawings refer to already loaded, so that reading them needs no waiting. */
export interface Source extends Part {
  media: Media;
  /** The parts of its charts and SmartArt, by relationship id. */
  graphics: Map<string, Graphic>;
  /** In a workbook, gives the cells of a chart that stores no copy of its data. */
  cells?: CellLookup;
}

export interface Graphic {
  part: Part;
  /** The text boxes that are drawn on a chart. */
  overlay: Part | undefined;
}

const GRAPHIC_TYPES = new Set(['chart', 'chartEx', 'diagramData']);

export async function loadSource(file: OfficePackage, part: Part, media: Media): Promise<Source> {
  const graphics = new Map<string, Graphic>();
  for (const [id, { type, target }] of part.relationships) {
    const graphic = GRAPHIC_TYPES.has(type) && (await file.part(target));
    if (graphic)
      graphics.set(id, {
        part: graphic,
        overlay: await file.part(targetOf(graphic.relationships, 'chartUserShapes')),
      });
  }
  return { ...part, media, graphics };
}

/** The relationship that one of an element's attributes names. */
export function related(
  part: Part,
  element: XmlElement | undefined,
  attribute = 'r:id',
): Relationship | undefined {
  return part.relationships.get(element?.attributes[attribute] ?? '');
}

/** The address that a hyperlink element leads to, unless that is a place in the same file. */
export function addressOf(part: Part, link: XmlElement | undefined): string | undefined {
  const relationship = related(part, link);
  return relationship?.external ? relationship.target : undefined;
}
