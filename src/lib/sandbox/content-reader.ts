import { unzlibSync } from 'fflate';
import { Queue } from '$lib/base/async';
import type { Bytes } from '$lib/base/bytes';
import { messageOf } from '$lib/base/errors';
import type { ContentSource, Pack, Place, Row, StoredFile } from './contents';
import { LIMITS, megabytes } from './limits';

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

/** A read from a blob is slow to start, so a pack is read in blocks of at least this size. */
const BLOCK_BYTES = 256 * 1024;

const OVER_LIMIT = `A run may read ${megabytes(LIMITS.bytesIn)} of the workspace's files. Read the rest in another run.`;
const NOT_FETCHED =
  'This code cannot wait for it to be loaded. Read it in Bash first, as with `cat file > /dev/null`.';

/** What a reader has at hand, for a reader in another worker to start from. */
export interface ReaderState {
  pack?: Pack;
  rows: Map<string, Row>;
  /** Why a file could not be fetched. */
  failures: Map<string, string>;
  /** The files that count toward the limit. */
  counted: Set<string>;
  /** How many more bytes may be read. */
  room: number;
}

/** Reads the stored files of one run, and holds it to the limit on reading. Never change the bytes that it gives. */
export class ContentReader {
  /** Hears of each read that fails, since a command or a script may swallow the error. */
  onFailure: (error: Error) => void = () => {};

  readonly #requests = new Queue();
  #packing: Promise<Pack> | undefined;
  #block = { start: 0, bytes: new Uint8Array() };

  constructor(
    private readonly source?: ContentSource,
    private readonly state: ReaderState = {
      rows: new Map(),
      failures: new Map(),
      counted: new Set(),
      room: LIMITS.bytesIn,
    },
  ) {}

  async read(file: StoredFile): Promise<Bytes> {
    await this.fetch(file);
    return this.readNow(file);
  }

  /** Lets `readNow` read most files. */
  async loadPack(): Promise<void> {
    this.state.pack = await (this.#packing ??= this.source && readPack(this.source));
  }

  /** Lets `readNow` read this file, or say why it cannot. */
  fetch(file: StoredFile): Promise<void> {
    if (!this.mustFetch(file)) return Promise.resolve();
    // One at a time, since an answer often brings the files that are asked for next.
    return this.#requests.run(async () => {
      if (!this.mustFetch(file)) return;
      const { rows, failures } = this.state;
      try {
        for (const [path, row] of (await this.source?.readRows(file.path)) ?? [])
          if (!rows.has(path)) rows.set(path, row);
      } catch (error) {
        failures.set(file.path, messageOf(error));
      }
    });
  }

  isPacked({ path, size }: StoredFile): boolean {
    return size === 0 || this.state.pack?.places.has(path) === true;
  }

  mustFetch(file: StoredFile): boolean {
    const { rows, failures } = this.state;
    return !this.isPacked(file) && !rows.has(file.path) && !failures.has(file.path) && this.#fits(file);
  }

  readNow(file: StoredFile): Bytes {
    const { path, size } = file;
    const { pack, rows, failures, counted } = this.state;
    if (size === 0) return new Uint8Array();
    if (!this.#fits(file)) throw this.#failure(path, OVER_LIMIT);
    const place = pack?.places.get(path);
    const row = rows.get(path) ?? (pack && place && this.#cut(pack, place));
    if (!row) throw this.#failure(path, failures.get(path) ?? NOT_FETCHED);
    const data = row.deflated ? (unzlibSync(row.data, { out: new Uint8Array(size) }) as Bytes) : row.data;
    rows.set(path, { data, deflated: false });
    if (!counted.has(path)) this.state.room -= size;
    counted.add(path);
    return data;
  }

  /** Its state, without the rows that the pack has too. */
  share(): ReaderState {
    const { pack, rows } = this.state;
    return { ...this.state, rows: new Map([...rows].filter(([path]) => !pack?.places.has(path))) };
  }

  #fits({ path, size }: StoredFile): boolean {
    return this.state.counted.has(path) || size <= this.state.room;
  }

  #cut({ data }: Pack, [start, end, deflated]: Place): Row {
    if (data instanceof Uint8Array || end - start > BLOCK_BYTES)
      return { data: readPart(data, start, end), deflated };
    if (start < this.#block.start || end > this.#block.start + this.#block.bytes.length) {
      const from = start - (start % BLOCK_BYTES);
      this.#block = { start: from, bytes: readPart(data, from, Math.max(end, from + BLOCK_BYTES)) };
    }
    const offset = this.#block.start;
    return { data: this.#block.bytes.slice(start - offset, end - offset), deflated };
  }

  #failure(path: string, reason: string): Error {
    const error = new Error(`${path} could not be read. ${reason}`);
    this.onFailure(error);
    return error;
  }
}

function readPart(data: Pack['data'], start: number, end: number): Bytes {
  if (data instanceof Uint8Array) return data.slice(start, end);
  return new Uint8Array(new FileReaderSync().readAsArrayBuffer(data.slice(start, end)));
}

async function readPack(source: ContentSource): Promise<Pack> {
  const pack = await source.readPack('blob');
  try {
    readPart(pack.data, 0, 1);
    return pack;
  } catch {
    // WebKit cannot read a blob in an opaque origin, so it gets a copy of the bytes.
    return source.readPack('bytes');
  }
}
