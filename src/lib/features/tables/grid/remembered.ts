import { RecentValues } from '$lib/base/recent';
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

const tables = new RecentValues<Remembered>(MAX_REMEMBERED, () => ({
  settings: DEFAULT_SETTINGS,
  widths: {},
  top: 0,
  left: 0,
}));

/** The record for a file, or for a sheet of it. Its fields are changed in place. */
export function remembered(fileId: string, sheet = ''): Remembered {
  return tables.get(`${fileId}/${sheet}`);
}
