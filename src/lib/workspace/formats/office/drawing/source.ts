import type { OfficePackage, Part, Relationship } from '../package';
import type { XmlElement } from '../xml';
import type { CellLookup } from './chart-data';
import type { Media } from './media';

/** A part, with all that its drawings refer to already loaded, so that reading them needs no waiting. */
export interface Source extends Part {
  media: Media;
  /** The parts of its charts and SmartArt, by relationship id. */
  graphics: Map<string, XmlElement>;
  /** In a workbook, gives the cells of a chart that stores no copy of its data. */
  cells?: CellLookup;
}

const GRAPHIC_TYPES = new Set(['chart', 'chartEx', 'diagramData']);

export async function loadSource(file: OfficePackage, part: Part, media: Media): Promise<Source> {
  const graphics = new Map<string, XmlElement>();
  const loaded = new Map<string, XmlElement | undefined>();
  for (const [id, { type, target, external }] of part.relationships) {
    if (external || !GRAPHIC_TYPES.has(type)) continue;
    if (!loaded.has(target)) loaded.set(target, await file.xml(target));
    const root = loaded.get(target);
    if (root) graphics.set(id, root);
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
