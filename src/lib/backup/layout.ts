/** The version that this release writes. docs/development/backups.md describes the format. */
export const BACKUP_FORMAT = 2;

export const MANIFEST = 'easel-backup.json';
export const INDEX = 'index.json';

const MAX_ENTRY_BYTES = 512 * 1024 ** 2;
const MAX_TOTAL_BYTES = 32 * 1024 ** 3;

/**
 * Throws if an entry or the whole backup is too large. Writing checks it too, so that every backup can be
 * restored.
 */
export function checkSize(entry: number, total: number): void {
  if (entry > MAX_ENTRY_BYTES || total > MAX_TOTAL_BYTES)
    throw new Error('A backup can hold at most 32 GB, and at most 512 MB in one conversation or file.');
}

/** Lets the caller cancel a backup or a restore, and follow its progress. */
export interface JobControls {
  signal?: AbortSignal;
  onProgress?(done: number, total: number): void;
}
