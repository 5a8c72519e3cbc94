import type { FileKindId } from '$lib/domain/file-kinds';
import type { Codec, DataNode, Lines, Note } from './tree';

export type DataFormat = FileKindId<{ category: 'data' }>;

export const CODECS = {
  json: () => import('./json'),
  yaml: () => import('./yaml'),
  toml: () => import('./toml'),
  csv: () => import('./csv'),
} satisfies Record<DataFormat, () => Promise<Codec>>;

export function isDataFormat(language: string): language is DataFormat {
  return Object.hasOwn(CODECS, language);
}

export interface DataSource {
  text: string;
  format: DataFormat;
  /** The selected characters, if only those are wanted. */
  range?: { from: number; to: number };
}

/** Line numbers are always those of the whole text. */
export async function readData(source: DataSource, note: Note = () => {}): Promise<DataNode> {
  const { text, lines } = selected(source);
  return (await CODECS[source.format]()).read(text, note, lines);
}

/** What a codec is given. A table needs its header, so it gets the whole text and the lines of the selection. */
export function selected({ text, format, range }: DataSource): { text: string; lines?: Lines } {
  if (!range) return { text: cleaned(text) };
  const lineAt = (offset: number): number => text.slice(0, offset).split(/\r\n?|\n/).length;
  const part = text.slice(range.from, range.to);
  if (format !== 'csv') return { text: '\n'.repeat(lineAt(range.from) - 1) + cleaned(part) };
  // A selection that only reaches the edge of a row does not take that row.
  const lines: Lines = [
    lineAt(range.to - part.replace(/^[\r\n]+/, '').length),
    lineAt(range.from + part.trimEnd().length),
  ];
  return { text: cleaned(text), lines };
}

function cleaned(text: string): string {
  const clean = text.replace(/^\uFEFF/, '').replace(/\r(?!\n)/g, '\n');
  // Data copied from a chat often brings its code fence along. The lines keep their numbers.
  return clean.replace(/^```\w*(\r?\n[^]*\n)```\s*$/, '$1');
}
