import type { FileKindId } from '$lib/domain/file-kinds';
import type { Viewer, Viewers } from './viewer-types';

const picture: Viewer = { takes: 'bytes', load: () => import('./PictureViewer.svelte') };

/** The core's viewers. A file of a kind that has none is shown as its text. */
export const VIEWERS = {
  markdown: { takes: 'text', load: () => import('./MarkdownViewer.svelte') },
  html: { takes: 'text', load: () => import('./PageViewer.svelte') },
  svg: { takes: 'text', load: () => import('./SvgViewer.svelte') },
  csv: { takes: 'text', load: () => import('./TableViewer.svelte') },
  mermaid: { takes: 'text', load: () => import('./DiagramViewer.svelte') },
  png: picture,
  jpeg: picture,
  jfif: picture,
  gif: picture,
  webp: picture,
  avif: picture,
  bmp: picture,
  heic: picture,
} satisfies Viewers & Record<FileKindId<{ category: 'picture' }>, Viewer>;
