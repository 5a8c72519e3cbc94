/** The files and commands that an awk program reads and writes. */
import { messageOf } from '$lib/base/errors';
import { bytesOf } from '../../io/output';
import { toArray, toBytes, toText } from '../../text/bytes';
import { writeBinary } from '../common/binary';
import { withinLimit, type ToolRun } from '../common/text-tool';
import { unescapeString } from './lexer';
import { fromInput, toNumber, type State } from './state';

interface Source {
  text: string;
  position: number;
  status: number;
}

export const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;

/** The shell's form of a text that the C locale has split into bytes. */
const asName = (text: string): string => toText(toBytes(text));

export class Streams {
  private readonly sources = new Map<string, Source>();
  /** Text is held until its file or command is closed or flushed. */
  private readonly sinks = new Map<string, { mode: string; text: string }>();
  private main: Source | undefined;
  private argument = 0;
  private hasOpened = false;

  constructor(
    private readonly run: ToolRun,
    private readonly state: State,
  ) {}

  /** Carries out `name=value`. False for any other text. */
  assign(text: string): boolean {
    const [, name, value = ''] = ASSIGNMENT.exec(text) ?? [];
    if (name) this.state.set(name, fromInput(this.run.recode(unescapeString(value))));
    return name !== undefined;
  }

  /** The next record of the files in `ARGV`, or of standard input. */
  async nextRecord(): Promise<string | undefined> {
    const { state } = this;
    for (;;) {
      const record = this.main && this.take(this.main);
      if (record !== undefined) {
        for (const name of ['NR', 'FNR']) state.set(name, toNumber(state.get(name)) + 1);
        return record;
      }
      const hasMore = ++this.argument < toNumber(state.get('ARGC'));
      if (!hasMore && this.hasOpened) return undefined;
      const name = hasMore ? state.text(state.table('ARGV').get(String(this.argument))) : '-';
      if (!name || this.assign(name)) continue;
      this.hasOpened = true;
      this.main = { text: this.run.decode(await this.run.read(name)), position: 0, status: 0 };
      state.set('FILENAME', name);
      state.set('FNR', 0);
      state.set('ARGIND', this.argument);
    }
  }

  skipFile(): void {
    this.main = undefined;
  }

  /** The next record of a file or command. Undefined at its end, and null if it cannot be read. */
  async recordFrom(given: string, isCommand: boolean): Promise<string | undefined | null> {
    const name = asName(given);
    let source = this.sources.get(name);
    if (!source) {
      const unreadable = (error: unknown): null => {
        this.state.set('ERRNO', messageOf(error).replace(`${name}: `, ''));
        return null;
      };
      const { bytes, status } = isCommand
        ? await this.execute(name)
        : { bytes: await this.run.read(name).catch(unreadable), status: 0 };
      if (bytes === null) return null;
      this.sources.set(name, (source = { text: this.run.decode(bytes), position: 0, status }));
    }
    return this.take(source);
  }

  async write(text: string, mode?: string, given = '/dev/stdout'): Promise<void> {
    const name = asName(given);
    if (name === '/dev/stdout' || name === '-') return this.run.print(text);
    if (name === '/dev/stderr') return void (this.run.stderr = withinLimit(this.run.stderr + text));
    if (!name) throw new Error(`the name after ${mode} is empty`);
    let sink = this.sinks.get(name);
    if (!sink) {
      const { fs, cwd } = this.run.ctx;
      if (mode === '>' || (mode === '>>' && !(await fs.exists(fs.resolvePath(cwd, name)))))
        await writeBinary(this.run.ctx, name, new Uint8Array());
      this.sinks.set(name, (sink = { mode: mode ?? '>', text: '' }));
    }
    sink.text = withinLimit(sink.text + text);
  }

  async flush(): Promise<void> {
    for (const name of this.sinks.keys()) await this.flushFile(name);
  }

  /** Gives the status of a command, 0 for a file, and -1 if nothing of that name is open. */
  async close(given: string): Promise<number> {
    const name = asName(given);
    const [source, sink] = [this.sources.get(name), this.sinks.get(name)];
    await this.flushFile(name);
    this.sources.delete(name);
    this.sinks.delete(name);
    return sink?.mode === '|' ? this.system(name, sink.text) : (source?.status ?? (sink ? 0 : -1));
  }

  async closeAll(): Promise<void> {
    for (const name of [...this.sinks.keys()].reverse()) await this.close(name);
  }

  async system(command: string, input = ''): Promise<number> {
    const { bytes, status } = await this.execute(command, input);
    this.run.write(bytes);
    return status;
  }

  private async flushFile(name: string): Promise<void> {
    const { fs, cwd } = this.run.ctx;
    const sink = this.sinks.get(name);
    if (!sink?.text || sink.mode === '|' || name === '/dev/null') return;
    await fs.appendFile(fs.resolvePath(cwd, name), toArray(toBytes(sink.text)));
    sink.text = '';
  }

  private async execute(command: string, input = ''): Promise<{ bytes: string; status: number }> {
    const { exec, cwd, signal } = this.run.ctx;
    const { state } = this;
    const env = Object.fromEntries(
      Array.from(state.table('ENVIRON'), ([name, value]) => [name, asName(state.text(value))]),
    );
    await this.flush();
    const result = await exec?.(asName(command), {
      cwd,
      env,
      signal,
      stdin: toBytes(input),
      stdinKind: 'bytes',
    });
    if (!result) throw new Error('cannot start commands');
    this.run.stderr += result.stderr;
    return { bytes: bytesOf(result), status: result.exitCode };
  }

  private take(source: Source): string | undefined {
    const { state } = this;
    const { text } = source;
    const separator = state.setting('RS');
    while (separator === '' && text[source.position] === '\n') source.position++;
    const { position } = source;
    if (position >= text.length) return undefined;
    let [start, end] = [text.length, text.length];
    if (separator.length === 1) {
      const index = text.indexOf(separator, position);
      if (index >= 0) [start, end] = [index, index + 1];
    } else {
      const pattern = state.pattern(separator || '\n\n\n*');
      let match = pattern.find(text, position);
      while (match && match.start === match.end)
        match = match.end < text.length ? pattern.find(text, match.end + 1) : undefined;
      if (match) ({ start, end } = match);
      else if (separator === '' && text.endsWith('\n')) start--;
    }
    source.position = end;
    state.set('RT', text.slice(start, end));
    return text.slice(position, start);
  }
}
