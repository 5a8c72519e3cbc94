const MB = 1024 * 1024;

/** docs/apps.md states these. */
export const PAGE_LIMITS = {
  files: 1000,
  /** For one page, script or style sheet, which has to be parsed. */
  sourceBytes: 10 * MB,
  /** For all that a page embeds. A file counts each time that it is embedded. */
  totalBytes: 64 * MB,
};

export function requireParsable(path: string, size: number): void {
  if (size > PAGE_LIMITS.sourceBytes)
    throw new Error(
      `${path} is too large. A page, script or style sheet can have up to ${PAGE_LIMITS.sourceBytes / MB} MB.`,
    );
}

export function requireRoom(files: number, bytes: number): void {
  if (files > PAGE_LIMITS.files)
    throw new Error(`This page uses too many files. A page can use up to ${PAGE_LIMITS.files}.`);
  if (bytes > PAGE_LIMITS.totalBytes)
    throw new Error(`This page is too large. Its files can total up to ${PAGE_LIMITS.totalBytes / MB} MB.`);
}
