import type { Codec, DataNode, Note } from './tree';

export const CODECS = {
  json: () => import('./json'),
  yaml: () => import('./yaml'),
  toml: () => import('./toml'),
  csv: () => import('./csv'),
} satisfies Record<string, () => Promise<Codec>>;

/** The ids are those of the language table. */
export type DataFormat = keyof typeof CODECS;

export function isDataFormat(language: string): language is DataFormat {
  return Object.hasOwn(CODECS, language);
}

export async function readData(text: string, format: DataFormat, note: Note = () => {}): Promise<DataNode> {
  const codec = await CODECS[format]();
  const clean = text.replace(/^\uFEFF/, '').replace(/\r(?!\n)/g, '\n');
  // Data copied from a chat often brings its code fence along. The lines keep their numbers.
  return codec.read(clean.replace(/^```\w*(\r?\n[^]*\n)```\s*$/, '$1'), note);
}
