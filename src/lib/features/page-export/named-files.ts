/** Finds the workspace files that a text names. Only running a page tells what it loads, so this errs towards finding one. */
import { linkedPath } from '$lib/domain/links';

const LONGEST_ADDRESS = 500;
const LINK = /\bhref\s*=\s*(?:"([^"\n]*)"|'([^'\n]*)'|([^\s"'>]+))/gi;
const STYLE_ADDRESS = /url\(\s*([^"'()\s]+)/g;

export interface Names {
  /** The targets of links. A folder stands for its `index.html`. */
  linked: string[];
  /** Files whose address is in another string. */
  quoted: string[];
  /** Files that fit an address which is put together, such as `img/${name}.png` or `'img/' + name`. */
  fitting: string[];
}

/** An address counts as relative to each of the files in `bases`. `paths` are those of the whole workspace. */
export function namesIn(text: string, bases: string[], paths: ReadonlySet<string>): Names {
  const resolve = (hrefs: Iterable<string>): string[] =>
    [...hrefs].flatMap((href) => bases.flatMap((base) => linkedPath(href, base)?.normalize('NFC') ?? []));
  const exists = (path: string): boolean => paths.has(path);

  const links = Array.from(text.matchAll(LINK), (match) => match.slice(1).join('').replaceAll('&amp;', '&'));
  const strings = new Set(Array.from(text.matchAll(STYLE_ADDRESS), ([, href = '']) => href));
  const patterns = new Map<string, { start: string; end: string }>();
  for (const [string, isContinued] of stringsIn(
    text.replace(LINK, (link) => (/\$\{|\+/.test(link) ? link : '')),
  )) {
    if (string.includes('.')) strings.add(string);
    const pattern = patternOf(string, isContinued);
    if (pattern) patterns.set(string, pattern);
  }

  return {
    linked: resolve(new Set(links))
      .flatMap((path) => [path, path.replace(/[^/]$/, '$&/') + 'index.html'])
      .filter(exists),
    quoted: resolve(strings).filter(exists),
    fitting: [...patterns.values()].flatMap(({ start, end }) =>
      resolve([start]).flatMap((from) =>
        [...paths].filter((path) => path.startsWith(from) && path.endsWith(end)),
      ),
    ),
  };
}

/** What stands between two like quotes, and whether a `+` follows. That needs no parser, and so suits any language. */
function* stringsIn(text: string): Generator<[string, boolean]> {
  for (const quote of ['"', "'", '`']) {
    const pieces = text.split(quote);
    for (let at = 1; at < pieces.length - 1; at++) {
      const [piece = '', next = ''] = pieces.slice(at, at + 2);
      if (piece.length <= LONGEST_ADDRESS && !piece.includes('\n')) yield [piece, /^\s*\+/.test(next)];
    }
  }
}

/** A pattern needs a folder, or a start and an extension. With less, it would fit files that have nothing to do with the page. */
function patternOf(string: string, isContinued: boolean): { start: string; end: string } | undefined {
  const [start = '', ...rest] = string.split('${');
  if (rest.length === 0 && !isContinued) return undefined;
  const end = /\}[^{}?#]*(\.\w+)$/.exec(string)?.[1] ?? '';
  return /\w\//.test(start) || (end && /\w/.test(start)) ? { start, end } : undefined;
}
