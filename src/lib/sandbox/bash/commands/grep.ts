import { isAbsentBinary } from '../io/stored-files';
import { RAW_BYTE, toBytes } from '../text/bytes';
import { parseOptions, type Options, type Tool } from './common/options';
import { matchesGlob, type Dialect, type Match, type Pattern } from './common/regex';
import { count, isStdin, splitLines, textTool, type ToolRun } from './common/text-tool';
import { PatternList } from './pattern-list';

const LONG = {
  'extended-regexp': 'E',
  'fixed-strings': 'F',
  'basic-regexp': 'G',
  'perl-regexp': 'P',
  regexp: 'e',
  file: 'f',
  'ignore-case': 'i',
  'invert-match': 'v',
  'word-regexp': 'w',
  'line-regexp': 'x',
  count: 'c',
  'files-with-matches': 'l',
  'files-without-match': 'L',
  'max-count': 'm',
  'only-matching': 'o',
  quiet: 'q',
  silent: 'q',
  'no-messages': 's',
  'byte-offset': 'b',
  'with-filename': 'H',
  'no-filename': 'h',
  'line-number': 'n',
  'after-context': 'A',
  'before-context': 'B',
  context: 'C',
  text: 'a',
  recursive: 'r',
  'dereference-recursive': 'R',
  null: 'Z',
  'null-data': 'z',
  include: '<',
  exclude: '>',
  'exclude-dir': '/',
  'no-group-separator': '_',
  'line-buffered': '.',
  color: '*',
  colour: '*',
};
const SYNONYMS = new Map([
  ['--binary-files=without-match', '-I'],
  ['--binary-files=text', '-a'],
]);
const DIALECTS: Record<string, Dialect> = { E: 'extended', F: 'fixed', G: 'basic', P: 'perl' };

const valuesOf = ({ list }: Options, wanted: string): string[] =>
  list.filter(([letter]) => letter === wanted).map(([, value]) => value);

/** The files under a folder, named as `prefix` and their path in it. */
async function* walk(run: ToolRun, options: Options, prefix: string): AsyncGenerator<string> {
  const { fs, cwd } = run.ctx;
  for (const name of await fs.readdir(fs.resolvePath(cwd, prefix || '.'))) {
    const path = fs.resolvePath(cwd, prefix + name);
    const entry = await (options.has('R') ? fs.stat(path) : fs.lstat(path));
    if (entry.isSymbolicLink) continue;
    if (!entry.isDirectory) {
      if (isIncluded(options, name)) yield prefix + name;
    } else if (!valuesOf(options, '/').some((glob) => matchesGlob(glob, name)))
      yield* walk(run, options, `${prefix}${name}/`);
  }
}

/** The last `--include` or `--exclude` that matches decides. With none, the file gets the opposite of the first. */
function isIncluded({ list }: Options, name: string): boolean {
  const rules = list.filter(([letter]) => letter === '<' || letter === '>');
  const rule = rules.findLast(([, glob]) => matchesGlob(glob, name));
  return rule ? rule[0] === '<' : rules[0]?.[0] !== '<';
}

async function filesToSearch(run: ToolRun, options: Options, names: string[]): Promise<string[]> {
  const { fs, cwd } = run.ctx;
  const recurses = options.has('r') || options.has('R');
  const files: string[] = [];
  let skipped = 0;
  for (const name of names.length > 0 ? names : [recurses ? '' : '-']) {
    const entry = await fs.stat(fs.resolvePath(cwd, name || '.')).catch(() => undefined);
    if (!recurses || !entry?.isDirectory) {
      if (isStdin(name) || isIncluded(options, name)) files.push(name);
    } else if (!name || !valuesOf(options, '/').some((glob) => matchesGlob(glob, name)))
      for await (const file of walk(run, options, name && name.replace(/\/*$/, '/'))) {
        if (isAbsentBinary(fs, fs.resolvePath(cwd, file))) skipped++;
        else files.push(file);
      }
  }
  if (skipped > 0 && !options.has('I'))
    run.warn(
      `left out ${skipped} of the repository's binary files, which are downloaded only if you name them`,
    );
  return files;
}

/** The matches of any of the patterns: the leftmost first, and of those the longest. */
function* matchesIn(line: string, patterns: Pattern[]): Generator<Match> {
  for (let from = 0; from < line.length;) {
    const [match] = patterns
      .flatMap((pattern) => pattern.find(line, from) ?? [])
      .sort((a, b) => a.start - b.start || b.end - a.end);
    if (!match) return;
    if (match.end > match.start) yield match;
    from = match.end > from ? match.end : from + ((line.codePointAt(from) ?? 0) > 0xffff ? 2 : 1);
  }
}

class Search {
  hasMatched = false;
  private readonly end: string;

  constructor(
    private readonly run: ToolRun,
    private readonly options: Options,
    private readonly patterns: PatternList,
    private readonly showsNames: boolean,
  ) {
    this.end = options.has('z') ? '\0' : '\n';
  }

  file(name: string, bytes: string): void {
    const { run, options, patterns, end } = this;
    const { has } = options;
    const isBinary = !has('a') && !has('z') && bytes.includes('\0');
    const lines =
      isBinary && has('I')
        ? []
        : splitLines(run.decode(isBinary ? bytes.replaceAll('\0', '\n') : bytes), end);
    const listing = options.list.findLast(([letter]) => letter === 'l' || letter === 'L')?.[0];
    const limit = Math.min(count(options.get('m'), Infinity), listing || has('q') ? 1 : Infinity);
    const inverts = has('v');
    const selected = new Set<number>();
    for (let index = 0; index < lines.length && selected.size < limit; index++) {
      const line = lines[index] ?? '';
      if (patterns.candidates(line).some((pattern) => pattern.test(line)) !== inverts) selected.add(index);
    }
    if (has('q')) this.hasMatched ||= selected.size > 0;
    else if (listing) {
      if (selected.size > 0 === (listing === 'l')) run.print(name + (has('Z') ? '\0' : '\n'));
    } else if (has('c')) run.print(`${this.label(name, ':')}${selected.size}\n`);
    else if (isBinary ? selected.size > 0 : !this.show(name, lines, selected))
      run.warn(`${name}: binary file matches`);
    this.hasMatched ||= selected.size > 0;
  }

  private label(name: string, mark: string): string {
    return this.showsNames ? name + (this.options.has('Z') ? '\0' : mark) : '';
  }

  /** Prints the selected lines with their context. False if it left out one that is not text. */
  private show(name: string, lines: string[], selected: Set<number>): boolean {
    const { run, patterns, end } = this;
    const { has, get } = this.options;
    const [before, after] = [count(get('B') ?? get('C'), 0), count(get('A') ?? get('C'), 0)];
    const separates = [...'ABC'].some(has) && !has('_');
    let offset = 0;
    const offsets = has('b') ? lines.map((line) => (offset += toBytes(line).length + 1)) : [];
    let [next, isText] = [-1, true];
    const print = (index: number, text: string, start = 0): void => {
      const mark = selected.has(index) ? ':' : '-';
      const position = has('b')
        ? (offsets[index - 1] ?? 0) + toBytes(lines[index]?.slice(0, start) ?? '').length + mark
        : '';
      if (RAW_BYTE.test(text) && !has('a') && !run.isBytewise) isText = false;
      else run.print(this.label(name, mark) + (has('n') ? index + 1 + mark : '') + position + text + end);
    };
    for (const chosen of selected) {
      const first = Math.max(chosen - before, next, 0);
      if (separates && first !== next && (next >= 0 || this.hasMatched)) run.print('--\n');
      for (next = first; next <= chosen + after && next < lines.length; next++) {
        const line = lines[next] ?? '';
        if (!has('o')) print(next, line);
        else if (selected.has(next) !== has('v'))
          for (const match of matchesIn(line, patterns.candidates(line)))
            print(next, match.groups[0] ?? '', match.start);
      }
    }
    return isText;
  }
}

/** `preset` is the option that `egrep` or `fgrep` stands for. */
export const grep = (...preset: string[]): Tool =>
  textTool(
    'grep',
    async (args, run) => {
      const given = args.map((arg, at) =>
        /^-[a-zA-Z]*[em]$|^--$/.test(args[at - 1] ?? '')
          ? arg
          : (SYNONYMS.get(arg) ?? arg.replace(/^-(?=\d+$)/, '-C')),
      );
      const options = parseOptions([...preset, ...given], 'EFGPivwxclLoqsbHhnaIrRZze:f:m:A:B:C:<:>:/:', LONG);
      const { has, operands } = options;
      if (options.get('*') === 'always') throw new Error('--color=always is not supported');
      const sources = has('e') || has('f') ? valuesOf(options, 'e') : operands.splice(0, 1);
      if (sources.length === 0 && !has('f')) throw new Error('give a pattern to search for');
      for (const name of valuesOf(options, 'f'))
        for (const line of splitLines(run.decode(await run.read(name)))) sources.push(line);
      const dialect = options.list.map(([letter]) => DIALECTS[letter]).findLast(Boolean) ?? 'basic';
      const whole = has('x') ? 'line' : has('w') ? 'word' : undefined;
      const patterns = new PatternList(
        sources.flatMap((source) => run.recode(source).split('\n')),
        dialect,
        { ignoreCase: has('i'), whole, isBytewise: run.isBytewise },
      );
      run.exitCode = 1;
      // GNU's reads nothing when no line can be selected.
      const selectsNone = has('v')
        ? !whole && sources.length > 0 && !sources.some(Boolean)
        : sources.length === 0;
      if ((selectsNone || options.get('m') === '0') && !has('L')) return;
      const files = await filesToSearch(run, options, operands);
      const naming = options.list.findLast(([letter]) => letter === 'h' || letter === 'H')?.[0];
      const isSeveral = operands.length > 1 || files.some((file) => file !== (operands[0] ?? '-'));
      const search = new Search(run, options, patterns, naming ? naming === 'H' : isSeveral);
      for (const file of files)
        for (const { bytes } of await run.inputs([file]))
          search.file(file === '-' ? '(standard input)' : file, bytes);
      if (has('s')) run.stderr = '';
      if (search.hasMatched && (run.exitCode === 1 || has('q'))) run.exitCode = 0;
    },
    2,
  );
