import type { Bytes } from '$lib/base/bytes';
import { encodeText } from '$lib/base/text';
import { megabytes } from '../limits';
import type { Terminal } from '../runtime';
import type { Need, Write } from './protocol';

const MAX_INPUT_BYTES = 128 * 2 ** 20;

const CANNOT_WAIT_FOR_INPUT =
  'node: Standard input cannot be read at once at this point in Easel. Read it first, or use node:readline.\n';

const cannotWaitFor = (what: string): string =>
  `node: ${what} has yet to be loaded, which a script cannot wait for at this point in Easel. ` +
  'Read it at the start of the script, or in Bash before node.\n';

/** Tells whether two streams of bytes are the same, without keeping them. */
class Digest {
  length = 0;
  hash = 0;

  add(bytes: Uint8Array): void {
    let { hash } = this;
    for (let at = 0; at < bytes.length; at++) hash = Math.imul(hash ^ (bytes[at] as number), 0x01000193);
    this.hash = hash;
    this.length += bytes.length;
  }
}

const newDigests = (): Record<Write['stream'], Digest> => ({ stdout: new Digest(), stderr: new Digest() });
const bytesOf = (data: Write['data']): Bytes => (typeof data === 'string' ? encodeText(data) : data);

/**
 * Connects a process to the terminal. JavaScript cannot be paused, so a script that calls `readFileSync(0)` is started
 * again once all of its input has come, and likewise for a file that is not at hand. It must then print the same again,
 * which is left out.
 */
export class ProcessStreams {
  readonly #decoders = {
    stdout: new TextDecoder('utf-8', { ignoreBOM: true }),
    stderr: new TextDecoder('utf-8', { ignoreBOM: true }),
  };
  #printed = newDigests();
  #printedBefore = newDigests();
  /** What the last restart was for. */
  #awaited: Need = 'input';

  /** `mayRestart` is turned off by anything that a second start could not repeat unnoticed. */
  constructor(
    private readonly terminal: Terminal,
    public mayRestart: boolean,
  ) {}

  async read(): Promise<Bytes> {
    this.mayRestart = false;
    return this.#read();
  }

  async #read(): Promise<Bytes> {
    if (this.terminal.readBytes) return this.terminal.readBytes();
    const line = await this.terminal.readLine();
    return encodeText(line === null ? '' : `${line}\n`);
  }

  /** Gives 0, or the status to exit with if the output is closed or full, or a second start has gone another way. */
  async write(writes: Write[]): Promise<number> {
    const { terminal } = this;
    try {
      for (const { stream, data } of writes) {
        const fresh = this.#withoutRepeat(stream, data);
        if (fresh === undefined) return this.refuseRestart(this.#awaited);
        if (fresh.length === 0) continue;
        if (stream === 'stdout' && terminal.writeBytes) terminal.writeBytes(bytesOf(fresh));
        else if (typeof fresh === 'string') terminal.write(stream, fresh);
        else terminal.write(stream, this.#decoders[stream].decode(fresh, { stream: true }));
      }
    } catch {
      return (await terminal.afterWrite?.()) || 1;
    }
    return terminal.afterWrite?.() ?? 0;
  }

  /** Gives the status to exit with. */
  refuseRestart(need: Need): number {
    const message =
      need === 'input' ? CANNOT_WAIT_FOR_INPUT : cannotWaitFor(need === 'pack' ? 'A file' : need.path);
    this.terminal.write('stderr', message);
    return 1;
  }

  restart(need: Need): void {
    this.#awaited = need;
    for (const stream of ['stdout', 'stderr'] as const) {
      if (this.#printed[stream].length > this.#printedBefore[stream].length)
        this.#printedBefore[stream] = this.#printed[stream];
    }
    this.#printed = newDigests();
  }

  /** Waits for the end of the input, and gives all of it. */
  async readAll(): Promise<Bytes> {
    const parts: Bytes[] = [];
    for (let total = 0, part; (part = await this.#read()).length > 0; parts.push(part)) {
      total += part.length;
      if (total > MAX_INPUT_BYTES)
        throw new Error(
          `readFileSync accepts up to ${megabytes(MAX_INPUT_BYTES)} of input. Use node:readline.`,
        );
    }
    return new Uint8Array(await new Blob(parts).arrayBuffer());
  }

  /** Gives nothing if this start has printed something other than the one before. */
  #withoutRepeat(stream: Write['stream'], data: Write['data']): Write['data'] | undefined {
    const [printed, first] = [this.#printed[stream], this.#printedBefore[stream]];
    const owed = first.length - printed.length;
    let fresh = data;
    if (owed > 0) {
      const bytes = bytesOf(data);
      printed.add(bytes.subarray(0, owed));
      if (bytes.length >= owed && printed.hash !== first.hash) return undefined;
      fresh = bytes.subarray(owed);
    }
    if (this.mayRestart) printed.add(bytesOf(fresh));
    return fresh;
  }
}
