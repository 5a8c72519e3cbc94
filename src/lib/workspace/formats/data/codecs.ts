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
  return codec.read(text.replace(/^\uFEFF/, '').replace(/\r(?!\n)/g, '\n'), note);
}
