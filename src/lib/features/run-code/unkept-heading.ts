import { LIMITS } from '$lib/sandbox/limits';
import type { UnsavedChangeSet } from '$lib/workspace/scripts/unsaved-changes';

/** What the Files drawer lists held changes under. A run that wrote too many files may have ended well. */
export function headingOf({ files }: Pick<UnsavedChangeSet, 'files'>): string {
  const written = files.filter(({ size }) => size !== null).length;
  return written > LIMITS.filesSavedUnasked ? 'From runs that wrote many files' : 'From stopped runs';
}
