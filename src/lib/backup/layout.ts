/** Where things are in a backup. docs/data.md describes the format. */
export const BACKUP_FORMAT = 2;

export const MANIFEST = 'easel-backup.json';
export const INDEX = 'index.json';

const MAX_ENTRY_BYTES = 512 * 1024 ** 2;
const MAX_TOTAL_BYTES = 32 * 1024 ** 3;

/** Writing checks this too, so that no backup is made that could not be restored. */
export function checkSize(entry: number, total: number): void {
  if (entry > MAX_ENTRY_BYTES || total > MAX_TOTAL_BYTES)
    throw new Error('A backup can hold at most 32 GB, and at most 512 MB in one conversation or file.');
}

export interface JobControls {
  signal?: AbortSignal;
  onProgress?(done: number, total: number): void;
}
