import { fileKindOf, type FileKind } from '$lib/domain/file-kinds';
import type { BytesViewer, TextViewer, UiTables, Viewer } from '../feature';

/** If several features have a viewer for one kind, the last in the list wins. */
function viewerFor(tables: UiTables[], kind: FileKind | undefined): Viewer | undefined {
  return kind && tables.map(({ viewers }) => viewers?.[kind.id]).findLast(Boolean);
}

/** The viewer for a file's text. A language that was chosen for the file wins over its extension. */
export function textViewerOf(
  tables: UiTables[],
  file: { path: string; language?: string },
): TextViewer | undefined {
  const viewer = viewerFor(tables, fileKindOf(file));
  return viewer?.takes === 'text' ? viewer : undefined;
}

/** The viewer for a file's bytes. Only the extension counts, since a language describes text. */
export function bytesViewerOf(tables: UiTables[], path: string): BytesViewer | undefined {
  const viewer = viewerFor(tables, fileKindOf({ path }));
  return viewer?.takes === 'bytes' ? viewer : undefined;
}
