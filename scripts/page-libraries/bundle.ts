import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { relative, resolve } from 'node:path';
import { compileFunction } from 'node:vm';
import { build, normalizePath, type Rolldown } from 'vite';
import type { PageLibrary } from '../../src/lib/engines/page-libraries.ts';
import {
  CATALOGUE,
  libraryOf,
  type BuiltLibrary,
  type BuiltModule,
} from '../../src/lib/sandbox/preview/libraries/catalogue.ts';
import { canonicalName } from '../../src/lib/sandbox/preview/libraries/names.ts';
import { licenceOf, packageFolderOf, SHADCN_LICENCE } from '../licences.ts';
import { ICON_PACKAGES, iconDrawings } from './icons.ts';
import { readableReactErrors } from './react-errors.ts';

const SOURCES = 'src/lib/sandbox/preview/libraries/sources';

/** What one library takes from another. It has its own copy of anything else. */
const SHARED = ['react', 'react-dom', 'react-dom/client', 'react/jsx-runtime', 'recharts', 'react-hook-form'];

const require = createRequire(resolve('package.json'));

const ALIASES: Partial<Record<PageLibrary, Record<string, string>>> = {
  // Its own react-is does not know the elements of React 19, and so misses the children of a fragment.
  recharts: { 'react-is': require.resolve('react-is') },
  // Its addons import the package by its real name.
  'three-r128': { three: 'three-r128' },
};

/** Bundles a library, and names the packages and the files of ours that went into it. */
export async function bundleLibrary(
  library: PageLibrary,
): Promise<{ built: BuiltLibrary; packages: string[]; sources: string[] }> {
  const names = Object.keys(CATALOGUE[library]);
  const chunks = await bundle(library);
  const nameOf = (file: string): string => {
    const chunk = chunks.find(({ fileName }) => fileName === file);
    if (!chunk) return canonicalName(file) ?? file;
    return (chunk.isEntry && names[Number(chunk.name)]) || `easel/${library}/${file}`;
  };

  const modules: Record<string, BuiltModule> = {};
  for (const { fileName, code, ...chunk } of chunks) {
    const imports = [...new Set([...chunk.imports, ...chunk.dynamicImports])].filter(
      (file) => file !== fileName,
    );
    const linked = imports.reduce((text, file) => relink(text, file, nameOf(file)), code);
    modules[nameOf(fileName)] = {
      code: inlinable(linked),
      imports: [...new Set(imports.map(nameOf))],
      exports: [],
    };
  }
  const run = runner(modules);
  for (const [name, module] of Object.entries(modules))
    if (names.includes(name)) module.exports = Object.keys(run(name)).filter((key) => /^[\w$]+$/.test(key));

  const files = chunks
    .flatMap(({ moduleIds }) => moduleIds)
    .filter((id) => !id.startsWith('\0'))
    .map((id) => normalizePath(relative('.', id.replace(/\?.*/, ''))));
  const folders = files.flatMap((file) => packageFolderOf(file) ?? []);
  const packages = [...new Set([...folders, ...(library === 'lucide' ? ICON_PACKAGES : [])])].sort();
  const sources = files.filter((file) => file.startsWith(SOURCES));
  return { built: { modules, notices: noticesOf(packages, sources) }, packages, sources };
}

async function bundle(library: PageLibrary): Promise<Rolldown.OutputChunk[]> {
  const entries = Object.values(CATALOGUE[library]).map((source) =>
    source.startsWith('./') ? resolve(SOURCES, source) : source,
  );
  const { output } = (await build({
    configFile: false,
    publicDir: false,
    logLevel: 'error',
    plugins: [iconDrawings(), readableReactErrors(resolve(SOURCES, 'react/errors.ts'))],
    define: { 'process.env.NODE_ENV': '"production"' },
    oxc: { jsx: { runtime: 'automatic', development: false } },
    resolve: { alias: ALIASES[library], conditions: ['module', 'browser', 'production'] },
    build: {
      write: false,
      modulePreload: false,
      rolldownOptions: {
        input: { ...entries } as Record<number, string>,
        external: SHARED.filter((name) => libraryOf(canonicalName(name) ?? name) !== library),
        preserveEntrySignatures: 'strict',
        output: {
          format: 'cjs',
          minify: true,
          comments: false,
          entryFileNames: 'entry-[name].js',
          chunkFileNames: '[name]-[hash].js',
        },
      },
    },
  })) as Rolldown.RolldownOutput;
  return output.filter((file) => file.type === 'chunk');
}

function relink(code: string, file: string, name: string): string {
  return code.replace(/require\(([`'"])(?:\.\/)?([^`'"]+)\1\)/g, (call, _, path) =>
    path === file ? `require("${name}")` : call,
  );
}

/** Only running a CommonJS module shows what it exports. */
function runner(modules: Record<string, BuiltModule>): (name: string) => object {
  const started = new Map<string, { exports: object }>();
  return function run(name) {
    const code = modules[name]?.code;
    if (code === undefined) return require(name) as object;
    const module = started.get(name) ?? { exports: {} };
    if (!started.has(name)) {
      started.set(name, module);
      compileFunction(code, ['module', 'exports', 'require'])(module, module.exports, run);
    }
    return module.exports;
  };
}

/** Minified code has these only in strings and patterns, where an escape means the same. */
function inlinable(code: string): string {
  return code.replace(/<(?=\/script|!--)/gi, '\\x3C');
}

/** Packages with the same licence text share one copy of it. The result is safe inside a comment in a `<script>`. */
function noticesOf(packages: string[], sources: string[]): string {
  const headings = new Map<string, string>();
  const licences = packages.map(licenceOf);
  if (sources.some((file) => file.includes('/shadcn/'))) licences.push(SHADCN_LICENCE);
  for (const { heading, texts } of licences) {
    const text = texts.join('\n').trim();
    headings.set(text, (headings.get(text) ?? '') + heading);
  }
  if (sources.length > 0) headings.set(readFileSync('LICENSE', 'utf8').trim(), 'Easel (MIT)\n');
  return [...headings]
    .map(([text, heading]) => `${heading}\n${text}`)
    .join('\n\n')
    .replace(/\*(?=\/)|<(?=\/script|!--)/gi, '$& ');
}
