import { readBinary } from '../common/binary';
import { parseOptions, type Context, type Options } from '../common/options';
import { extract, formatTime, matcher, pathSegments, placeOf } from './members';
import { reporting, type Report } from './report';
import { checkSize, listZip, splitExcluded, type ZipMember } from './zip-reader';

const STATUS = { skipped: 1, damaged: 2, noArchive: 9, badOptions: 10, noMatch: 11, tooLarge: 12 };

export const unzip = reporting('unzip', STATUS.badOptions, async (args, ctx, report) => {
  const { rest, excluded } = splitExcluded(args);
  const options = parseOptions(rest, 'ltpjonqd:Z1');
  const { has } = options;
  const [given, ...patterns] = options.operands;
  if (given === undefined) throw new Error('give the name of an archive');
  if (has('Z') !== has('1')) throw new Error('-Z is supported only as -Z1');
  const exists = (name: string): Promise<boolean> => ctx.fs.exists(ctx.fs.resolvePath(ctx.cwd, name));
  const archive = !(await exists(given)) && (await exists(`${given}.zip`)) ? `${given}.zip` : given;
  const all = await readBinary(ctx, archive)
    .then((bytes) => listZip(archive, bytes))
    .catch((error: unknown) => report.fail(error, STATUS.noArchive));
  if (!all) return;

  const [includes, excludes] = [matcher(patterns.length > 0 ? patterns : ['*']), matcher(excluded)];
  const members = all.filter(({ name }) => includes(name) && !excludes(name));
  const quiet = options.list.filter(([letter]) => letter === 'q').length;
  if (!quiet && !has('p') && !has('Z')) report.print(`Archive:  ${archive}`);
  if (has('Z')) for (const { name } of members) report.print(name);
  else if (has('l')) list(members, quiet < 2, report);
  else {
    await unpack(members, options, ctx, report).catch((error: Error) =>
      report.fail(`${archive}: ${error.message}`, STATUS.tooLarge),
    );
    if (has('t') && quiet < 2 && report.exitCode === 0)
      report.print(`No errors detected in compressed data of ${archive}.`);
  }
  for (const pattern of patterns) {
    if (!all.map(({ name }) => name).some(matcher([pattern])))
      report.fail(`caution: filename not matched: ${pattern}`, STATUS.noMatch);
  }
});

function list(members: ZipMember[], framed: boolean, report: Report): void {
  const total = members.reduce((sum, { size }) => sum + size, 0);
  const rows = members.map(
    ({ size, mtime, name }) => `${String(size).padStart(9)}  ${formatTime(mtime)}   ${name}`,
  );
  const head = ['  Length      Date    Time    Name', '---------  ---------- -----   ----'];
  const foot = [
    `${'---------'.padEnd(30)}-------`,
    `${String(total).padStart(9).padEnd(30)}${members.length} file${members.length === 1 ? '' : 's'}`,
  ];
  for (const line of framed ? [...head, ...rows, ...foot] : rows) report.print(line);
}

/** Extracts, tests or prints. Throws only if the members are too large. */
async function unpack(
  members: ZipMember[],
  { has, get }: Options,
  { fs, cwd }: Context,
  report: Report,
): Promise<void> {
  checkSize(members);
  const target = get('d');
  const given = fs.resolvePath(cwd, target ?? '.');
  const folder = await fs.realpath(given).catch(() => given);
  const say = (verb: string, text: string): void =>
    void (has('q') || report.print(`${verb.padStart(11)}: ${text}`));

  async function write(member: ZipMember): Promise<void> {
    const isFolder = member.type === 'directory';
    if (isFolder && has('j')) return;
    const name = has('j') ? (pathSegments(member.name).at(-1) ?? '') : member.name;
    const exists = await fs.exists(await placeOf(fs, folder, name));
    if (exists && (isFolder || has('n'))) return;
    if (exists && !has('o'))
      return report.fail(`${name} exists; use -o to replace it, or -n to keep it`, STATUS.skipped);
    await extract(fs, folder, { ...member, name, content: await member.read() });
    const verb = {
      directory: 'creating',
      symlink: 'linking',
      file: member.stored ? 'extracting' : 'inflating',
    }[member.type];
    say(verb, target ? target.replace(/\/?$/, '/') + name : name);
  }

  for (const member of members) {
    try {
      if (has('p')) report.output.push(await member.read());
      else if (has('t')) await member.read().then(() => say('testing', `${member.name.padEnd(22)}   OK`));
      else await write(member);
    } catch (error) {
      report.fail(error, STATUS.damaged);
    }
  }
}
