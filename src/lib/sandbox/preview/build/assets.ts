/** Makes modules of the files that are not scripts. */
import { exactText } from '$lib/base/text';
import { fileKindOf } from '$lib/domain/file-kinds';
import { countUpTo, lineStarts } from './edits';
import { SourceError } from './esbuild';
import type { FoundFile } from './host';
import { withLineFeeds, type PageFiles } from './page-files';
import { linkStyles, scopeStyles, type StyleSheet } from './styles';
import { parse, printParseErrorCode, type ParseError } from 'jsonc-parser';

/** How an import asks for a file: by Vite's `?raw`, `?url` or `?inline`, or by `with { type: 'css' }`. */
export type Form = 'raw' | 'url' | 'inline' | 'sheet';

export async function assetModule(files: PageFiles, file: FoundFile, form?: Form): Promise<string> {
  const kind = fileKindOf(file);
  if (form === 'raw') return exporting(await files.textOf(file));
  if (form === 'url') return exporting(files.urlOf(file));
  if (kind?.id === 'css') return styleModule(files, file, form);
  if (kind?.id === 'json') return jsonModule(await files.textOf(file));
  if (/\.(s[ac]ss|less|vue|svelte)$/i.test(file.path))
    throw new SourceError([
      { text: `${file.path} cannot be compiled. Use CSS, JSX or TypeScript.`, line: 1 },
    ]);
  const isText = kind ? !kind.binary && kind.id !== 'svg' : exactText(file.bytes) !== undefined;
  return exporting(isText ? await files.textOf(file) : files.urlOf(file));
}

/** Code that adds a style sheet to the page. */
export function addingStyles({ css, isTailwind }: StyleSheet): string {
  const properties = JSON.stringify({ textContent: css, type: isTailwind ? 'text/tailwindcss' : 'text/css' });
  return `document.head.append(Object.assign(document.createElement('style'), ${properties}));`;
}

/** Code that adds a style sheet from the web. */
export function linkingStyles(href: string): string {
  const properties = JSON.stringify({ rel: 'stylesheet', href });
  return `document.head.append(Object.assign(document.createElement('link'), ${properties}));`;
}

async function styleModule(files: PageFiles, file: FoundFile, form?: Form): Promise<string> {
  const { path } = file;
  const source = await files.sourceOf(file);
  const scoped = /\.module\.css$/i.test(path) ? await scopeStyles(files, source, path) : undefined;
  const sheet = await linkStyles(files, scoped?.css ?? source, { path, line: 1 });
  if (form === 'inline') return exporting(sheet.css);
  if (form !== 'sheet') return addingStyles(sheet) + (scoped?.code ?? '');
  return `const sheet = new CSSStyleSheet(); sheet.replaceSync(${JSON.stringify(sheet.css)}); export default sheet;`;
}

/** As in Vite, each key of an object is an export too. */
function jsonModule(text: string): string {
  const keys = Object.keys(Object(parseJson(text)));
  const named = keys.filter((key) => /^[a-z_$][\w$]*$/i.test(key) && key !== 'default').slice(0, 1000);
  return [
    `const data = JSON.parse(${JSON.stringify(text)}); export default data;`,
    ...named.map((key, index) => `const _${index} = data.${key}; export { _${index} as ${key} };`),
  ].join('');
}

/** Throws a `SourceError`. Not every browser's own message gives the line. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    const errors: ParseError[] = [];
    parse(text, errors, { disallowComments: true });
    const [first] = errors;
    const reason = first
      ? printParseErrorCode(first.error)
          .replace(/\B[A-Z]/g, ' $&')
          .toLowerCase()
      : 'no value';
    const line = countUpTo(lineStarts(withLineFeeds(text)), first?.offset ?? 0);
    throw new SourceError([{ text: `This is not valid JSON: ${reason}.`, line }]);
  }
}

function exporting(value: string): string {
  return `export default ${JSON.stringify(value)};`;
}
