/* Gets a module's code ready to run. Files, TypeScript and packages take a wait, so they are fetched before `require` needs them. */
import { path } from '../builtins/path';
import { codedError, unsupported } from '../system/errors';
import { call } from '../system/parent';
import { locatedAt, placeIn, shortPath, type Place } from '../system/stack';
import { fetchFiles, fetchLikelyReads } from '../system/stored-files';
import type { Compiled, Launch } from '../protocol';
import { declaredFormat, manifestsAbove, readText, resolve } from './resolve';
import { transform, type Transformed } from './transform';

export interface Source extends Transformed {
  /** The source map of a TypeScript file. */
  map?: string;
  /** It is declared to be an ES module, and so lacks `require` and `__dirname`. */
  strict: boolean;
}

export type Entry = Pick<Launch, 'path' | 'code' | 'typescript' | 'inline' | 'mode'>;

/** By the TypeScript that was compiled. */
const compiled = new Map<string, Compiled>();
const packages = new Map<string, string>();

export class Sources {
  readonly #known = new Map<string, { text: string; source: Source }>();

  constructor(private readonly entry: Entry) {}

  /** Fetches what a module needs, and all that it names. A fault in one is left for when it is loaded. */
  async prepare(id: string, seen = new Set<string>()): Promise<void> {
    if (seen.has(id) || id.startsWith('node:')) return;
    seen.add(id);
    if (!id.startsWith('package:')) await fetchFiles([id, ...manifestsAbove(id)]);
    if (id.endsWith('.json')) return;
    if (id.startsWith('package:') && !packages.has(id))
      packages.set(id, await call('loadPackage', id.slice('package:'.length)));
    const text = this.#textOf(id) ?? '';
    if (!id.startsWith('package:')) await fetchLikelyReads(text, path.dirname(id));
    if (this.#isTypeScript(id) && !compiled.has(text)) compiled.set(text, await call('compile', text));
    const { imports = [], requires = [] } = orNothing(() => this.get(id)) ?? {};
    for (const specifier of [...imports.map((each) => each.specifier), ...requires]) {
      const next = orNothing(() => resolve(specifier, id, 'import'));
      if (next) await this.prepare(next, seen);
    }
  }

  get(id: string): Source {
    // Whether a run may use the network depends on who wrote the scripts, which are known by their names.
    if (!/^package:|\.[cm]?[jt]s$/.test(id) && id !== this.entry.path) {
      const message = `Cannot import ${shortPath(id)}. A script can import JavaScript, TypeScript and JSON files.`;
      throw codedError('ERR_UNKNOWN_FILE_EXTENSION', message, TypeError);
    }
    const text = this.#textOf(id);
    const known = this.#known.get(id);
    if (known && known.text === text) return known.source;
    const output =
      text !== undefined && this.#isTypeScript(id) ? compiled.get(text) : { code: text, map: undefined };
    if (text === undefined || !output)
      throw unsupported(`Loading ${id} with a computed require()`, [
        'await import()',
        "require('a literal')",
      ]);
    if ('error' in output) throw syntaxError(output.error.message, { ...output.error, path: id }, text);

    const isInline = id === this.entry.path && this.entry.inline;
    const declared = isInline || packages.has(id) ? undefined : declaredFormat(id);
    try {
      const source = {
        ...transform(output.code ?? '', declared),
        map: output.map,
        strict: declared === 'module',
      };
      this.#known.set(id, { text, source });
      return source;
    } catch (error) {
      const { loc, message } = error as SyntaxError & { loc?: Omit<Place, 'path'> };
      if (!loc) throw error;
      throw syntaxError(
        message.replace(/ \(\d+:\d+\)$/, ''),
        placeIn(output.map, { ...loc, path: id }),
        text,
      );
    }
  }

  #textOf(id: string): string | undefined {
    if (id.startsWith('package:')) return packages.get(id);
    return id === this.entry.path ? this.entry.code : readText(id);
  }

  #isTypeScript(id: string): boolean {
    return /\.[cm]?ts$/.test(id) || (id === this.entry.path && this.entry.typescript);
  }
}

function orNothing<Value>(work: () => Value): Value | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

const MAX_QUOTED_LENGTH = 200;

function syntaxError(message: string, place: Place, text: string): SyntaxError {
  const error = locatedAt(new SyntaxError(message), place);
  const line = text.split('\n')[place.line - 1]?.trimEnd();
  if (line && line.length <= MAX_QUOTED_LENGTH)
    error.stack += `\n\n${line}\n${line.slice(0, place.column).replace(/[^\t]/g, ' ')}^`;
  return error;
}
