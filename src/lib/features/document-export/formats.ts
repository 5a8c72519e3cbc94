import { languageOf } from '$lib/domain/file-kinds';
import type { WorkspaceFile } from '$lib/domain/files';
import { requireEngine } from '$lib/engines/store';
import type { Writer } from './document';

export interface ExportFormat {
  /** Without its dot. It is also the format's name in `export_file`. */
  extension: 'docx' | 'pdf' | 'html';
  label: string;
  load(): Promise<Writer>;
}

/** In the order of the menu. */
export const FORMATS: ExportFormat[] = [
  {
    extension: 'docx',
    label: 'Word',
    load: () => requireEngine('word-export').then(async () => (await import('./word/write')).writeWord),
  },
  { extension: 'pdf', label: 'PDF', load: async () => (await import('./pdf/write')).writePdf },
  { extension: 'html', label: 'Web page', load: async () => (await import('./web-page')).writeWebPage },
];

export function isExportable(file: WorkspaceFile): boolean {
  return languageOf(file).id === 'markdown';
}
