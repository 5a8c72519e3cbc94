import { gzipSync, type GzipOptions } from 'fflate';
import type { Bytes } from '$lib/base/bytes';
import { messageOf } from '$lib/base/errors';
import { toBytes } from '../../text/bytes';
import { readBinary } from '../common/binary';
import { parseOptions, type Context, type Options, type Tool } from '../common/options';
import { UnpackLimit, TooLargeError } from '../common/unpack-limit';
import { decompress, isGzip } from './decompress';
import { collect, setAttributes } from './members';
import { reporting, type Report } from './report';

const LONG = {
  stdout: 'c',
  'to-stdout': 'c',
  decompress: 'd',
  uncompress: 'd',
  force: 'f',
  keep: 'k',
  'no-name': 'n',
  quiet: 'q',
  recursive: 'r',
  test: 't',
  verbose: 'v',
  fast: '1',
  best: '9',
};
const SUFFIX = /\.t?gz$/;

/** A file that is left as it is, which gives status 2. */
class Skipped extends Error {}

class Gzip {
  readonly #unpackLimit = new UnpackLimit();
  readonly #unpacks: boolean;

  constructor(
    private readonly options: Options,
    private readonly ctx: Context,
    private readonly report: Report,
  ) {
    this.#unpacks = options.has('d') || options.has('t');
  }

  async run(): Promise<void> {
    const { operands, has } = this.options;
    for (const operand of operands.length > 0 ? operands : ['-']) {
      for (const name of await this.#namesFor(operand)) {
        await this.#convert(name).catch((error: unknown) => {
          const message = `${name === '-' ? 'stdin' : name}: ${messageOf(error)}`;
          if (error instanceof TooLargeError) throw new Error(message);
          if (!(error instanceof Skipped && has('q'))) this.report.fail(message, 2);
          if (!(error instanceof Skipped)) this.report.exitCode = 1;
        });
      }
    }
  }

  async #namesFor(operand: string): Promise<string[]> {
    const { fs, cwd } = this.ctx;
    if (operand === '-') return [operand];
    const stat = await fs.stat(fs.resolvePath(cwd, operand)).catch(() => undefined);
    if (!stat) return [this.#unpacks && !SUFFIX.test(operand) ? `${operand}.gz` : operand];
    if (!stat.isDirectory || !this.options.has('r')) return [operand];
    const names: string[] = [];
    for await (const { name, type } of collect(fs, cwd, operand, {
      recursive: true,
      followLinks: false,
      skips: () => false,
    }))
      if (type === 'file' && SUFFIX.test(name) === this.#unpacks) names.push(name);
    return names;
  }

  async #convert(name: string): Promise<void> {
    const { fs, cwd } = this.ctx;
    const { has } = this.options;
    if (name === '-') return this.#show(this.#transform(await readBinary(this.ctx, name)));
    const path = fs.resolvePath(cwd, name);
    if (!(await fs.exists(path))) throw new Error('No such file or directory');
    const { isDirectory, mode, mtime } = await fs.stat(path);
    if (isDirectory) throw new Skipped('is a directory -- ignored');
    const header = has('n') ? {} : { filename: toBytes(name.replace(/.*\//s, '')), mtime };
    const transform = async (): Promise<Bytes> => this.#transform(await readBinary(this.ctx, name), header);
    if (has('c') || has('t')) return this.#show(await transform());

    if (this.#unpacks && !SUFFIX.test(name)) throw new Skipped('unknown suffix -- ignored');
    if (!this.#unpacks && SUFFIX.test(name) && !has('f'))
      return this.report.warn(`${name} already has .gz suffix -- unchanged`);
    const newName = this.#unpacks
      ? name.replace(SUFFIX, (suffix) => (suffix === '.tgz' ? '.tar' : ''))
      : `${name}.gz`;
    const newPath = fs.resolvePath(cwd, newName);
    if (!has('f') && (await fs.exists(newPath)))
      throw new Skipped(`${newName} already exists; not overwritten`);
    await fs.writeFile(newPath, await transform());
    await setAttributes(fs, newPath, { mode, mtime });
    if (!has('k')) await fs.rm(path);
    if (has('v')) this.report.stderr += `${name}:\t-- ${has('k') ? 'created' : 'replaced with'} ${newName}\n`;
  }

  #transform(input: Bytes, header: GzipOptions = {}): Bytes {
    const { has, list } = this.options;
    if (this.#unpacks)
      return has('f') && has('c') && !isGzip(input) ? input : decompress(input, this.#unpackLimit);
    const level = Number(list.findLast(([letter]) => /\d/.test(letter))?.[0] ?? 6) as GzipOptions['level'];
    return gzipSync(input, { level, mtime: 0, ...header }) as Bytes;
  }

  #show(bytes: Bytes): void {
    if (!this.options.has('t')) this.report.output.push(bytes);
  }
}

function gzipWith(...implied: string[]): Tool {
  return reporting('gzip', 1, async (args, ctx, report) =>
    new Gzip(parseOptions([...implied, ...args], 'cdfknqrtv123456789', LONG), ctx, report).run(),
  );
}

export const gzip = gzipWith();
export const gunzip = gzipWith('-d');
export const zcat = gzipWith('-dc');
