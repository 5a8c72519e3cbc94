/** Shell patterns, for file names, `case` and `[[ … == … ]]`. */
import type { FsStat, IFileSystem } from 'just-bash/browser';

/** Takes the positions in a text that the pattern so far can reach, in rising order, and gives those after this part. */
type Step = (text: string[], starts: number[]) => number[];

export interface PatternOptions {
  extglob?: boolean;
  ignoreCase?: boolean;
}

const CLASSES: Record<string, string> = {
  alnum: '\\p{L}\\d',
  alpha: '\\p{L}',
  blank: ' \\t',
  cntrl: '\\p{Cc}',
  digit: '\\d',
  graph: '\\p{L}\\p{M}\\p{N}\\p{P}\\p{S}',
  lower: '\\p{Ll}',
  print: '\\P{Cc}',
  punct: '\\p{P}\\p{S}',
  space: '\\s',
  upper: '\\p{Lu}',
  word: '\\w',
  xdigit: '\\da-fA-F',
};
const TOKEN = /\\.|\[[!^]?\]?(?:\[:\w+:\]|\\.|[^\]])*?(?<!^\[[!^]?)\]|[@*+?!]\(|./suy;
const MEMBER = /\[:(\w+):\]|\\?(.)(?:-\\?(.))?/gsu;

const union = (lists: number[][]): number[] => [...new Set(lists.flat())].sort((a, b) => a - b);
const from = (start: number, text: string[]): number[] =>
  Array.from({ length: text.length + 1 - start }, (_, index) => start + index);

function single(fits: (character: string) => boolean): Step {
  return (text, starts) =>
    starts.filter((at) => at < text.length && fits(text[at] as string)).map((at) => at + 1);
}

function bracket(token: string, ignoreCase?: boolean): Step {
  const [, negated, body = ''] = /^\[([!^]?)(.*)\]$/s.exec(token) ?? [];
  const code = (character: string): string => `\\u{${character.codePointAt(0)?.toString(16)}}`;
  const members = body.replace(MEMBER, (_, name?: string, low = '', high = low) =>
    name ? (CLASSES[name] ?? '') : low <= high ? `${code(low)}-${code(high)}` : '',
  );
  const set = new RegExp(`[${negated && '^'}${members}]`, ignoreCase ? 'iu' : 'u');
  return single((character) => set.test(character));
}

function group(kind: string, alternatives: Step[]): Step {
  const once: Step = (text, starts) => union(alternatives.map((step) => step(text, starts)));
  if (kind === '@') return once;
  if (kind === '?') return (text, starts) => union([starts, once(text, starts)]);
  if (kind === '!') {
    const missed = (text: string[], start: number): number[] => {
      const matched = new Set(once(text, [start]));
      return from(start, text).filter((end) => !matched.has(end));
    };
    return (text, starts) => union(starts.map((start) => missed(text, start)));
  }
  return (text, starts) => {
    const reached = new Set(kind === '*' ? starts : []);
    for (let fresh = starts; fresh.length > 0;) {
      fresh = once(text, fresh).filter((end) => !reached.has(end));
      for (const end of fresh) reached.add(end);
    }
    return union([[...reached]]);
  };
}

/** Gives a test of whole texts. It follows every way through the pattern at once, so it never backtracks. */
export function compilePattern(
  pattern: string,
  { extglob, ignoreCase }: PatternOptions,
): (text: string) => boolean {
  const fold = (text: string): string => (ignoreCase ? text.toLowerCase() : text);
  let rest = pattern;
  function sequence(inGroup: boolean): Step {
    const steps: Step[] = [];
    while (rest && !(inGroup && /^[|)]/.test(rest))) {
      TOKEN.lastIndex = 0;
      let token = TOKEN.exec(rest)?.[0] ?? rest;
      if (/^[^\\]\($/.test(token) && !(extglob && rest.includes(')'))) token = token.charAt(0);
      rest = rest.slice(token.length);
      if (token === '*') steps.push((text, [first]) => (first === undefined ? [] : from(first, text)));
      else if (token === '?') steps.push(single(() => true));
      else if (/^\[./s.test(token)) steps.push(bracket(token, ignoreCase));
      else if (/^[^\\]\($/.test(token)) steps.push(group(token.charAt(0), alternatives()));
      else {
        const wanted = fold(token.replace(/^\\(?=.)/s, ''));
        steps.push(single((character) => fold(character) === wanted));
      }
    }
    return (text, starts) => steps.reduce((reached, step) => step(text, reached), starts);
  }
  function alternatives(): Step[] {
    const first = sequence(true);
    const more = rest.startsWith('|');
    rest = rest.slice(1);
    return more ? [first, ...alternatives()] : [first];
  }
  const whole = sequence(false);
  return (text) => {
    const characters = [...text];
    return whole(characters, [0]).at(-1) === characters.length;
  };
}

export interface GlobOptions extends PatternOptions {
  fs: IFileSystem;
  cwd: string;
  dotglob: boolean;
  globstar: boolean;
  /** GLOBIGNORE is set, which also makes patterns match hidden files. */
  hasGlobignore: boolean;
}

/** The paths that a pattern matches, sorted. */
export async function expandGlob(pattern: string, options: GlobOptions): Promise<string[]> {
  const { fs, cwd, globstar } = options;
  const hidden = options.dotglob || options.hasGlobignore;
  const namesIn = (folder: string): Promise<string[]> =>
    fs.readdir(fs.resolvePath(cwd, folder || '.')).catch(() => []);
  const entryOf = (path: string, look: 'stat' | 'lstat'): Promise<FsStat | undefined> =>
    fs[look](fs.resolvePath(cwd, path || '.')).catch(() => undefined);

  /** `folder` is empty or ends with a slash. */
  async function walk(folder: string, [segment, ...rest]: string[]): Promise<string[]> {
    if (!segment)
      return (await entryOf(folder, 'stat'))?.isDirectory
        ? rest.length > 0
          ? walk(`${folder}/`, rest)
          : [folder]
        : [];
    const descend = (name: string): Promise<string[]> | string[] =>
      rest.length > 0 ? walk(`${folder}${name}/`, rest) : [folder + name];
    if (!/[*?[(]/.test(segment.replace(/\\./gs, ''))) {
      const name = segment.replace(/\\(.)/gs, '$1');
      return (await entryOf(folder + name, 'lstat')) ? descend(name) : [];
    }
    const names = (await namesIn(folder)).filter(
      (name) => hidden || name[0] !== '.' || /^\\?\.|^.\((.*\|)?\./.test(segment),
    );
    if (!globstar || segment !== '**')
      return (await Promise.all(names.filter(compilePattern(segment, options)).map(descend))).flat();
    const found = await walk(folder, rest.length > 0 ? rest : ['']);
    for (const name of names) {
      const below = (await entryOf(folder + name, 'lstat'))?.isDirectory
        ? await walk(`${folder}${name}/`, [segment, ...rest])
        : [];
      found.push(...(rest.length > 0 ? below : [folder + name, ...below.slice(1)]));
    }
    return found;
  }
  return [...new Set(await walk('', pattern.split('/')))].filter(Boolean).sort();
}
