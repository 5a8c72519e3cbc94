import { excerpt } from '$lib/base/text';
import { findLanguage } from '$lib/domain/file-kinds';
import { baseName } from '$lib/domain/paths';

const MAX_NAME_LENGTH = 120;

/** Makes an export's file name safe to use at the top of a workspace. */
export function safeName(name: string): string {
  const plain = baseName(name.normalize().replaceAll('\\', '/')).replace(/[\p{Cc}:]/gu, ' ');
  return plain.slice(-MAX_NAME_LENGTH).toWellFormed().trim().replace(/^\.+$/, '') || 'file';
}

/** A canvas's file name, from its title and whatever the export calls its language. */
export function canvasName(title: string, language: string): string {
  const stem = excerpt(title.replace(/[\\/]/g, '-'), MAX_NAME_LENGTH / 2) || 'canvas';
  if (findLanguage(/\.(\w+)$/.exec(stem)?.[1] ?? '')) return stem;
  return `${stem}.${findLanguage(language)?.extensions[0] ?? 'txt'}`;
}
