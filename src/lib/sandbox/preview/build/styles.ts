import type { SourceLocation } from '../messages';
import { applyEdits, countUpTo, lineStarts, type Edit } from './edits';
import { withEsbuild } from './esbuild';
import { EMPTY_URL, type PageFiles } from './page-files';

const COMMENT = String.raw`/\*[^]*?(?:\*/|$)`;
const STRING = String.raw`"(?:[^"\\\n]|\\[^])*"|'(?:[^'\\\n]|\\[^])*'`;
/** Comments and strings are matched too, so that nothing in them is taken for a link. */
const TOKEN = new RegExp(
  String.raw`${COMMENT}|(?<rule>@import\s*)?(?:url\(\s*(?<url>${STRING}|[^"'()]*)\s*\)|(?<string>${STRING}))(?<end>\s*;)?`,
  'gi',
);
const INERT = new RegExp(`${COMMENT}|${STRING}`, 'g');
const TAILWIND_RULE = /@(tailwind|apply|theme|utility|custom-variant|variant)\b/;
/** Packages of styles that come with Tailwind here. */
const TAILWIND_PACKAGE = /^(tailwindcss|tw-animate-css)(\/|$)/;

export interface StyleSheet {
  css: string;
  /** Only Tailwind can read it, so it belongs in a `<style type="text/tailwindcss">`. */
  isTailwind: boolean;
}

/** Embeds what a style sheet links to. `from` is where it starts, and `trail` has the sheets that import it. */
export async function linkStyles(
  files: PageFiles,
  css: string,
  from: SourceLocation,
  trail: string[] = [],
): Promise<StyleSheet> {
  const starts = lineStarts(css);
  const importers = [...trail, from.path];
  let isTailwind = TAILWIND_RULE.test(css.replace(INERT, ''));
  const edits: Edit[] = [];

  for (const { 0: token, index: at, groups: { rule = '', url, string, end = '' } = {} } of css.matchAll(
    TOKEN,
  )) {
    const href = (url ?? (rule && string))?.trim().replace(/^["']|["']$/g, '');
    if (!href || /^(data:|#)/i.test(href)) continue;
    const place = { path: from.path, line: from.line + countUpTo(starts, at) - 1 };
    const replace = (text: string): void => void edits.push({ at, end: at + token.length, text });
    const link = (address: string): string => `${rule}url(${quote(address)})${end}`;

    if (!rule) replace(link(await files.embed(href, place)));
    else if (TAILWIND_PACKAGE.test(href)) isTailwind = true;
    else {
      const sheet = await loadStyles(files, href, place, importers);
      // Tailwind cannot follow an import.
      if (typeof sheet === 'object' && sheet.isTailwind && end) {
        isTailwind = true;
        replace(sheet.css);
      } else replace(link(typeof sheet === 'string' ? sheet : files.urlOfText(sheet.css, 'text/css')));
    }
  }
  files.needsTailwind ||= isTailwind;
  return { css: applyEdits(css, edits), isTailwind };
}

/** The style sheet that a link names in the workspace. Otherwise the address to leave in its place. */
export async function loadStyles(
  files: PageFiles,
  href: string,
  from: SourceLocation,
  trail: string[] = [],
): Promise<StyleSheet | string> {
  const paths = files.pathsFor(href, from.path);
  if (paths.length === 0) return files.noteAddress(href);
  const file = await files.find(paths);
  if (!file) return files.embed(href, from);
  if (trail.includes(file.path)) return EMPTY_URL;
  return linkStyles(files, await files.sourceOf(file), { path: file.path, line: 1 }, trail);
}

/** Gives the classes of a CSS module names of their own. `code` is a module that exports those names. */
export async function scopeStyles(
  files: PageFiles,
  css: string,
  path: string,
): Promise<{ css: string; code: string }> {
  // esbuild makes the names from the file's own name, which two folders may share.
  const name = path.replace(/\.module\.css$/i, '').replace(/\W/g, '_');
  const { outputFiles } = await withEsbuild(files.host, (esbuild) =>
    esbuild.build({
      stdin: { contents: 'export { default } from "sheet"; export * from "sheet";' },
      bundle: true,
      write: false,
      format: 'esm',
      outdir: '/',
      logLevel: 'silent',
      plugins: [
        {
          name: 'sheet',
          setup(build) {
            build.onResolve({ filter: /^/ }, ({ kind, path: href }) =>
              kind === 'import-statement'
                ? { path: name, namespace: 'sheet' }
                : { path: href, external: true },
            );
            build.onLoad({ filter: /^/ }, () => ({ contents: css, loader: 'local-css' }));
          },
        },
      ],
    }),
  );
  const output = (extension: string): string =>
    outputFiles.find((file) => file.path.endsWith(extension))?.text ?? '';
  return { css: output('.css'), code: output('.js') };
}

function quote(address: string): string {
  return `"${address.replaceAll('"', '%22')}"`;
}
