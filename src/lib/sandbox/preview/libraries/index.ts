/** The libraries that a page can use without the network. docs/development/pages.md explains how they are built. */
import { belongsToOtherReact, scriptAt, type ClassicScript } from './addresses';
import { CATALOGUE } from './catalogue';
import { loadModules, type Loaded } from './load';
import { memberOf } from './names';
import { LIBRARY_SUMMARY } from './summary';
import { asMember, asModule, asScript } from './wrap';

/** Says what exists, for the error about an import that does not. */
export function librarySummary(missing: string): string {
  const folder = /^(@\/components\/ui|three\/(addons|examples))\//
    .exec(missing)?.[0]
    .replace('examples', 'addons');
  if (!folder) return LIBRARY_SUMMARY;
  const names = Object.keys({ ...CATALOGUE.shadcn, ...CATALOGUE.three }).filter((name) =>
    name.startsWith(folder),
  );
  return `Built in under ${folder}: ${names
    .map((name) => name.slice(folder.length))
    .sort()
    .join(', ')}.`;
}

/**
 * The code of ES modules by import name: those that `findLibrary` named, and all that they import. Each key belongs in
 * the page's import map. It rejects with a sentence for the user if a library is not stored and cannot be downloaded.
 */
export async function loadLibraries(names: Iterable<string>): Promise<Map<string, string>> {
  const wanted = [...names];
  const loaded = await loadModules(wanted.map((name) => memberOf(name)?.module ?? name));
  const code = new Map([...loaded.modules].map(([name, module]) => [name, asModule(name, module)]));
  for (const name of wanted) {
    const part = memberOf(name);
    if (part) code.set(name, asMember(part.module, part.member));
  }
  for (const [name, text] of [...code].slice(0, 1)) code.set(name, `${text}\n${noticesOf(loaded)}`);
  return code;
}

/** Our copy of a classic script on a CDN. Its code can be inlined in a `<script>` as it is. */
export async function loadAddress(href: string, pageText = ''): Promise<string | undefined> {
  const script = belongsToOtherReact(href, pageText) ? undefined : scriptAt(href);
  return script && classic(script);
}

/** Markup that gives a component Tailwind and the theme of shadcn/ui. */
export async function appHead(): Promise<string> {
  const code = await classic({
    modules: ['easel/tailwind-app'],
    setup: `require('easel/tailwind-app').startApp();`,
  });
  return `<script>${code}</script>`;
}

async function classic({ modules, setup }: ClassicScript): Promise<string> {
  if (modules.length === 0) return '';
  const loaded = await loadModules(modules);
  return `${asScript(loaded.modules, setup)}\n${noticesOf(loaded)}`;
}

/** The licences travel with the code, so an exported page has them too. */
function noticesOf({ libraries }: Loaded): string {
  return [...libraries.values()].map(({ notices }) => `/*!\n${notices}\n*/`).join('\n');
}
