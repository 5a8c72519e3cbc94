/** A pathspec is Git's way to name files: a file, a folder, or a pattern whose `*` also matches slashes. */

export type PathFilter = (path: string) => boolean;

const EXCLUDE = /^:(?:[!^]|\(exclude\))/;
const FROM_ROOT = /^:(?:\/|\(top\))/;

/** `locate` turns a path from the working directory into one from the root. No pathspec at all means every file. */
export function pathFilter(pathspecs: string[], locate: (path: string) => string): PathFilter {
  const filterOf = (pathspec: string): PathFilter =>
    matcherOf(FROM_ROOT.test(pathspec) ? pathspec.replace(FROM_ROOT, '') : locate(pathspec));
  const included = pathspecs.filter((each) => !EXCLUDE.test(each)).map(filterOf);
  const excluded = pathspecs
    .filter((each) => EXCLUDE.test(each))
    .map((each) => filterOf(each.replace(EXCLUDE, '')));
  return (path) =>
    (included.length === 0 || included.some((matches) => matches(path))) &&
    !excluded.some((matches) => matches(path));
}

function matcherOf(pattern: string): PathFilter {
  // The pieces between stars are found one after another, since one expression with many stars could take very long.
  const pieces = pattern.split(/\*+/).map((piece, at, all) => {
    const source = piece.replace(/\[!?[^\]\\]+\]|[^\w/]/gu, (part) => {
      if (part === '?') return '.';
      return part.startsWith('[') && part.length > 1
        ? classOf(part)
        : `\\u{${part.codePointAt(0)?.toString(16)}}`;
    });
    return new RegExp(`${at === 0 ? '^' : ''}${source}${at === all.length - 1 ? '$' : ''}`, 'gu');
  });
  const fits = (path: string): boolean => {
    let from = 0;
    return pieces.every((piece) => {
      piece.lastIndex = from;
      const found = piece.test(path);
      from = piece.lastIndex;
      return found;
    });
  };
  return (path) => pattern === '' || path === pattern || path.startsWith(`${pattern}/`) || fits(path);
}

/** A backward range, as in a folder named `[user-id]`, is no error to Git, and matches only its first character. */
function classOf(brackets: string): string {
  const members = brackets
    .slice(1, -1)
    .replace(/(.)-(.)/gu, (range, from: string, to: string) => (from <= to ? range : from));
  return `[${members.replace(/^!/, '^')}]`;
}
