import type { Exporter } from './exporter';

/** Every transcript format by its file extension, in the order that the export dialog shows them. */
export const EXPORTERS = {
  md: {
    label: 'Markdown',
    description: 'Plain text, for notes, repositories and other tools.',
    mediaType: 'text/markdown',
    createWriter: async (...args) => (await import('./markdown')).markdownWriter(...args),
  },
  html: {
    label: 'HTML',
    description: 'One page with code, math and images, to share or print.',
    mediaType: 'text/html',
    createWriter: async (...args) => (await import('./html')).htmlWriter(...args),
  },
} satisfies Record<string, Exporter>;

export type ExportFormat = keyof typeof EXPORTERS;

export const EXPORT_FORMATS = Object.keys(EXPORTERS) as ExportFormat[];

export const DEFAULT_EXPORT_FORMAT: ExportFormat = 'md';
