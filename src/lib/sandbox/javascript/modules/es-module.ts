import { locatedAt, placeIn } from '../system/stack';
import type { Source } from './sources';
import type { Binding, Request } from './transform';

export type Namespace = Record<string, unknown>;

/** A module of any kind, as an importer sees it. */
export interface Imported {
  namespace: Namespace;
  /** Runs it unless it has run. Gives a promise only if there is a top-level `await` to wait for. */
  evaluate(): Promise<void> | undefined;
}

/** Runs an ES module that transform.ts has rewritten, and keeps its imports up to date. */
export class EsModule implements Imported {
  readonly namespace: Namespace = Object.create(null, { [Symbol.toStringTag]: { value: 'Module' } });
  readonly #importers = new Set<EsModule>();
  #dependencies: Imported[] = [];
  #setters: ((value: unknown) => void)[] = [];
  #body: Generator | AsyncGenerator | undefined;
  #outcome: { done?: Promise<void>; error?: unknown } | undefined;

  constructor(
    private readonly id: string,
    private readonly source: Source,
  ) {}

  /** The module's own code calls this, before its first statement. */
  link(getters: [string, () => unknown][], setters: ((value: unknown) => void)[]): void {
    for (const [name, get] of getters) this.#export(name, get);
    for (const [name, binding] of this.source.reexports) this.#export(name, () => this.#read(binding));
    this.#setters = setters;
  }

  /** The module's own code calls this after it sets an exported variable. */
  changed(value?: unknown): unknown {
    const importers = new Set(this.#importers);
    // The loop also visits the modules that it adds, which may have passed the export on.
    for (const importer of importers) {
      importer.#refresh();
      for (const next of importer.#importers) importers.add(next);
    }
    return value;
  }

  /** Runs the body as far as its call of `link`. Its functions exist from then on, as a cycle of imports needs. */
  start(body: Generator | AsyncGenerator): void {
    this.#body = body;
    void body.next();
  }

  connect(dependencies: Imported[]): void {
    this.#dependencies = dependencies;
    for (const each of dependencies) if (each instanceof EsModule) each.#importers.add(this);
    this.#exportStars();
    this.#refresh();
  }

  evaluate(): Promise<void> | undefined {
    if (this.#outcome && 'error' in this.#outcome) throw this.#outcome.error;
    if (this.#outcome) return this.#outcome.done;
    const outcome = (this.#outcome = {} as { done?: Promise<void>; error?: unknown });
    try {
      const waits = this.#dependencies.flatMap((each) => each.evaluate() ?? []);
      const running = waits.length > 0 ? Promise.all(waits).then(() => this.#run()) : this.#run();
      return (outcome.done = running?.then(() => (outcome.done = undefined)));
    } catch (error) {
      outcome.error = error;
      throw error;
    }
  }

  #run(): Promise<unknown> | undefined {
    // What a CommonJS module exports is known only now.
    this.#exportStars();
    for (const binding of [...this.source.bindings, ...this.source.reexports.values()]) this.#check(binding);
    this.#refresh();
    this.changed();
    const step = this.#body?.next();
    return step instanceof Promise ? step : undefined;
  }

  #export(name: string, get: () => unknown): void {
    if (!(name in this.namespace)) Object.defineProperty(this.namespace, name, { get, enumerable: true });
  }

  #exportStars(): void {
    for (const from of this.source.stars)
      for (const name of Object.keys(this.#dependencies[from]?.namespace ?? {}))
        if (name !== 'default') this.#export(name, () => this.#read({ from, name }));
  }

  #read({ from, name }: Binding): unknown {
    const namespace = this.#dependencies[from]?.namespace;
    return name === undefined ? namespace : namespace?.[name];
  }

  #check({ from, name }: Binding): void {
    const { namespace } = this.#dependencies[from] as Imported;
    if (name === undefined || name in namespace) return;
    const { specifier, ...place } = this.source.imports[from] as Request;
    try {
      // A built-in module throws an error of its own, which lists what it has.
      if (namespace[name] !== undefined) return;
      throw new SyntaxError(`The requested module '${specifier}' does not provide an export named '${name}'`);
    } catch (error) {
      throw locatedAt(error as Error, placeIn(this.source.map, { ...place, path: this.id }));
    }
  }

  #refresh(): void {
    this.source.bindings.forEach((binding, index) => {
      try {
        this.#setters[index]?.(this.#read(binding));
      } catch {
        // The export has no value yet. Its module says when it has.
      }
    });
  }
}
