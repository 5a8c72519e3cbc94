/** Turns a sorted list of paths into the rows of a tree. It looks only at what the open folders show. */
import type { BaseFile } from '$lib/domain/checkout';
import type { WorkspaceFile } from '$lib/domain/files';

/** A file of the base that the workspace does not have. Its path is the workspace's. */
export interface MissingFile {
  path: string;
  base: BaseFile;
}

export type Entry = WorkspaceFile | MissingFile;

export interface Row {
  /** A file's id, or else the path. A folder's path ends in a slash. */
  key: string;
  path: string;
  name: string;
  /** Counted from 1, as are `position` among the `siblings`. */
  level: number;
  position: number;
  siblings: number;
  /** A folder has none. */
  entry?: Entry;
  open?: boolean;
}

/** Each folder lists its folders first. `entries` must be sorted by path. */
export function rowsOf(entries: readonly Entry[], isOpen: (folder: string) => boolean): Row[] {
  const rows: Row[] = [];

  function addRows(prefix: string, level: number, from: number, to: number): void {
    const folders: { path: string; from: number; to: number }[] = [];
    const files: Entry[] = [];
    for (let at = from; at < to;) {
      const entry = entries[at] as Entry;
      const end = entry.path.indexOf('/', prefix.length) + 1;
      const path = entry.path.slice(0, end);
      const next = end > 0 ? endOfFolder(entries, path, at, to) : at + 1;
      // A folder that was left out whole is one entry, whose path ends in a slash. It shows only while it has no file.
      if (end > 0 && (path !== entry.path || next > at + 1)) folders.push({ path, from: at, to: next });
      else if (entry.path !== prefix) files.push(entry);
      at = next;
    }
    const siblings = folders.length + files.length;
    let position = 0;
    for (const { path, from, to } of folders) {
      const open = isOpen(path);
      rows.push({
        key: path,
        path,
        name: path.slice(prefix.length, -1),
        level,
        position: ++position,
        siblings,
        open,
      });
      if (open) addRows(path, level + 1, from, to);
    }
    for (const entry of files) {
      const { path } = entry;
      const key = 'id' in entry ? entry.id : `missing ${path}`;
      rows.push({ key, path, name: path.slice(prefix.length), level, position: ++position, siblings, entry });
    }
  }

  addRows('', 1, 0, entries.length);
  return rows;
}

/** Where the entries of a folder end, by bisection. */
function endOfFolder(entries: readonly Entry[], folder: string, from: number, to: number): number {
  while (from < to) {
    const middle = (from + to) >> 1;
    if (entries[middle]?.path.startsWith(folder)) from = middle + 1;
    else to = middle;
  }
  return from;
}

const PAGE_ROWS = 15;

/** The row that a key leads to from row `at`. A letter leads to the next name that starts with it. */
export function rowAfterKey(rows: Row[], at: number, key: string): number | undefined {
  const { level, open } = rows[at] as Row;
  const last = rows.length - 1;
  const step = { ArrowDown: 1, ArrowUp: -1, PageDown: PAGE_ROWS, PageUp: -PAGE_ROWS, Home: -last, End: last }[
    key
  ];
  if (step !== undefined) return Math.max(0, Math.min(last, at + step));
  if (key === 'ArrowRight') return open ? at + 1 : at;
  if (key === 'ArrowLeft')
    return level === 1 ? at : rows.findLastIndex((row, index) => index < at && row.level < level);
  if (!/^[\p{L}\p{N}._]$/u.test(key)) return undefined;
  for (let ahead = 1; ahead <= last; ahead++) {
    const index = (at + ahead) % rows.length;
    if (rows[index]?.name[0]?.toLowerCase() === key.toLowerCase()) return index;
  }
  return at;
}
