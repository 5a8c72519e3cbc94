import { gzipSync } from 'fflate';
import { packTar, unpackTar, type ParsedTarEntryWithData, type TarEntry, type TarHeader } from 'modern-tar';
import type { Bytes } from '$lib/base/bytes';
import { messageOf } from '$lib/base/errors';
import { encodeText } from '$lib/base/text';
import { readBinary, writeBinary } from '../common/binary';
import { readLines, type Context } from '../common/options';
import { UnpackLimit, TooLargeError } from '../common/unpack-limit';
import { decompress, isGzip } from './decompress';
import { collect, extract, formatTime, placeOf, relativeName, wildcard, type Member } from './members';
import { reporting, type Report } from './report';
import { readTarOptions, type TarOptions } from './tar-options';

const FAILED = 2;
const BLOCK_BYTES = 512;
const TYPE_SIGNS: Record<string, string> = { file: '-', directory: 'd', symlink: 'l', link: 'h', fifo: 'p' };

export const tar = reporting('tar', FAILED, async (args, ctx, report) => {
  const readNames = async (file: string): Promise<string[]> => (await readLines(ctx, [file])).filter(Boolean);
  const options = await readTarOptions(args, ctx, readNames);
  await (options.mode === 'c' ? create : read)(options, ctx, report);
});

async function create(
  { archive, operands, has, excludes }: TarOptions,
  ctx: Context,
  report: Report,
): Promise<void> {
  if (operands.length === 0 && !has('T')) throw new Error('Cowardly refusing to create an empty archive');
  if (has('a') && /\.(t?bz2?|t?xz|t?zst|lz\w*|Z)$/.test(archive))
    throw new Error('only gzip compression is supported');
  const archivePath = archive === '-' ? undefined : ctx.fs.resolvePath(ctx.cwd, archive);
  const walk = {
    recursive: true,
    followLinks: has('h'),
    skips: (name: string, path: string) => path === archivePath || excludes(name),
  };
  const entries: TarEntry[] = [];
  for (const { name: operand, folder } of operands) {
    if (relativeName(operand) !== operand) report.warn(`Removing the leading '/' or '../' from ${operand}`);
    try {
      for await (const member of collect(ctx.fs, folder, operand, walk)) {
        entries.push(entryOf(member));
        if (has('v') && archivePath) report.print(member.name);
        else if (has('v')) report.stderr += `${member.name}\n`;
      }
    } catch (error) {
      report.fail(error, FAILED);
    }
  }
  const plain = await packTar(entries);
  const bytes = has('z') || (has('a') && /\.t?gz$/.test(archive)) ? gzipSync(plain, { mtime: 0 }) : plain;
  if (archivePath) await writeBinary(ctx, archive, bytes);
  else report.output.push(bytes);
}

function entryOf({ name, type, mode, mtime, content }: Member): TarEntry {
  const header = {
    name: relativeName(name) || './',
    type,
    mode,
    mtime,
    size: 0,
    uname: 'user',
    gname: 'user',
  };
  if (type === 'file') return { header: { ...header, size: content.length }, body: content };
  return { header: { ...header, linkname: new TextDecoder().decode(content) } };
}

async function unpack(
  input: Bytes,
  compressed: boolean,
  unpackLimit: UnpackLimit,
): Promise<ParsedTarEntryWithData[]> {
  const bytes = compressed || isGzip(input) ? decompress(input, unpackLimit) : input;
  const filter = (): boolean => (unpackLimit.addMember(), true);
  const entries = await unpackTar(bytes, { strict: true, filter }).catch((error: unknown) => {
    if (error instanceof TooLargeError) throw error;
    throw new Error('This is not a whole tar archive, plain or compressed with gzip');
  });
  if (hasSparseFile(bytes, entries)) throw new Error('sparse files are not supported');
  return entries;
}

/** The library would extract a sparse file without its holes. */
function hasSparseFile(bytes: Bytes, entries: ParsedTarEntryWithData[]): boolean {
  const textAt = (start: number, length: number): string =>
    String.fromCharCode(...bytes.subarray(start, start + length));
  for (let at = 0; at < bytes.length; at += BLOCK_BYTES)
    if (textAt(at + 156, 1) === 'S' && textAt(at + 257, 6) === 'ustar ') return true;
  return entries.some(({ header }) =>
    Object.keys(header.pax ?? {}).some((key) => key.startsWith('GNU.sparse')),
  );
}

/** Lists or extracts. */
async function read(options: TarOptions, ctx: Context, report: Report): Promise<void> {
  const { archive, mode, has, operands, wildcards } = options;
  const unpackLimit = new UnpackLimit();
  const entries = await unpack(await readBinary(ctx, archive), has('z'), unpackLimit).catch(
    (error: unknown) => {
      throw new Error(`${archive === '-' ? 'stdin' : archive}: ${messageOf(error)}`);
    },
  );
  const wanted = operands.map(({ name, folder }) => {
    const pattern = name.replace(/\/+$/, '');
    const source = wildcard(wildcards ? pattern : pattern.replace(/[*?[\\]/g, '\\$&'));
    return { name, folder, expression: new RegExp(`^${source}(/|$)`, 's'), found: false };
  });
  for (const entry of entries) {
    const { header, data } = entry;
    const matches = wanted.filter(({ expression }) => expression.test(header.name));
    for (const match of matches) match.found = true;
    if ((wanted.length > 0 && matches.length === 0) || options.excludes(header.name)) continue;
    if (mode === 't') report.print(has('v') ? describe(header) : header.name);
    else if (has('O')) report.output.push(data ?? new Uint8Array());
    else {
      if (has('v')) report.print(header.name);
      await extractEntry(
        entry,
        { ...options, folder: matches[0]?.folder ?? options.folder },
        ctx,
        unpackLimit,
      ).catch((error: unknown) => {
        if (error instanceof TooLargeError) throw error;
        report.fail(error, FAILED);
      });
    }
  }
  for (const { name, found } of wanted) if (!found) report.fail(`${name}: Not found in archive`, FAILED);
}

async function extractEntry(
  { header, data }: ParsedTarEntryWithData,
  { folder, strip, has }: TarOptions,
  { fs }: Context,
  unpackLimit: UnpackLimit,
): Promise<void> {
  const stripped = (name: string): string => name.split('/').filter(Boolean).slice(strip).join('/');
  const { type = 'file', linkname = '', mode = 0o644, mtime = new Date() } = header;
  const name = stripped(header.name);
  if (!name) return;
  if (has('k') && type !== 'directory' && (await fs.exists(await placeOf(fs, folder, name))))
    throw new Error(`${name}: Cannot open: File exists`);
  if (type === 'link') {
    const content = (await fs.readFileBuffer(await placeOf(fs, folder, stripped(linkname)))) as Bytes;
    unpackLimit.addBytes(content.length);
    return extract(fs, folder, { name, type: 'file', mode, mtime, content });
  }
  if (type !== 'file' && type !== 'directory' && type !== 'symlink')
    throw new Error(`${name}: a ${type} cannot be made here`);
  return extract(fs, folder, {
    name,
    type,
    mode,
    mtime,
    content: (data as Bytes | undefined) ?? encodeText(linkname),
  });
}

function describe({
  name,
  type = 'file',
  mode = 0,
  size,
  mtime = new Date(0),
  linkname,
  ...header
}: TarHeader): string {
  const permissions = [...'rwxrwxrwx']
    .map((letter, index) => (mode & (0o400 >> index) ? letter : '-'))
    .join('');
  const owner = `${header.uname || header.uid}/${header.gname || header.gid}`;
  const link = type === 'symlink' ? ` -> ${linkname}` : type === 'link' ? ` link to ${linkname}` : '';
  return `${TYPE_SIGNS[type] ?? '?'}${permissions} ${owner} ${String(size).padStart(18 - owner.length)} ${formatTime(mtime)} ${name}${link}`;
}
