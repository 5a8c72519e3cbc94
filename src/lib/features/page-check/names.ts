import { fileKindOf } from '$lib/domain/file-kinds';

export const TOOL_NAME = 'check_page';

export function isPage(file: { path: string; language?: string }): boolean {
  return ['html', 'jsx', 'tsx'].includes(fileKindOf(file)?.id ?? '');
}
