import type { PageScript, SourceLocation } from '../messages';
import type { Edit } from './edits';
import { SourceError } from './esbuild';
import type { FoundFile } from './host';
import type { PageFiles } from './page-files';
import { loadStyles } from './styles';
import { addingStyles, assetModule, linkingStyles, type Form } from './assets';
import { compile, link, sourceLineAt, syntaxOf, type Script, type ScriptSource } from './compile';
import { Resolver, type Target } from './resolve';
import type { Reference } from './survey';

interface Module extends PageScript {
  /** The import names of the page's own modules that it needs before it can start. */
  needs: string[];
  /** Why it cannot start. */
  fault?: string;
}

/** The scripts of one page. Modules find each other by name through an import map, so they may import in a circle. */
export class ScriptGraph {
  readonly resolver: Resolver;
  readonly libraries = new Set<string>();
  /** Whether a classic script gives the page its React. */
  hasGlobalReact = false;
  readonly #modules = new Map<string, Module>();
  readonly #jobs: Promise<void>[] = [];
  /** The imports of the page's import map that modules from the web may use, each with its import name or address. */
  readonly aliases: Record<string, string> = {};
  #importsFromWeb = false;

  constructor(private readonly files: PageFiles) {
    this.resolver = new Resolver(files);
  }

  /** Compiles a script, or reports why that fails and returns the reason. */
  async compile(source: ScriptSource): Promise<Script | string> {
    const { host, options } = this.files;
    return compile(source, host, options).catch((error: unknown) => this.#report(error, source.from));
  }

  /** Adds a script and all that it imports. `suffix` is more code for its end. */
  addScript(name: string, from: SourceLocation, script: Script | string, suffix = ''): string {
    return this.#add(name, (module) => this.#fill(module, from, script, suffix));
  }

  /** Adds a module of Easel's own making. */
  addCode(name: string, code: string, needs: string[] = []): string {
    return this.#add(name, async (module) => void Object.assign(module, { code, needs }));
  }

  /** Adds whatever an import leads to, and returns what to import. */
  addTarget(target: Exclude<Target, { problem: string }>, form?: Form): string {
    if ('file' in target) return this.#addFile(target.file, form);
    if ('library' in target) return (this.libraries.add(target.library), target.library);
    this.#importsFromWeb = true;
    return this.files.noteAddress(target.address);
  }

  /** Links a classic script, whose `import()` may add modules. */
  async linkClassic(script: Script, path: string): Promise<PageScript> {
    return { path, ...link(script, await this.#links(script, path, { code: '', needs: [] })) };
  }

  /** Waits until all is added, and returns the modules by import name. */
  async finish(): Promise<Record<string, PageScript>> {
    await this.#drain();
    if (this.#importsFromWeb) await this.#addAliases();
    await this.#drain();
    this.#spreadFaults();
    const entries = [...this.#modules].map(([name, { code, path, marks, fault }]): [string, PageScript] => [
      name,
      // The fault is among the page's problems already.
      fault
        ? { code: `throw Object.assign(new Error(${JSON.stringify(fault)}), { isReported: true });` }
        : { code, path, marks },
    ]);
    return Object.fromEntries(entries.sort(([a], [b]) => a.localeCompare(b)));
  }

  async #drain(): Promise<void> {
    while (this.#jobs.length > 0) await Promise.all(this.#jobs.splice(0));
  }

  #add(name: string, fill: (module: Module) => Promise<void>): string {
    if (this.#modules.has(name)) return name;
    const module: Module = { code: '', needs: [] };
    this.#modules.set(name, module);
    const job = fill(module);
    // `finish` hears of a failure, which may come before it is called.
    job.catch(() => undefined);
    this.#jobs.push(job);
    return name;
  }

  #addFile(file: FoundFile, form?: Form): string {
    const from = { path: file.path, line: 1 };
    const syntax = form ? undefined : syntaxOf(file.path);
    return this.#add(moduleName(file.path, form), async (module) => {
      if (syntax) {
        const text = await this.files.sourceOf(file);
        return this.#fill(module, from, await this.compile({ text, from, syntax, goal: 'module' }));
      }
      await assetModule(this.files, file, form).then(
        (code) => (module.code = code),
        (error: unknown) => (module.fault = this.#report(error, from)),
      );
    });
  }

  async #fill(module: Module, { path }: SourceLocation, script: Script | string, suffix = ''): Promise<void> {
    if (typeof script === 'string') return void (module.fault = script);
    const { code, marks } = link(script, await this.#links(script, path, module));
    let react = '';
    if (script.lacksReact && script.isCompiled && !this.hasGlobalReact) {
      const target = await this.resolver.resolve('react', path);
      if (!('problem' in target)) react = `import React from ${JSON.stringify(this.addTarget(target))};`;
    }
    // Imports are hoisted, and at the end they move no line.
    Object.assign(module, { path, marks, code: `${code}\n;${react}${suffix}` });
  }

  async #links(script: Script, path: string, module: Module): Promise<Edit[]> {
    const edits = script.references.map(async (reference): Promise<Edit[]> => {
      const place = { path, line: sourceLineAt(script, reference.at) };
      const linked = await (reference.kind === 'asset'
        ? this.#linkAsset(reference, place)
        : this.#linkImport(reference, place, module));
      if (linked === undefined) return [];
      // Each file of the page's own has become JavaScript, whatever type the import asks for.
      const end = (this.#modules.has(linked) && reference.attribute?.end) || reference.end;
      const lineBreaks = script.code.slice(reference.at, end).replace(/[^\n]/g, '');
      return [{ at: reference.at, end, text: JSON.stringify(linked) + lineBreaks }];
    });
    return (await Promise.all(edits)).flat();
  }

  async #linkAsset({ specifier }: Reference, place: SourceLocation): Promise<string | undefined> {
    const namesFile =
      /\.\w+([?#]|$)/.test(specifier) && this.files.pathsFor(specifier, place.path).length > 0;
    return namesFile ? this.files.embed(specifier, place) : undefined;
  }

  async #linkImport(reference: Reference, place: SourceLocation, module: Module): Promise<string> {
    const { specifier, kind, attribute } = reference;
    if (/^(https?:)?\/\/[^?]*\.css(\?|$)/i.test(specifier) && !attribute) {
      const sheet = await loadStyles(this.files, specifier, place);
      return this.addCode(
        `style:${specifier}`,
        typeof sheet === 'string' ? linkingStyles(sheet) : addingStyles(sheet),
      );
    }
    const target = await this.resolver.resolve(specifier, place.path);
    let name: string;
    if ('problem' in target) {
      this.files.report(target.problem, place);
      const fault = describe(target.problem, place);
      name = this.#add(`missing:${this.#modules.size}`, async (missing) => void (missing.fault = fault));
    } else {
      const query = /[?&](raw|url|inline)(&|$)/.exec(specifier)?.[1] as Form | undefined;
      name = this.addTarget(target, attribute?.type === 'css' ? 'sheet' : query);
    }
    if (kind === 'static') module.needs.push(name);
    return name;
  }

  /** A module from the web imports by the page's import map, and leaves to the page what its `external=` names. */
  async #addAliases(): Promise<void> {
    const { importMap } = this.resolver;
    const externals = [...this.files.addresses]
      .flatMap((address) => new URL(address).searchParams.get('external')?.split(',') ?? [])
      .flatMap((name) => (name === 'react' ? [name, 'react/jsx-runtime'] : name));
    for (const specifier of new Set([...importMap.keys(), ...externals])) {
      const mapped = importMap.get(specifier);
      const target = specifier.endsWith('/')
        ? undefined
        : await this.resolver.resolve(specifier, this.files.page);
      if (target && ('file' in target || 'library' in target))
        this.aliases[specifier] = this.addTarget(target);
      else if (mapped && /^(https?|data):/i.test(mapped)) this.aliases[specifier] = mapped;
    }
  }

  /** A module that needs a faulty one would only add an error about a missing export. */
  #spreadFaults(): void {
    for (let spread = true; spread;) {
      spread = false;
      for (const module of this.#modules.values()) {
        if (module.fault) continue;
        module.fault = module.needs.map((name) => this.#modules.get(name)?.fault).find(Boolean);
        spread ||= module.fault !== undefined;
      }
    }
  }

  #report(error: unknown, { path, line: firstLine }: SourceLocation): string {
    if (!(error instanceof SourceError)) throw error;
    const faults = error.faults.map(({ text, line }) => ({
      text,
      place: { path, line: firstLine + line - 1 },
    }));
    for (const { text, place } of faults) this.files.report(text, place);
    return faults
      .slice(0, 5)
      .map(({ text, place }) => describe(text, place))
      .join('\n');
  }
}

/** The name by which a workspace file is imported, and by which it appears in a stack trace. */
export function moduleName(path: string, variant?: string | number): string {
  const name = encodeURIComponent(path).replace(/[()']/g, (sign) => `%${sign.charCodeAt(0).toString(16)}`);
  return `workspace:${name.replaceAll('%2F', '/')}${variant === undefined ? '' : `?${variant}`}`;
}

export function describe(text: string, { path, line }: SourceLocation): string {
  return `${text} (${path}, line ${line})`;
}
