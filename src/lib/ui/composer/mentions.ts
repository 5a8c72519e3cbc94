import type { WorkspaceFile } from '$lib/domain/files';
import { baseName } from '$lib/domain/paths';

const MAX_MENTIONS = 20;

export interface Mention {
  file: WorkspaceFile;
  /** The text up to the caret, with the file's path completed. */
  completed: string;
}

/** The files that fit an `@` just before the caret. Those whose name starts with the typed letters come first. */
export function mentionsAt(beforeCaret: string, files: WorkspaceFile[]): Mention[] {
  const typed = /(?:^|\s)@(\S*)$/.exec(beforeCaret.slice(-500))?.[1];
  if (typed === undefined) return [];
  const wanted = typed.toLowerCase();
  const start = beforeCaret.slice(0, beforeCaret.length - typed.length);
  const rank = ({ path }: WorkspaceFile): number => (baseName(path).toLowerCase().startsWith(wanted) ? 0 : 1);
  return files
    .filter(({ path }) => path.toLowerCase().includes(wanted))
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, MAX_MENTIONS)
    .map((file) => ({ file, completed: `${start}${file.path} ` }));
}
