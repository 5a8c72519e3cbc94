import type { LucideIcon } from '@lucide/svelte';
import FileCode from '@lucide/svelte/icons/file-code';
import FileText from '@lucide/svelte/icons/file-text';
import Image from '@lucide/svelte/icons/image';
import Table from '@lucide/svelte/icons/table';
import { fileKindOf, languageOf, mediaTypeOf } from '$lib/domain/file-kinds';

export function fileIcon(file: { path: string; language?: string }): LucideIcon {
  if (mediaTypeOf(file.path).startsWith('image/')) return Image;
  if (fileKindOf(file)?.table) return Table;
  return languageOf(file).category === 'prose' ? FileText : FileCode;
}
