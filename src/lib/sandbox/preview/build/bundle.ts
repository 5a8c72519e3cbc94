/** Builds a page from its own files. It runs in a worker. */
import type { PageScripts } from '../messages';
import { linkHtml, type LinkedHtml } from './html';
import type { BuildHost, Bundle, BundleOptions } from './host';
import { requireParsable } from './limits';
import { dataBlock } from './loader';
import { PageFiles, withLineFeeds } from './page-files';
import { ScriptElements } from './script-elements';
import { syntaxOf, type Syntax } from './compile';
import { entryOf } from './entry';
import { describe, moduleName, ScriptGraph } from './graph';

export async function bundle(
  path: string,
  source: string,
  options: BundleOptions,
  host: BuildHost,
): Promise<Bundle> {
  requireParsable(path, source.length);
  const text = withLineFeeds(source.replace(/^\uFEFF/, ''));
  const files = new PageFiles(path, text, host, options);
  const graph = new ScriptGraph(files);
  const elements = new ScriptElements(files, graph);
  // A file of any name can be given the language JSX or TSX in the canvas.
  const isModule = !text.trimStart().startsWith('<') && /^export default\b/m.test(text);
  const syntax = syntaxOf(path) ?? (isModule ? 'tsx' : undefined);
  const { markup, marks } = syntax
    ? await wrapComponent(files, graph, text, syntax)
    : await linkHtml(files, elements, text);

  const modules = await graph.finish();
  const scripts: PageScripts = {
    modules,
    classic: elements.classic,
    aliases: graph.aliases,
    inline: { path, marks },
  };
  const libraries = [...graph.libraries].sort();
  const usesTailwind = files.needsTailwind || libraries.some((name) => name.startsWith('@/components/ui'));
  files.paths.delete(path);
  return {
    markup,
    scripts: syntax || marks.length > 0 ? dataBlock(scripts) : '',
    hasInlineCode: elements.hasInlineCode,
    libraries,
    needsTailwind: usesTailwind && !elements.loadsTailwind,
    files: [...files.paths].sort(),
    addresses: [...files.addresses],
    problems: files.problems,
  };
}

async function wrapComponent(
  files: PageFiles,
  graph: ScriptGraph,
  text: string,
  syntax: Syntax,
): Promise<LinkedHtml> {
  const from = { path: files.page, line: 1 };
  let script = await graph.compile({ text, from, syntax, goal: 'module' });
  let entry = typeof script === 'string' ? undefined : entryOf(script);
  if (typeof entry === 'string') {
    files.report(entry, from);
    [script, entry] = [describe(entry, from), undefined];
  }
  const name = graph.addScript(moduleName(files.page), from, script, entry?.suffix);
  const start = graph.addCode('easel:start', entry?.start(name) ?? '', [name]);
  if (entry) for (const library of ['react', 'react-dom']) graph.addTarget({ library });
  files.needsTailwind = true;

  const title = files.page
    .replace(/^.*\/|\.\w+$/g, '')
    .replace(/[<&]/g, (sign) => `&#${sign.charCodeAt(0)};`);
  return {
    markup: [
      `<html lang="en"><head><meta name="viewport" content="width=device-width, initial-scale=1"><title>${title}</title>`,
      `</head><body><div id="${entry?.container ?? 'root'}"></div><script type="module">import "${start}";</script></body></html>`,
    ],
    marks: [],
  };
}
