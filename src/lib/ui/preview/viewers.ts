import type { FileKindId } from '$lib/domain/file-kinds';
import type { Viewer, Viewers } from './viewer-types';

const picture: Viewer = { bytes: () => import('./PictureViewer.svelte') };

/** The core's viewers. A file of a kind that has none is shown as its text. */
export const VIEWERS = {
  markdown: { text: () => import('./MarkdownViewer.svelte'), sourceFirst: true },
  svg: { ...picture, text: () => import('./SvgViewer.svelte') },
  mermaid: { text: () => import('./DiagramViewer.svelte') },
  png: picture,
  jpeg: picture,
  icon: picture,
  gif: picture,
  webp: picture,
  avif: picture,
  bmp: picture,
  heic: picture,
} satisfies Viewers & Record<FileKindId<{ category: 'picture' }>, Viewer>;
