import type { Bytes } from '$lib/base/bytes';
import type { FileKindId } from '$lib/domain/file-kinds';
import type { PageSource } from '$lib/workspace/preview/live-page';
import type { Loader } from '../kit/types';

/** A viewer shows a file as what it describes: a page, a table or a picture. They are listed by kind of file. */
export type Viewers = Partial<Record<FileKindId, Viewer>>;

export type Viewer = TextViewer | BytesViewer;

/** Shows a file's text, in the Files drawer and as the canvas's Preview, where the text changes as it is edited. */
export interface TextViewer {
  takes: 'text';
  load: Loader<TextViewerProps>;
}

export interface TextViewerProps {
  path: string;
  text: string;
  /** The file that the text is from, and the workspace whose other files it may use. */
  source: PageSource;
  /** Whether a page's scripts may start. It is true only when the user has just asked for the preview. */
  start: boolean;
  /** Called when a page starts afresh, so that its earlier errors can be cleared. */
  onrun: () => void;
  /** Called with each error that a page's scripts throw. */
  onerror: (message: string) => void;
  /** Called when the user follows a link to the workspace file with this path. */
  onopen: (path: string) => void;
}

/** Shows one revision of a file that is not text. */
export interface BytesViewer {
  takes: 'bytes';
  load: Loader<BytesViewerProps>;
}

export interface BytesViewerProps {
  path: string;
  bytes: Bytes;
}
