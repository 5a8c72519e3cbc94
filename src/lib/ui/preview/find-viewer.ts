import { fileKindOf, type FileKind } from '$lib/domain/file-kinds';
import { isEditable, MAX_EDITABLE_BYTES, type Revision } from '$lib/domain/files';
import type { Loader } from '../kit/types';
import type { BytesViewerProps, Viewer, Viewers } from './viewer-types';

/** The tables of all features, of which only the viewers matter here. */
type Tables = { viewers?: Viewers }[];

interface ViewedFile {
  path: string;
  language?: string;
  revision: Pick<Revision, 'binary' | 'size'>;
}

export type TextViewer = Viewer & Required<Pick<Viewer, 'text'>>;

export type ChosenViewer =
  { takes: 'text'; viewer: TextViewer } | { takes: 'bytes'; load: Loader<BytesViewerProps> };

/** If several features have a viewer for one kind, the last in the list wins. */
function viewerFor(tables: Tables, kind: FileKind | undefined): Viewer | undefined {
  return kind && tables.map(({ viewers }) => viewers?.[kind.id]).findLast(Boolean);
}

/** Whether the editor takes the file. A PDF or a picture stays out of it even if its bytes happen to be text. */
export function opensInEditor(tables: Tables, file: ViewedFile): boolean {
  const kind = fileKindOf(file);
  return isEditable(file.revision) && !(kind?.binary && (kind.extracted ?? viewerFor(tables, kind)));
}

/**
 * The viewer for a file. A language that was chosen for the file picks the viewer for its text, and only the extension
 * picks the one for its bytes. Text in another encoding goes to a text viewer if there is none for its bytes.
 */
export function viewerOf(tables: Tables, file: ViewedFile): ChosenViewer | undefined {
  const load = !opensInEditor(tables, file) && viewerFor(tables, fileKindOf({ path: file.path }))?.bytes;
  if (load) return { takes: 'bytes', load };
  const viewer = viewerFor(tables, fileKindOf(file));
  const fits = file.revision.size <= MAX_EDITABLE_BYTES;
  return viewer?.text && fits ? { takes: 'text', viewer: viewer as TextViewer } : undefined;
}
