import { unzlibSync } from 'fflate';
import { Queue } from '$lib/base/async';
import type { Bytes } from '$lib/base/bytes';
import { messageOf } from '$lib/base/errors';
import type { ContentSource, Pack, PackExtent, Place, Row, StoredFile } from './contents';
import { LIMITS, megabytes } from './limits';

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

/** A read from a blob is slow to start, so a pack is read in blocks of at least this size. */
const BLOCK_BYTES = 256 * 1024;
const NO_BLOCK = { start: 0, bytes: new Uint8Array() };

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
  #block = NO_BLOCK;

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

  get hasWholePack(): boolean {
    return !this.source || this.state.pack?.whole === true;
  }

  /** Lets `readNow` read the pack's files. A whole pack has nearly all that are on this device. */
  loadPack(extent: PackExtent): Promise<void> {
    const { source, state } = this;
    return this.#requests.run(async () => {
      if (source && !(extent === 'whole' ? this.hasWholePack : state.pack))
        state.pack = await readPack(source, extent);
      this.#block = NO_BLOCK;
    });
  }

  /** A file as it is stored, for a reader in another worker. */
  async row(file: StoredFile): Promise<Row> {
    await this.fetch(file);
    const row = this.#findRow(file);
    if (typeof row === 'string') throw new Error(row);
    return row;
  }

  /** Lets `readNow` read this file, or say why it cannot. */
  fetch(file: StoredFile): Promise<void> {
    if (!this.mustFetch(file)) return Promise.resolve();
    // One at a time, since an answer often brings the files that are asked for next.
    return this.#requests.run(async () => {
      if (!this.mustFetch(file)) return;
      const { rows, failures } = this.state;
      try {
        for (const [path, row] of (await this.source?.readRows(file)) ?? [])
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
    const { rows, counted } = this.state;
    if (size === 0) return new Uint8Array();
    const row = this.#findRow(file);
    if (typeof row === 'string') throw this.#failure(path, row);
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

  /** Gives the reason instead, if it cannot be read. */
  #findRow(file: StoredFile): Row | string {
    const { pack, rows, failures } = this.state;
    if (!this.#fits(file)) return OVER_LIMIT;
    const place = pack?.places.get(file.path);
    const row = rows.get(file.path) ?? (pack && place && this.#cut(pack, place));
    return row ?? failures.get(file.path) ?? NOT_FETCHED;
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

async function readPack(source: ContentSource, extent: PackExtent): Promise<Pack> {
  const pack = await source.readPack('blob', extent);
  try {
    readPart(pack.data, 0, 1);
    return pack;
  } catch {
    // WebKit cannot read a blob in an opaque origin, so it gets a copy of the bytes.
    return source.readPack('bytes', extent);
  }
}
