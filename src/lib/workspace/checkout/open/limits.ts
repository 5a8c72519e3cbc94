import { normalisePath, PROJECT_FOLDER } from '$lib/domain/paths';

const MEGABYTE = 1024 * 1024;

export const MAX_FILES = 10_000;
/** For what an opening reads, all of which is in memory until it is saved. */
const MAX_TOTAL_BYTES = 200 * MEGABYTE;
/** A repository's larger files are downloaded when they are needed. */
export const LARGE_BYTES = MEGABYTE;

export function checkCount(name: string, files: number): void {
  if (files > MAX_FILES)
    throw new Error(`${name} holds more than the limit of ${MAX_FILES.toLocaleString('en')} files.`);
}

export function checkTotalSize(name: string, files: { size: number }[]): void {
  const bytes = files.reduce((sum, { size }) => sum + size, 0);
  if (bytes > MAX_TOTAL_BYTES)
    throw new Error(
      `${name} has ${Math.ceil(bytes / MEGABYTE)} MB of files to read, and the limit is ${MAX_TOTAL_BYTES / MEGABYTE} MB.`,
    );
}

/** Whether a workspace keeps the path exactly, also under a project's folder. Otherwise a commit would name another file. */
export function isUsablePath(path: string): boolean {
  // The replacement character stands for bytes that are not UTF-8. Git itself refuses to check out a `.git`.
  if (/\uFFFD|(^|\/)\.git(\/|$)/i.test(path)) return false;
  try {
    return [path, PROJECT_FOLDER + path].every((each) => normalisePath(each) === each);
  } catch {
    return false;
  }
}
