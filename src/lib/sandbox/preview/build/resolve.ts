import { webAddress } from '../../frame/policy';
import { findLibrary } from '../libraries/find';
import type { FoundFile } from './host';
import { missingFile, type PageFiles } from './page-files';

/** What an import leads to. */
export type Target = { file: FoundFile } | { library: string } | { address: string } | { problem: string };

const EXTENSIONS = ['.tsx', '.ts', '.jsx', '.js', '.mjs', '.mts', '.json'];

/** Finds what imports mean, as a browser with the page's import map would, and otherwise as Vite would. */
export class Resolver {
  /** The `imports` of the page's own import maps. */
  readonly importMap = new Map<string, string>();

  constructor(private readonly files: PageFiles) {}

  resolve(specifier: string, from: string): Promise<Target> {
    const mapped = this.#mapped(specifier);
    return mapped === undefined ? this.#find(specifier, from) : this.#find(mapped, this.files.page);
  }

  #mapped(specifier: string): string | undefined {
    const [key] = [...this.importMap.keys()]
      .filter((each) => each === specifier || (each.endsWith('/') && specifier.startsWith(each)))
      .sort((a, b) => b.length - a.length);
    return key && this.importMap.get(key) + specifier.slice(key.length);
  }

  async #find(specifier: string, from: string): Promise<Target> {
    const { files } = this;
    if (/^(data|blob):/i.test(specifier)) return { address: specifier };
    const isAlias = specifier.startsWith('@/');
    const isPath = /^(\.\.?(\/|$)|\/(?!\/))/.test(specifier);
    const paths = isAlias ? aliasedPaths(specifier, from) : isPath ? files.pathsFor(specifier, from) : [];
    const file = paths.length > 0 ? await files.find(paths.flatMap(spellingsOf)) : undefined;
    if (file) return { file };

    const address = webAddress(specifier)?.href;
    const library = findLibrary(address ?? asShadcnName(specifier, paths), files.pageText);
    if (library) return { library };
    if (address) return { address };
    if (isPath || (isAlias && !specifier.startsWith('@/components/ui/')))
      return { problem: missingFile(from, isAlias ? specifier : (paths[0] ?? specifier)) };
    return { problem: unknownPackage(specifier, await files.host.librarySummary(specifier)) };
  }
}

/** `@/` is the `src` folder of a project, or the project itself. Any folder above the file may be the project. */
function aliasedPaths(specifier: string, from: string): string[] {
  const rest = specifier.slice(2).replace(/\?.*/, '');
  const steps = from.split('/');
  const folders = steps.map((_, depth) =>
    steps
      .slice(0, depth)
      .map((step) => `${step}/`)
      .join(''),
  );
  const sources = folders.filter((folder) => /(^|\/)src\/$/.test(folder)).reverse();
  const roots = [...sources, ...folders.flatMap((folder) => [`${folder}src/`, folder])];
  return [...new Set(roots)].map((root) => root + rest);
}

/** Models also import shadcn's components by a relative path, such as `./components/ui/card`. */
function asShadcnName(specifier: string, [path = '']: string[]): string {
  const name = /(?:^|\/)(components\/ui\/[\w-]+)$/.exec(path)?.[1];
  return name ? `@/${name}` : specifier;
}

/** An import may leave out the extension or `index`, and TypeScript names a file by what it compiles to. */
function spellingsOf(path: string): string[] {
  const index = path.replace(/([^/])$/, '$1/') + 'index';
  const stem = /^(.*\.[cm]?)jsx?$/.exec(path)?.[1];
  if (stem) return [path, `${stem}ts`, `${stem}tsx`, `${stem}jsx`];
  return [path, ...[path, index].flatMap((each) => EXTENSIONS.map((extension) => each + extension))];
}

function unknownPackage(specifier: string, summary: string): string {
  const name = specifier.slice(0, 100);
  if (name.startsWith('node:')) return `"${name}" is part of Node.js, and cannot be used in a page.`;
  if (name.startsWith('@/')) return `"${name}" is neither in the workspace nor built in. ${summary}`;
  return (
    `"${name}" is not a built-in library. ${summary} Another package can be imported by its full address, such as ` +
    `https://esm.sh/${name}?external=react,react-dom, once that host is allowed in the preview.`
  );
}
