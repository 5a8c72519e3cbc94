/** Reads which files the `.gitattributes` files give to Git LFS. */
import { foldersOf } from '$lib/domain/paths';
import { matcherOf } from './attribute-pattern';

export const ATTRIBUTES = '.gitattributes';

const MACRO = '[attr]';
const LINE = /^\s*(?:"((?:\\.|[^"\\])*)"|([^\s#]\S*))(.*)$/s;
const ESCAPES: Record<string, string> = { t: '\t', n: '\n', r: '\r' };

interface Line {
  pattern: string;
  attributes: string[];
  matches(path: string): boolean;
}

/** `read` gives the text of an attributes file, or an empty one if there is none. It is asked once for each. */
export function lfsRules(read: (path: string) => Promise<string>): (path: string) => Promise<boolean> {
  const files = new Map<string, Promise<Line[]>>();
  const linesIn = (folder: string): Promise<Line[]> => {
    const lines = files.get(folder) ?? read(folder + ATTRIBUTES).then(parse);
    files.set(folder, lines);
    return lines;
  };
  return async (path) => {
    const root = await linesIn('');
    const values = new Map<string, string>();
    // The nearest file, its last line and the last word of that come first, and the first value of an attribute stays.
    const assign = (attributes: string[] = []): void => {
      for (const attribute of attributes.toReversed()) {
        const name = attribute.replace(/^[-!]|=.*/g, '');
        if (values.has(name)) continue;
        values.set(name, attribute);
        assign(root.findLast(({ pattern }) => pattern === MACRO + attribute)?.attributes);
      }
    };
    for (const folder of ['', ...foldersOf(path).map((each) => `${each}/`)].toReversed())
      for (const line of (await linesIn(folder)).toReversed())
        if (line.matches(path.slice(folder.length))) assign(line.attributes);
    return values.get('filter') === 'filter=lfs';
  };
}

function parse(text: string): Line[] {
  return text.split('\n').flatMap((line) => {
    const [, quoted, plain, rest = ''] = LINE.exec(line) ?? [];
    const pattern = quoted === undefined ? plain : unquote(quoted);
    // Git skips a negated pattern.
    if (!pattern || pattern.startsWith('!')) return [];
    const matches = pattern.startsWith(MACRO) ? () => false : matcherOf(pattern);
    return { pattern, attributes: rest.trim().split(/\s+/), matches };
  });
}

/** A quoted pattern is a C string, which may spell the bytes of a character in octal. */
function unquote(text: string): string {
  return text.replace(/(?:\\[0-3][0-7]{2})+|\\(.)/g, (escape, character?: string) => {
    if (character) return ESCAPES[character] ?? character;
    const bytes = Uint8Array.from(escape.slice(1).split('\\'), (octal) => parseInt(octal, 8));
    return new TextDecoder().decode(bytes);
  });
}
