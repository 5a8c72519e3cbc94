/** In characters. A record is parsed whole, so this bounds memory. */
const MAX_RECORD_LENGTH = 128_000_000;

export const NOT_AN_EXPORT =
  'It is not an export from ChatGPT, Claude, Open WebUI or llama.cpp, nor a backup.';

const NOT_JSON = 'It starts as neither JSON nor a zip, so it is not an export or a backup.';
const OTHER_KINDS: [RegExp, string][] = [
  [/^\s*</, 'It is a web page. Choose the export’s zip or its conversations.json.'],
  [/^%PDF/, 'It is a PDF. Choose the export’s zip or its JSON file.'],
];

/**
 * Finds the objects at the top of JSON text: one alone, the items of an array, or one per line. It only counts
 * braces and leaves the parsing to `JSON.parse`, so that a damaged record spoils none of the others.
 */
class RecordSplitter {
  #record = '';
  #depth = 0;
  #openLists = 0;
  #inString = false;
  #escaped = false;

  get isIncomplete(): boolean {
    return this.#depth > 0 || this.#openLists > 0;
  }

  *push(chunk: string): Generator<string> {
    const marks = /["\\{}[\]]/g;
    let start = 0;
    marks.lastIndex = this.#escaped ? 1 : 0;
    this.#escaped = false;
    while (marks.test(chunk)) {
      const end = marks.lastIndex;
      const mark = chunk[end - 1];
      if (mark === '"') this.#inString = !this.#inString;
      else if (mark === '\\') this.#escaped = ++marks.lastIndex > chunk.length;
      else if (this.#inString) continue;
      else if (mark === '{' && this.#depth++ === 0) start = end - 1;
      else if (mark === '}' && this.#depth > 0 && --this.#depth === 0) {
        yield this.#record + chunk.slice(start, end);
        this.#record = '';
      } else if (this.#depth === 0 && mark !== '}') this.#openLists += mark === '[' ? 1 : -1;
    }
    if (this.#depth > 0) this.#record += chunk.slice(start);
    if (this.#record.length > MAX_RECORD_LENGTH)
      throw new Error(`It has a conversation larger than the limit of ${MAX_RECORD_LENGTH / 1e6} MB.`);
  }
}

/** The text of each record in a file. Throws, in words for the user, where the file cannot be read further. */
export async function* recordsIn(
  stream: ReadableStream<Uint8Array>,
  onRead: (bytes: number) => void,
): AsyncGenerator<string> {
  const reader = stream.getReader();
  const decoder = new TextDecoder('utf-8', { fatal: true });
  const splitter = new RecordSplitter();
  let begun = false;
  try {
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      onRead(read.value.length);
      const chunk = decode(decoder, read.value);
      if (!begun && !/^\s*([[{]|$)/.test(chunk))
        throw new Error(OTHER_KINDS.find(([start]) => start.test(chunk))?.[1] ?? NOT_JSON);
      begun ||= /\S/.test(chunk);
      if (chunk) yield* splitter.push(chunk);
    }
  } finally {
    await reader.cancel().catch(() => undefined);
  }
  if (!begun) throw new Error('It is empty.');
  if (splitter.isIncomplete)
    throw new Error('It is cut short or damaged, so its end is missing. Download it again.');
}

function decode(decoder: TextDecoder, bytes: Uint8Array): string {
  try {
    return decoder.decode(bytes, { stream: true });
  } catch (cause) {
    throw new Error(
      'It is not UTF-8 text, as an export is. Choose the file as it was downloaded, or save it as UTF-8.',
      { cause },
    );
  }
}
