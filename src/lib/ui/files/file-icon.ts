import type { LucideIcon } from '@lucide/svelte';
import FileCode from '@lucide/svelte/icons/file-code';
import FileText from '@lucide/svelte/icons/file-text';
import Image from '@lucide/svelte/icons/image';
import Table from '@lucide/svelte/icons/table';
import { languageOf } from '$lib/domain/languages';
import { mediaTypeOf } from '$lib/domain/media-types';

export function fileIcon(file: { path: string; language?: string }): LucideIcon {
  if (mediaTypeOf(file.path).startsWith('image/')) return Image;
  const { id, kind } = languageOf(file);
  if (id === 'csv') return Table;
  return kind === 'prose' ? FileText : FileCode;
}
