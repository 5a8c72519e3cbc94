import type { LucideIcon } from '@lucide/svelte';
import File from '@lucide/svelte/icons/file';
import FileArchive from '@lucide/svelte/icons/file-archive';
import FileCode from '@lucide/svelte/icons/file-code';
import FileText from '@lucide/svelte/icons/file-text';
import Image from '@lucide/svelte/icons/image';
import Presentation from '@lucide/svelte/icons/presentation';
import Table from '@lucide/svelte/icons/table';
import { fileKindOf, languageOf, mediaTypeOf } from '$lib/domain/file-kinds';

export function fileIcon(file: { path: string; language?: string }): LucideIcon {
  if (mediaTypeOf(file.path).startsWith('image/')) return Image;
  const kind = fileKindOf(file);
  if (kind?.table || kind?.id === 'xlsx') return Table;
  if (kind?.id === 'pptx') return Presentation;
  if (kind?.id === 'zip' || kind?.id === 'archive') return FileArchive;
  if (kind?.category === 'other') return File;
  return languageOf(file).category === 'prose' ? FileText : FileCode;
}
