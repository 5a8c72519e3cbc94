import type { Bytes } from '$lib/base/bytes';
import type { FileKindId } from '$lib/domain/file-kinds';
import type { FilePlace, FileSelection } from '$lib/domain/file-places';
import type { WorkspaceFile } from '$lib/domain/files';
import type { Workspace } from '$lib/workspace/files/workspace';
import type { PageSource } from '$lib/workspace/preview/live-page';
import type { Loader } from '../kit/types';

export type { FilePlace, FileSelection };

/** A viewer shows a file as what it describes: a page, a table or a picture. They are listed by kind of file. */
export type Viewers = Partial<Record<FileKindId, Viewer>>;

/** Each component fills its parent, scrolls by itself, and builds its toolbar from the parts in `controls/`. */
export interface Viewer {
  /** For a file that the editor can take. */
  text?: Loader<TextViewerProps>;
  /** For any other file: one that is binary, too large to edit or not UTF-8. */
  bytes?: Loader<BytesViewerProps>;
  /** The text viewer calls `onedit`, so it gets every change of the text at once, and not after a pause. */
  edits?: true;
  /**
   * People write this kind by hand, so it opens in the editor unless it is opened for reading, as from a link.
   * With `unless-by-agent`, what the agent has written opens in the viewer.
   */
  sourceFirst?: true | 'unless-by-agent';
}

/** What every viewer gets. */
export interface ViewerProps {
  path: string;
  /** Where to go. It is a new object each time a link is followed, even to the same place. */
  place?: FilePlace;
  /**
   * Called when the user selects something, and with undefined when they clear the selection. Moving the
   * focus elsewhere does not clear it. The host reports selected text that is in the app's own DOM by itself,
   * unless the viewer's root has `data-reports-selection`.
   */
  onselect: (selection: FileSelection | undefined) => void;
  /** Called when the file cannot be shown. The host then shows the error's message and the file's extracted text. */
  onfail: (error: unknown) => void;
}

/** Replaces the characters between two offsets of a viewer's `text`. */
export interface TextEdit {
  from: number;
  to: number;
  insert: string;
}

export interface TextViewerProps extends ViewerProps {
  text: string;
  /** The file that the text is from, and the workspace whose other files it may use. */
  source: PageSource;
  /** Called when the user follows a link to the workspace file with this path. */
  onopen: (path: string, place?: FilePlace) => void;
  /** Changes the file as typing would. The host handles the keys for undo and redo. Absent if the file is read-only. */
  onedit?: (edit: TextEdit) => void;
}

/** A bytes viewer shows one revision. The host mounts it afresh for another. */
export interface BytesViewerProps extends ViewerProps {
  workspace: Workspace;
  file: WorkspaceFile;
  read: () => Promise<Bytes>;
  /** The same bytes, for a viewer that can show the start of a large file before it has the rest. */
  stream: () => Promise<ReadableStream<Bytes>>;
}
