import { EventEmitter } from 'events';
import type { Readable, Writable } from 'readable-stream';
import { checkOptions, codedError, failByName, invalidArgument } from '../system/errors';
import { nextTick } from '../system/event-loop';
import { lifecycle } from './process';

interface Options {
  input: Readable;
  output?: Writable;
  prompt?: string;
}

/** The last four matter only in a terminal, which the console is not. */
const OPTIONS = ['input', 'output', 'prompt', 'crlfDelay', 'terminal', 'completer', 'historySize'];

/**
 * Unlike Node's, it reads only while a line is wanted, and keeps the lines that come early. So a series of questions
 * gets the answers that were given all at once.
 */
class Interface extends EventEmitter {
  readonly input: Readable;
  readonly output: Writable | undefined;
  readonly terminal = false;
  closed = false;
  #prompt: string;
  #paused = false;
  #ended = false;
  /** The script has nothing else to do, and waits for the `close` event. */
  #draining = false;
  #partial = '';
  /** The next one last. */
  #lines: string[] = [];
  readonly #questions: ((line: string | undefined) => void)[] = [];
  readonly #decoder = new TextDecoder('utf-8', { ignoreBOM: true });

  constructor(first: Options | Readable, output?: Writable) {
    super();
    const options = 'on' in Object(first) ? { input: first as Readable, output } : (first as Options);
    const { input, prompt = '> ' } = checkOptions('readline.createInterface', options, OPTIONS);
    if (!input) throw invalidArgument('input', 'a readable stream', input);
    [this.input, this.output, this.#prompt] = [input, options.output, prompt];
    input
      .on('data', this.#onData)
      .on('end', this.#onEnd)
      .on('error', (error) => this.emit('error', error));
    this.#ended = input.readableEnded;
    this.on('newListener', () => this.#deliverSoon());
    this.#deliverSoon();
    lifecycle.onIdle.unshift(() => {
      this.#draining = this.#questions.length === 0 && this.listenerCount('close') > 0;
      this.#deliver();
    });
  }

  question(query: string, ...rest: unknown[]): unknown {
    const callback = rest.pop() as (answer: string) => void;
    checkOptions('question', rest[0] as object, []);
    if (typeof callback !== 'function') throw invalidArgument('callback', 'of type function', callback);
    if (this.closed) throw codedError('ERR_USE_AFTER_CLOSE', 'readline was closed');
    this.output?.write(query);
    this.#questions.push((line) => line !== undefined && callback(line));
    return void this.resume();
  }

  prompt(): void {
    this.output?.write(this.#prompt);
    this.resume();
  }

  setPrompt(prompt: string): void {
    this.#prompt = prompt;
  }

  getPrompt(): string {
    return this.#prompt;
  }

  pause(): this {
    this.#paused = true;
    this.input.pause();
    return this;
  }

  resume(): this {
    this.#paused = false;
    this.#deliverSoon();
    return this;
  }

  close(): void {
    if (this.closed) return;
    this.closed = true;
    this.input.off('data', this.#onData).off('end', this.#onEnd).pause();
    // Another interface may read on from here.
    const unread = this.#lines.reduceRight((text, line) => `${text}${line}\n`, '') + this.#partial;
    if (unread && !this.#ended) this.input.unshift(unread);
    for (const answer of this.#questions.splice(0)) answer(undefined);
    this.emit('close');
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<string> {
    let fail: (error: unknown) => void;
    this.on('error', (error) => fail(error));
    while (!this.closed) {
      const line =
        this.#lines.pop() ??
        (await new Promise<string | undefined>((resolve, reject) => {
          fail = reject;
          this.#questions.push(resolve);
          this.resume();
        }));
      if (line !== undefined) yield line;
    }
  }

  readonly #onData = (data: string | Uint8Array): void => {
    const text = typeof data === 'string' ? data : this.#decoder.decode(data, { stream: true });
    const [first = '', ...others] = text.split('\n');
    const lines = [this.#partial + first, ...others];
    this.#partial = lines.pop() ?? '';
    this.#lines = lines
      .map((line) => (line.endsWith('\r') ? line.slice(0, -1) : line))
      .reverse()
      .concat(this.#lines);
    this.#deliver();
  };

  readonly #onEnd = (): void => {
    this.#ended = true;
    if (this.#partial) this.#onData('\n');
    else this.#deliver();
  };

  #deliverSoon(): void {
    nextTick(() => this.#deliver());
  }

  #deliver(): void {
    const isWanted = (): boolean =>
      !this.closed &&
      !this.#paused &&
      (this.#draining || this.#questions.length + this.listenerCount('line') > 0);
    while (isWanted() && this.#lines.length > 0) {
      const line = this.#lines.pop() as string;
      const answer = this.#questions.shift();
      if (!answer) this.emit('line', line);
      // Whoever awaits this answer may ask again before the next line is given away.
      else return (answer(line), this.input.pause(), this.#deliverSoon());
    }
    if (this.closed) return;
    if (!isWanted()) this.input.pause();
    else if (this.#ended) this.close();
    else this.input.resume();
  }
}

class PromisesInterface extends Interface {
  override question(query: string, options?: object): Promise<string> {
    return new Promise((resolve) => super.question(query, options, resolve));
  }
}

export const readlinePromises = {
  Interface: PromisesInterface,
  createInterface: (options: Options | Readable, output?: Writable) => new PromisesInterface(options, output),
};

export const readline = {
  Interface,
  createInterface: (options: Options | Readable, output?: Writable) => new Interface(options, output),
  promises: failByName('readline/promises', readlinePromises),
};
