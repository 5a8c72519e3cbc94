import { DEFAULT_SETTINGS, type ViewSettings } from '../view/settings';

const MAX_REMEMBERED = 100;

/** How the user left a table. It is kept while the tab is open, since a new revision mounts the viewer afresh. */
export interface Remembered {
  settings: ViewSettings;
  /** The widths that the user has set, in pixels, by the column's index and name. */
  widths: Partial<Record<string, number>>;
  top: number;
  left: number;
  /** The chosen sheet, in the record of a workbook as a whole. */
  sheet?: string;
}

const tables = new Map<string, Remembered>();

/** The record for a file, or for a sheet of it. Its fields are changed in place. */
export function remembered(fileId: string, sheet = ''): Remembered {
  const key = `${fileId}/${sheet}`;
  const record = tables.get(key) ?? { settings: DEFAULT_SETTINGS, widths: {}, top: 0, left: 0 };
  tables.delete(key);
  tables.set(key, record);
  const [oldest] = tables.keys();
  if (oldest && tables.size > MAX_REMEMBERED) tables.delete(oldest);
  return record;
}
