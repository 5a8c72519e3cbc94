import type { Bytes } from '$lib/base/bytes';
import { OfficePackage, targetOf, type Relationship } from '../office/package';
import { child, children, isTrue } from '../office/xml';
import type { SharedParts } from './cells';
import { checkUnpackedSize } from './limits';
import { readRichValues } from './rich-values';
import { readSheet } from './sheet';
import type { Sheet } from './sheet-types';
import { readSharedStrings, unescapeText } from './strings';
import { readStyles } from './styles';

export interface Workbook {
  /** In the order of their tabs. There is at least one. */
  sheets: SheetEntry[];
  /** For the parts around the cells, such as comments and drawings. */
  file: OfficePackage;
  relationships: Map<string, Relationship>;
}

export interface SheetEntry {
  name: string;
  hidden: boolean;
  /** Of its part in the package. */
  path: string;
  /** Reads the sheet anew at each call. A sheet that holds only a chart has no rows. */
  read(): Promise<Sheet>;
}

/**
 * Opens an xlsx or xlsm file, and reads no sheet until it is asked for. Excel shows its default date format as the
 * system does, and `locale` stands for that system. Every error's message is a sentence for the user.
 */
export async function openWorkbook(bytes: Bytes, locale?: string): Promise<Workbook> {
  const file = await OfficePackage.open(bytes, 'xlsx');
  if (file.mainPath.endsWith('.bin')) throw new Error('It is a binary workbook. Save it as .xlsx first.');
  const { root, relationships } = await file.requirePart(file.mainPath);
  const stringsPath = targetOf(relationships, 'sharedStrings');

  async function readSharedParts(): Promise<SharedParts> {
    return {
      strings: await readSharedStrings(file, stringsPath),
      styles: readStyles(await file.xml(targetOf(relationships, 'styles')), locale),
      richValues: await readRichValues(file, relationships),
      date1904: isTrue(child(root, 'workbookPr')?.attributes.date1904),
      recalculates: isTrue(child(root, 'calcPr')?.attributes.fullCalcOnLoad),
    };
  }

  let shared: Promise<SharedParts> | undefined;
  const sheets = children(child(root, 'sheets'), 'sheet').flatMap(({ attributes }): SheetEntry[] => {
    const { name = '', state = 'visible', 'r:id': id } = attributes;
    // Old macro modules are listed as sheets without a part.
    if (!id) return [];
    const path = relationships.get(id)?.target;
    if (!path) throw new Error(`It is damaged: the sheet "${name}" is missing.`);
    const read = async (): Promise<Sheet> => readSheet(file, path, await (shared ??= readSharedParts()));
    return [{ name: unescapeText(name), hidden: state !== 'visible', path, read }];
  });
  if (sheets.length === 0) throw new Error('It is damaged: it has no sheets.');
  const paths = [stringsPath ?? '', ...sheets.map(({ path }) => path)];
  checkUnpackedSize(paths.reduce((sum, path) => sum + (file.entry(path)?.size ?? 0), 0));
  return { sheets, file, relationships };
}
