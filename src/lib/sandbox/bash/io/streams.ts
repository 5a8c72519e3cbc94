/** The inputs and outputs that a file descriptor can refer to. They all carry bytes, as text/bytes.ts describes. */
import type { IFileSystem } from 'just-bash/browser';
import { megabytes } from '../../limits';
import type { Terminal } from '../../runtime';
import { fromArray, toArray, toBytes } from '../text/bytes';
import { findFile, identify } from './file-system';

/** The most that is kept of one pipe or `$(…)`. */
export const STREAM_BYTES = 128 * 2 ** 20;

export const tooLarge = (): Error =>
  new Error(`more than ${megabytes(STREAM_BYTES)} of output would have to be kept`);

/** Commands that share an input share its position, since each takes what it reads out of the buffer. */
export class Input {
  constructor(
    readonly kind: 'console' | 'file' | 'pipe',
    public buffer = '',
    /** Gives further bytes, or '' at the end. */
    private readonly next: () => Promise<string> = async () => '',
    /** Whether the buffer holds all that is left, so that nothing has to be waited for. */
    readonly isComplete: () => boolean = () => true,
  ) {}

  /** What `more` last added. Searching the buffer instead would copy all of it each time. */
  latest = '';
  private filling: Promise<boolean> | undefined;

  /** Adds to the buffer. False at the end of input. */
  more(): Promise<boolean> {
    return (this.filling ??= this.next().then((bytes) => {
      this.filling = undefined;
      this.latest = bytes;
      this.buffer += bytes;
      return bytes !== '';
    }));
  }

  take(length = Infinity): string {
    const bytes = this.buffer.slice(0, length);
    this.buffer = this.buffer.slice(bytes.length);
    return bytes;
  }
}

export interface Output {
  isConsole?: boolean;
  write(bytes: string): void;
  /** Resolves once what was written has arrived, and there is room for more. */
  drain?(): Promise<void>;
  /** Gives the reader of a pipe its turn now. */
  wake?(): void;
}

export interface Descriptor {
  input?: Input;
  output?: Output;
}

/** Never changed in place, so a subshell can keep its parent's. */
export type Descriptors = ReadonlyMap<number, Descriptor>;

export function nullDevice(): Descriptor {
  return { input: new Input('file'), output: { write() {} } };
}

export function consoleDescriptors(terminal: Terminal): Descriptors {
  const typed = async (): Promise<string> => {
    const line = await terminal.readLine();
    return line === null ? '' : toBytes(`${line}\n`);
  };
  const shown = (stream: 'stdout' | 'stderr'): Output => {
    const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
    return {
      isConsole: true,
      write: (bytes) => terminal.write(stream, decoder.decode(toArray(bytes), { stream: true })),
    };
  };
  return new Map([
    [0, { input: new Input('console', '', typed, () => false) }],
    [1, { output: shown('stdout') }],
    [2, { output: shown('stderr') }],
  ]);
}

/** Keeps what is written, as for `$(…)`. */
export class Collector implements Output {
  bytes = '';

  write(bytes: string): void {
    if (this.bytes.length + bytes.length > STREAM_BYTES) throw tooLarge();
    this.bytes += bytes;
  }
}

/** A file from its start, with whatever is appended while it is read. */
export async function fileInput(fs: IFileSystem, path: string): Promise<Input> {
  const content = await fs.readFileBuffer(path);
  let seen = content.length;
  return new Input('file', fromArray(content), async () => {
    const added = (await fs.readFileBuffer(path).catch(() => content)).subarray(seen);
    seen += added.length;
    return fromArray(added);
  });
}

/** Appends to a file. It follows one that is moved, and does not bring back one that is deleted. */
export async function fileOutput(fs: IFileSystem, start: string): Promise<Output> {
  // A stored file that cannot be read fails here, before the command runs.
  await fs.readFileBuffer(start);
  let path: string | undefined = start;
  let identity = identify(fs, path);
  let pending = '';
  return {
    write: (bytes) => void (pending += bytes),
    async drain() {
      const bytes = pending;
      pending = '';
      if (!bytes || !path) return;
      if (!(await fs.exists(path))) path = findFile(fs, identity);
      if (!path) return;
      await fs.appendFile(path, toArray(bytes));
      identity = identify(fs, path);
    },
  };
}

/** Lets timers run, and with them the other jobs and stages. */
export function nextTurn(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}
