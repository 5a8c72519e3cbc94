import { CODECS, readData, type DataFormat, type DataSource } from './codecs';

export { isDataFormat, type DataFormat } from './codecs';

export interface Conversion {
  text: string;
  /** What did not carry over, such as comments. Show these to the user. */
  notes: string[];
}

/** Converts without changing a value. Rejects, naming the line, on bad syntax or data that the target cannot hold. */
export async function convert(
  text: string,
  from: DataFormat,
  to: DataFormat,
  range?: DataSource['range'],
): Promise<Conversion> {
  const notes = new Set<string>();
  const note = (message: string): void => void notes.add(message);
  const [root, target] = await Promise.all([readData({ text, format: from, range }, note), CODECS[to]()]);
  return { text: target.write(root, note), notes: [...notes] };
}
