import { Uint8ArrayReader, Uint8ArrayWriter, ZipWriter } from '@zip.js/zip.js/lib/zip-core.js';
import { deflateSync, type DeflateOptions } from 'fflate';
import { readBinary, writeBinary } from '../common/binary';
import { parseOptions, readLines, type Context } from '../common/options';
import { crc32 } from '$lib/base/crc32';
import { collect, matcher, pathSegments, relativeName, type Member } from './members';
import { reporting } from './report';
import { checkSize, listZip, splitExcluded } from './zip-reader';

const LONG = { 'recurse-paths': 'r', quiet: 'q', 'junk-paths': 'j', 'no-dir-entries': 'D', symlinks: 'y' };
const TYPE_BITS = { file: 0o100000, directory: 0o040000, symlink: 0o120000 };
const NOTHING_TO_DO = 12;
const BAD_ARGUMENTS = 16;

export const zip = reporting('zip', BAD_ARGUMENTS, async (args, ctx, report) => {
  const { rest, excluded } = splitExcluded(args);
  // `-X` leaves out owners, which files here do not have.
  const { operands, has, list } = parseOptions(rest, 'rqjDyX@0123456789', LONG);
  const [given, ...names] = [...operands, ...(has('@') ? await readLines(ctx, []) : [])];
  if (given === undefined) throw new Error('give the name of the archive, and then its files');
  if (names.includes('-')) throw new Error('standard input as a file is not supported');
  const archive = given === '-' || /\.[^/]*$/.test(given) ? given : `${given}.zip`;
  const archivePath = ctx.fs.resolvePath(ctx.cwd, archive);
  const excludes = matcher(excluded.map((pattern) => pattern.replace(/^(\.\/)+/, '')));
  const walk = {
    recursive: has('r'),
    followLinks: !has('y'),
    skips: (_: string, path: string) => path === archivePath,
  };

  const added = new Map<string, Member & { source: string }>();
  for (const operand of names) {
    if (!(await ctx.fs.lstat(ctx.fs.resolvePath(ctx.cwd, operand)).catch(() => false))) {
      report.warn(`warning: name not matched: ${operand}`);
      continue;
    }
    for await (const member of collect(ctx.fs, ctx.cwd, operand, walk)) {
      const isFolder = member.type === 'directory';
      const parts = pathSegments(relativeName(member.name));
      const source = parts.join('/') + (isFolder ? '/' : '');
      if (parts.length === 0 || excludes(source) || (isFolder && (has('j') || has('D')))) continue;
      const name = has('j') ? (parts.at(-1) as string) : source;
      if ((added.get(name)?.source ?? source) !== source)
        throw new Error(`cannot repeat the name ${name} in a zip file`);
      added.set(name, { ...member, name, source });
    }
  }
  if (added.size === 0) return report.fail(`Nothing to do! (${archive})`, NOTHING_TO_DO);

  const earlier =
    archive !== '-' && (await ctx.fs.exists(archivePath))
      ? await readMembers(ctx, archive)
      : new Map<string, Member>();
  const level = Number(list.findLast(([letter]) => /\d/.test(letter))?.[0] ?? 6) as DeflateOptions['level'];
  const writer = new ZipWriter(new Uint8ArrayWriter(), { useWebWorkers: false, dataDescriptor: false });
  for (const member of new Map([...earlier, ...added]).values()) {
    const method = await add(writer, member, level);
    const line = `${earlier.has(member.name) ? 'updating' : '  adding'}: ${member.name} (${method})`;
    if (has('q') || !added.has(member.name)) continue;
    if (archive === '-') report.stderr += `${line}\n`;
    else report.print(line);
  }
  const bytes = await writer.close();
  if (archive === '-') report.output.push(bytes);
  else await writeBinary(ctx, archive, bytes);
});

async function readMembers(ctx: Context, archive: string): Promise<Map<string, Member>> {
  const listed = await listZip(archive, await readBinary(ctx, archive));
  checkSize(listed);
  const members = new Map<string, Member>();
  for (const member of listed) members.set(member.name, { ...member, content: await member.read() });
  return members;
}

/** Says how the member was stored. It is compressed here, since a browser's streams have no levels. */
async function add(
  writer: ZipWriter<unknown>,
  { name, type, mode, mtime, content }: Member,
  level: DeflateOptions['level'],
): Promise<string> {
  const options = { lastModDate: mtime, unixMode: TYPE_BITS[type] | mode };
  if (type === 'directory') {
    await writer.add(name, undefined, { ...options, directory: true });
    return 'stored 0%';
  }
  const deflated = level === 0 ? content : deflateSync(content, { level });
  const smaller = deflated.length < content.length;
  await writer.add(name, new Uint8ArrayReader(smaller ? deflated : content), {
    ...options,
    passThrough: true,
    compressionMethod: smaller ? 8 : 0,
    uncompressedSize: content.length,
    crc32: crc32([content]),
  });
  return smaller ? `deflated ${Math.round(100 - (100 * deflated.length) / content.length)}%` : 'stored 0%';
}
