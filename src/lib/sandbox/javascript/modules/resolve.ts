import { foldersOf } from '$lib/domain/paths';
import { BUILTIN_NAMES, OTHER_NODE_MODULES } from './builtin-names';
import { path } from '../builtins/path';
import { fileURLToPath } from '../builtins/url';
import { codedError, unsupported } from '../system/errors';
import { shortPath } from '../system/stack';
import { volume } from '../system/volume';
import { PACKAGES } from '../protocol';

const EXTENSIONS = ['', '.js', '.ts', '.json', '.mjs', '.cjs', '.mts', '.cts'];

export function readText(file: string): string | undefined {
  const entry = volume.find(file);
  return entry?.content && new TextDecoder().decode(volume.read(entry));
}

function manifestIn(folder: string): { type?: string; main?: string } | undefined {
  const file = path.join(folder, 'package.json');
  const text = readText(file);
  try {
    return text === undefined ? undefined : Object(JSON.parse(text));
  } catch {
    throw codedError('ERR_INVALID_PACKAGE_CONFIG', `Invalid package config ${shortPath(file)}.`);
  }
}

/** Where `declaredFormat` may look for a package.json. */
export function manifestsAbove(file: string): string[] {
  return foldersOf(file).map((folder) => `${folder}/package.json`);
}

/** The format that a file's extension or the nearest package.json gives it. */
export function declaredFormat(file: string): 'commonjs' | 'module' | undefined {
  if (/\.m[jt]s$/.test(file)) return 'module';
  // TypeScript writes `import` in a CommonJS file too.
  if (file.endsWith('.cjs')) return 'commonjs';
  for (
    let folder = path.dirname(file);
    folder !== '/' && !file.endsWith('.cts');
    folder = path.dirname(folder)
  ) {
    const manifest = manifestIn(folder);
    if (manifest) return manifest.type === 'module' ? 'module' : undefined;
  }
  return undefined;
}

function findFile(target: string): string | undefined {
  const withExtensions = (stem: string): string | undefined =>
    // In TypeScript, `./a.js` also stands for `./a.ts`.
    [...EXTENSIONS.map((extension) => stem + extension), stem.replace(/js$/, 'ts')].find(
      (each) => volume.find(each)?.content,
    );
  return (
    withExtensions(target) ??
    withExtensions(path.join(target, manifestIn(target)?.main ?? 'index')) ??
    withExtensions(path.join(target, 'index'))
  );
}

/** Gives a file's absolute path, `node:` and a built-in module's name, or `package:` and a package's. */
export function resolve(specifier: string, from: string, by: 'import' | 'require'): string {
  const code = by === 'import' ? 'ERR_MODULE_NOT_FOUND' : 'MODULE_NOT_FOUND';
  if (/^(\.\.?(\/|$)|\/|file:)/.test(specifier)) {
    const target = specifier.startsWith('file:') ? fileURLToPath(specifier) : specifier;
    const file = findFile(path.resolve(path.dirname(from), target));
    if (file) return file;
    throw codedError(code, `Cannot find module '${specifier}' from ${shortPath(from)}`);
  }
  const name = specifier.replace(/^node:/, '');
  if (BUILTIN_NAMES.some((each) => each === name)) return `node:${name}`;
  if (name !== specifier || OTHER_NODE_MODULES.includes(name.replace(/\/.*/, '')))
    throw unsupported(`The module node:${name}`, [...BUILTIN_NAMES]);
  if (PACKAGES.includes(name)) return `package:${name}`;
  throw codedError(
    code,
    `Cannot find package '${specifier}'. Easel has no npm. Scripts can import workspace files, ` +
      `${PACKAGES.join(', ')}, and these modules of Node: ${BUILTIN_NAMES.join(', ')}.`,
  );
}
