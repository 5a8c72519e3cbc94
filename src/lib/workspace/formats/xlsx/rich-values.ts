import { targetOf, type OfficePackage, type Relationship } from '../office/package';
import { child, children, descendants } from '../office/xml';
import type { Cell } from './sheet-types';

/** A picture in a cell, or a linked value such as a stock or a country. The cell itself stores only `#VALUE!`. */
export type RichValue = Pick<Cell, 'text' | 'picture'>;

/** The rich values of the workbook that has these relationships. A cell's `vm` attribute counts them from 1. */
export async function readRichValues(
  file: OfficePackage,
  relationships: Map<string, Relationship>,
): Promise<(RichValue | undefined)[]> {
  const values = children(await file.xml(targetOf(relationships, 'rdRichValue')), 'rv');
  if (values.length === 0) return [];
  const structures = children(await file.xml(targetOf(relationships, 'rdRichValueStructure')), 's');
  const pictures = await file.part(targetOf(relationships, 'richValueRel'));
  const metadata = await file.xml(targetOf(relationships, 'sheetMetadata'));
  const blocks = children(metadata, 'futureMetadata').find(
    ({ attributes }) => attributes.name === 'XLRICHVALUE',
  );

  return children(child(metadata, 'valueMetadata'), 'bk').map((entry) => {
    const block = blocks?.children[Number(child(entry, 'rc')?.attributes.v)];
    const value = values[Number(descendants(block, 'rvb')[0]?.attributes.i)];
    const keys = children(structures[Number(value?.attributes.s)], 'k').map(({ attributes }) => attributes.n);
    const field = (key: string): string | undefined => children(value, 'v')[keys.indexOf(key)]?.text;

    const id = pictures?.root.children[Number(field('_rvRel:LocalImageIdentifier'))]?.attributes['r:id'];
    const picture = pictures?.relationships.get(id ?? '');
    if (picture) return { text: field('Text') || 'Picture', picture };
    const text = field('_DisplayString');
    return text ? { text } : undefined;
  });
}
