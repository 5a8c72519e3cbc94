/* Loads CommonJS and ES modules, each of which can import the other kind. */
import { builtin } from './builtins';
import { path } from '../builtins/path';
import { fileURLToPath, pathToFileURL } from '../builtins/url';
import { codedError } from '../system/errors';
import { waitFor } from '../system/event-loop';
import { noteGrowth } from './heap-guard';
import { locatedAt, placeIn, registerSource, shortPath } from '../system/stack';
import { EsModule, type Imported, type Namespace } from './es-module';
import { readText, resolve } from './resolve';
import { Sources, type Entry, type Source } from './sources';

interface CommonJsModule {
  id: string;
  filename: string;
  path: string;
  exports: unknown;
  loaded: boolean;
  /** Scripts test it to tell whether they are the main module. */
  parent: object | null;
}

// eslint-disable-next-line no-eval -- Running the script is this worker's job, and the frame isolates it.
const evaluate = globalThis.eval;

const SCOPE = 'exports,require,module,__filename,__dirname';

export class Loader {
  readonly #sources: Sources;
  /** What scripts see as `require.cache`. */
  readonly #cache: Record<string, CommonJsModule> = Object.create(null);
  readonly #imported = new Map<string, Imported>();
  #main: CommonJsModule | undefined;

  constructor(private readonly entry: Entry) {
    this.#sources = new Sources(entry);
  }

  /** Must be awaited before a module is loaded. */
  prepare(id: string): Promise<void> {
    return this.#sources.prepare(id);
  }

  /** Throws if a file has a syntax error. */
  check(id: string): void {
    this.#sources.get(id);
  }

  /** Gives a promise for an ES module's end, or the value of the code for `node -p`. */
  runMain(): unknown {
    const { path: id, mode, inline } = this.entry;
    if (inline) this.#offerBuiltins();
    const source = this.#sources.get(id);
    if (source.format !== 'commonjs') return Promise.resolve().then(() => this.#link(id).evaluate());
    if (mode !== 'print') return void this.#require(id);
    return this.#run(
      id,
      { ...source, body: `return eval(${JSON.stringify(source.body)})` },
      this.#newModule(id),
    );
  }

  /** `node -e` can name these without importing them. */
  #offerBuiltins(): void {
    for (const name of ['assert', 'fs', 'os', 'path', 'readline', 'util'])
      Object.defineProperty(globalThis, name, {
        value: this.#require(`node:${name}`),
        writable: true,
        configurable: true,
      });
  }

  #newModule(id: string): CommonJsModule {
    const isMain = id === this.entry.path;
    const parent = isMain ? null : (this.#main ?? {});
    const module = {
      id: isMain ? '.' : id,
      filename: id,
      path: path.dirname(id),
      exports: {},
      loaded: false,
      parent,
    };
    if (isMain) this.#main = module;
    return module;
  }

  #requireFrom(from: string): object {
    const find = (specifier: string): string => resolve(String(specifier), from, 'require');
    const require = (specifier: string): unknown => this.#require(find(specifier));
    return Object.assign(require, { resolve: find, cache: this.#cache, main: this.#main });
  }

  #require(id: string): unknown {
    if (id.startsWith('node:')) {
      const createRequire = (from: string | URL): object =>
        this.#requireFrom(String(from).startsWith('file:') ? fileURLToPath(from) : String(from));
      return builtin(id.slice('node:'.length), createRequire);
    }
    if (this.#cache[id]) return this.#cache[id].exports;
    const source = id.endsWith('.json') ? undefined : this.#sources.get(id);
    if (source && source.format !== 'commonjs') return this.#requireEsModule(id);

    const module = (this.#cache[id] = this.#newModule(id));
    try {
      if (source) this.#run(id, source, module);
      else module.exports = parseJson(id);
    } catch (error) {
      Reflect.deleteProperty(this.#cache, id);
      throw error;
    }
    module.loaded = true;
    return module.exports;
  }

  #requireEsModule(id: string): unknown {
    const imported = this.#link(id);
    if (imported.evaluate()) {
      const message = `require() cannot load ${shortPath(id)}, which has a top-level await. Use import() instead.`;
      throw codedError('ERR_REQUIRE_ASYNC_MODULE', message);
    }
    return imported.namespace;
  }

  /** Calls a module's function. For an ES module that gives the generator of its body. */
  #run(id: string, source: Source, module: CommonJsModule, linker?: EsModule): unknown {
    const { format, head, body, map, strict } = source;
    const keyword = { commonjs: 'function', module: 'function*', async: 'async function*' }[format];
    // The inner function lets a module declare a `require` or `__dirname` of its own.
    const start = `(function($node,${strict ? '' : SCOPE}){return ${keyword}(){${head}`;
    const address = registerSource({ path: id, shift: start.length, map });
    const wrapper = evaluate(`${start}${body}\n}})\n//# sourceURL=${address}`);
    const node = {
      grew: noteGrowth,
      link: linker?.link.bind(linker),
      changed: linker?.changed.bind(linker),
      import: (specifier: unknown) => this.#import(String(specifier), id),
      meta: {
        url: pathToFileURL(id).href,
        filename: id,
        dirname: module.path,
        main: id === this.entry.path,
        resolve: (specifier: string) => resolve(specifier, id, 'import').replace(/^\//, 'file:///'),
      },
    };
    const scope = [module.exports, this.#requireFrom(id), module, id, module.path];
    return wrapper(node, ...scope).call(linker ? undefined : module.exports);
  }

  async #import(specifier: string, from: string): Promise<Namespace> {
    const id = resolve(specifier, from, 'import');
    await waitFor(this.prepare(id));
    const imported = this.#link(id);
    await imported.evaluate();
    return imported.namespace;
  }

  /** Sets a module up to be imported, with all that it imports, and runs none of them. */
  #link(id: string): Imported {
    const known = this.#imported.get(id);
    if (known) return known;
    const source = id.startsWith('node:') || id.endsWith('.json') ? undefined : this.#sources.get(id);
    if (!source || source.format === 'commonjs') {
      const imported: Imported = {
        namespace: {},
        evaluate: () => {
          const exports = this.#require(id) as Namespace;
          if (id.startsWith('node:')) imported.namespace = exports;
          else Object.assign(imported.namespace, source && exports, { default: exports });
          return undefined;
        },
      };
      this.#imported.set(id, imported);
      return imported;
    }

    const module = new EsModule(id, source);
    this.#imported.set(id, module);
    try {
      module.start(this.#run(id, source, this.#newModule(id), module) as Generator);
      module.connect(
        source.imports.map(({ specifier, ...place }) => {
          let target: string;
          try {
            target = resolve(specifier, id, 'import');
          } catch (error) {
            throw locatedAt(error as Error, placeIn(source.map, { ...place, path: id }));
          }
          return this.#link(target);
        }),
      );
    } catch (error) {
      this.#imported.delete(id);
      throw error;
    }
    return module;
  }
}

function parseJson(file: string): unknown {
  try {
    return JSON.parse(readText(file) ?? '');
  } catch (error) {
    throw new SyntaxError(`${shortPath(file)}: ${(error as Error).message}`, { cause: error });
  }
}
