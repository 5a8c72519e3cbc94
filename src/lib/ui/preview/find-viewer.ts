import { fileKindOf, type FileKind } from '$lib/domain/file-kinds';
import type { Viewer, Viewers } from './viewer-types';

/** The tables of all features, of which only the viewers matter here. */
type Tables = { viewers?: Viewers }[];

export type TextViewer = Viewer & Required<Pick<Viewer, 'text'>>;

/** If several features have a viewer for one kind, the last in the list wins. */
function viewerFor(tables: Tables, kind: FileKind | undefined): Viewer | undefined {
  return kind && tables.map(({ viewers }) => viewers?.[kind.id]).findLast(Boolean);
}

/** The viewer for a file's text. A language that was chosen for the file wins over its extension. */
export function textViewerOf(
  tables: Tables,
  file: { path: string; language?: string },
): TextViewer | undefined {
  const viewer = viewerFor(tables, fileKindOf(file));
  return viewer?.text && (viewer as TextViewer);
}

/** The viewer for a file's bytes. Only the extension counts, since a language describes text. */
export function bytesViewerOf(tables: Tables, path: string): Viewer['bytes'] {
  return viewerFor(tables, fileKindOf({ path }))?.bytes;
}
