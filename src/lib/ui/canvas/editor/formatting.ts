import type { Extension } from '@codemirror/state';
import type { FilePlace } from '$lib/domain/file-places';
import type { Workspace } from '$lib/workspace/files/workspace';

/** The Markdown file that an editor shows. Its links and pictures are relative to its path. */
export interface FormattedFile {
  workspace: Workspace;
  path: string;
  /** Opens the file that a link names. */
  follow(path: string, place?: FilePlace): void;
}

/** Makes the extension that shows Markdown as it will look, in place of the editor's look for source text. */
export type Formatting = (file: FormattedFile) => Extension;
