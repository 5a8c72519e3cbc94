import type { FilePlace } from '$lib/domain/file-places';

/**
 * The operations that the surrounding view offers to rendered Markdown. A control appears only if its member is
 * given.
 */
export interface MarkdownHost {
  openInCanvas?(code: string, language: string): void;
  /** Reads the file behind a relative image address. */
  readFile?(path: string): Promise<Blob | undefined>;
  openFile?(path: string, place?: FilePlace): void;
}
