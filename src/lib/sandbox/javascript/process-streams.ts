import type { Bytes } from '$lib/base/bytes';
import { encodeText } from '$lib/base/text';
import { megabytes } from '../limits';
import type { Terminal } from '../runtime';
import type { Write } from './protocol';

/** The most output that is remembered in case the process is started again. */
const REMEMBERED_CHARACTERS = 2 ** 20;
/** The same for input. */
const REMEMBERED_BYTES = 128 * 2 ** 20;

/**
 * Connects a process to the terminal. JavaScript cannot be paused, so a script that calls `readFileSync(0)` is started
 * again once all of its input has come. What it prints for the second time is then left out.
 */
export class ProcessStreams {
  readonly #decoders = { stdout: new TextDecoder(), stderr: new TextDecoder() };
  #printed = { stdout: '', stderr: '' };
  #toRepeat = { stdout: '', stderr: '' };
  readonly #read: Bytes[] = [];
  #bytesRead = 0;

  constructor(
    private readonly terminal: Terminal,
    private mayRestart: boolean,
  ) {}

  async read(): Promise<Bytes> {
    const bytes = await (this.terminal.readBytes?.() ??
      this.terminal.readLine().then((line) => encodeText(line === null ? '' : `${line}\n`)));
    this.#bytesRead += bytes.length;
    if (this.mayRestart && this.#bytesRead <= REMEMBERED_BYTES) this.#read.push(bytes);
    return bytes;
  }

  /** Gives 0, or the status to exit with if the output is closed or full. */
  async write(writes: Write[]): Promise<number> {
    const { terminal } = this;
    try {
      for (const { stream, data } of writes) {
        const fresh = typeof data === 'string' ? this.#withoutRepeat(stream, data) : data;
        if (stream === 'stdout' && terminal.writeBytes)
          terminal.writeBytes(typeof fresh === 'string' ? encodeText(fresh) : fresh);
        else if (typeof fresh !== 'string')
          terminal.write(stream, this.#decoders[stream].decode(fresh, { stream: true }));
        else if (fresh) terminal.write(stream, fresh);
      }
    } catch {
      return (await terminal.afterWrite?.()) || 1;
    }
    return terminal.afterWrite?.() ?? 0;
  }

  /** Waits for the end of the input, and gives all of it. */
  async restartWithInput(): Promise<Bytes> {
    while (this.#read.at(-1)?.length !== 0) {
      if (this.#bytesRead > REMEMBERED_BYTES)
        throw new Error(
          `readFileSync accepts up to ${megabytes(REMEMBERED_BYTES)} of input. Use node:readline.`,
        );
      await this.read();
    }
    this.mayRestart = false;
    this.#toRepeat = this.#printed;
    return new Uint8Array(await new Blob(this.#read.splice(0)).arrayBuffer());
  }

  #withoutRepeat(stream: Write['stream'], text: string): string {
    if (this.mayRestart && this.#printed[stream].length < REMEMBERED_CHARACTERS)
      this.#printed[stream] += text;
    const expected = this.#toRepeat[stream];
    const repeats = expected.startsWith(text) || text.startsWith(expected);
    this.#toRepeat[stream] = repeats ? expected.slice(text.length) : '';
    return repeats ? text.slice(expected.length) : text;
  }
}
