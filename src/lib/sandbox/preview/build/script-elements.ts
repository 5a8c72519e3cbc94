import { parse } from 'acorn';
import { html } from 'parse5';
import { findLibrary } from '../libraries/find';
import type { PageScript, SourceLocation } from '../messages';
import { applyEdits } from './edits';
import {
  attributeOf,
  contentLineOf,
  remove,
  setAttribute,
  setText,
  startLineOf,
  textOf,
  type Element,
} from './elements';
import { SourceError } from './esbuild';
import { locationEdits } from './location-edits';
import { loopGuards } from './loop-guard';
import type { PageFiles } from './page-files';
import { parseJson } from './assets';
import { compile, syntaxOf, type Script, type ScriptSource } from './compile';
import { moduleName, type ScriptGraph } from './graph';

const CLASSIC_TYPE = /^((text|application)\/(x-)?(java|ecma)script)?$/;
/** Types that no browser runs, and that Babel's script would compile. */
const BABEL_TYPE = /^text\/(babel|jsx|tsx|typescript)$/;
const BABEL_ADDRESS =
  /^(https?:)?\/\/.*(@babel\/standalone|babel-standalone|babel-core|\/babel(\.min)?\.js)/i;
const REACT_ADDRESS = /\breact(@[^/]*|\.(development|production|min)[^/]*|\.js)?$/i;

/** Links the `<script>` elements and the inline handlers of an HTML page. */
export class ScriptElements {
  /** How to trace the classic scripts that have an address, by the name that they have in a stack trace. */
  readonly classic: Record<string, Omit<PageScript, 'code'>> = {};
  /** The page brings its own Tailwind. */
  loadsTailwind = false;
  /** A classic script or a handler stays in the markup. */
  hasInlineCode = false;
  #count = 0;

  constructor(
    private readonly files: PageFiles,
    private readonly graph: ScriptGraph,
  ) {}

  async link(scripts: Element[]): Promise<void> {
    const usesBabel = scripts.some((script) => BABEL_TYPE.test(typeOf(script)));
    this.graph.hasGlobalReact = scripts.some(
      (script) => CLASSIC_TYPE.test(typeOf(script)) && REACT_ADDRESS.test(attributeOf(script, 'src') ?? ''),
    );
    for (const script of scripts) if (typeOf(script) === 'importmap') this.#takeImportMap(script);
    for (const script of scripts) {
      const type = typeOf(script);
      if (usesBabel && BABEL_ADDRESS.test(attributeOf(script, 'src') ?? '')) remove(script);
      else if (type === 'module' || BABEL_TYPE.test(type) || CLASSIC_TYPE.test(type))
        await this.#link(script, type);
    }
  }

  /** Only a handler with a loop, a function or `location` changes, since pages find their buttons by the text of `onclick`. */
  guardHandler(code: string): string {
    this.hasInlineCode = true;
    const needsGuards = this.files.options.guardLoops && /\b(for|while|function)\b|=>/.test(code);
    if (!needsGuards && !code.includes('location')) return code;
    try {
      const program = parse(code, { ecmaVersion: 'latest', allowReturnOutsideFunction: true });
      return applyEdits(code, [...(needsGuards ? loopGuards(program) : []), ...locationEdits(program)]);
    } catch {
      // The browser reports the fault.
      return code;
    }
  }

  /** A page can have only one import map in some browsers, so the page's own is merged into Easel's. */
  #takeImportMap(element: Element): void {
    remove(element);
    try {
      const { imports } = Object(parseJson(textOf(element))) as { imports?: object };
      for (const [specifier, target] of Object.entries(imports ?? {}))
        if (typeof target === 'string') this.graph.resolver.importMap.set(specifier, target);
    } catch (error) {
      if (!(error instanceof SourceError)) throw error;
      for (const { text, line } of error.faults)
        this.files.report(text, { path: this.files.page, line: contentLineOf(element) + line - 1 });
    }
  }

  async #link(element: Element, type: string): Promise<void> {
    const { files } = this;
    const isBabel = BABEL_TYPE.test(type);
    const isModule = type === 'module' || (isBabel && attributeOf(element, 'data-type') === 'module');
    const src = attributeOf(element, 'src');
    const place = { path: files.page, line: startLineOf(element) };
    const paths = src ? files.pathsFor(src, files.page) : [];
    if (src && paths.length === 0) return this.#linkAddress(element, src, isModule);
    const file = src ? await files.find(paths) : undefined;
    if (src && !file) return setAttribute(element, 'src', await files.embed(src, place));
    if (file && isModule && !isBabel && syntaxOf(file.path))
      return startModule(element, this.graph.addTarget({ file }));

    const named = syntaxOf(file?.path ?? '') ?? 'js';
    const isTyped = /typescript|tsx/.test(`${type} ${attributeOf(element, 'data-presets')}`);
    // Most of Babel's scripts are JavaScript, which TypeScript would read differently in places.
    const syntax = named !== 'js' ? named : isBabel ? (isTyped ? 'tsx' : 'jsx') : 'js';
    const source: ScriptSource = {
      text: file ? await files.sourceOf(file) : textOf(element),
      from: file ? { path: file.path, line: 1 } : { path: files.page, line: contentLineOf(element) },
      goal: isModule ? 'module' : syntax === 'js' ? 'classic' : 'either',
      syntax,
    };
    const name = moduleName(source.from.path, ++this.#count);
    if (source.goal === 'classic') return this.#linkClassic(element, source, name);

    const script = await this.graph.compile(source);
    if (typeof script === 'string' || script.isModule)
      return startModule(element, this.graph.addScript(name, source.from, script));
    this.#load(element, name, await this.graph.linkClassic(script, source.from.path));
    setAttribute(element, 'type');
    // Babel runs its scripts once the page is parsed.
    if (isBabel) setAttribute(element, 'defer', '');
  }

  async #linkClassic(element: Element, source: ScriptSource, name: string): Promise<void> {
    const { text, from } = source;
    const script = await this.#compileQuietly(source);
    const linked = script ? await this.graph.linkClassic(script, from.path) : unchanged(text, from);
    if (attributeOf(element, 'src')) return this.#load(element, name, linked);
    if (this.files.options.externalScripts && element.namespaceURI === html.NS.HTML) {
      // These had no effect on an inline script.
      for (const attribute of ['async', 'defer', 'onload']) setAttribute(element, attribute);
      return this.#load(element, name, linked);
    }
    this.hasInlineCode = true;
    setText(element, linked.code);
  }

  /** The browser is the judge of a classic script that does not parse here, and reports the fault itself. */
  #compileQuietly(source: ScriptSource): Promise<Script | undefined> {
    return compile(source, this.files.host, this.files.options).catch((error: unknown) => {
      if (error instanceof SourceError) return undefined;
      throw error;
    });
  }

  async #linkAddress(element: Element, src: string, isModule: boolean): Promise<void> {
    const { files } = this;
    const href = src.replace(/^\/\//, 'https://');
    this.loadsTailwind ||= /tailwindcss/.test(href);
    const library = isModule ? findLibrary(href, files.pageText) : undefined;
    if (library) return startModule(element, this.graph.addTarget({ library }));
    const copy = await files.host.loadAddress(href);
    if (copy === undefined)
      return setAttribute(
        element,
        'src',
        isModule ? this.graph.addTarget({ address: href }) : files.noteAddress(href),
      );
    setSource(element, files.urlOfText(`${copy}\n//# sourceURL=${encodeURI(href)}`, 'text/javascript'));
  }

  #load(element: Element, name: string, { code, ...trace }: PageScript): void {
    this.classic[name] = trace;
    // Without this, Firefox may hide the script's errors.
    setAttribute(element, 'crossorigin', '');
    const mediaType = `text/javascript;name=${encodeURIComponent(name)}`;
    setSource(element, this.files.urlOfText(`${code}\n//# sourceURL=${name}`, mediaType));
  }
}

function typeOf(script: Element): string {
  return attributeOf(script, 'type')?.trim().toLowerCase() ?? '';
}

function unchanged(code: string, { path, line }: SourceLocation): PageScript {
  return { code, path, marks: [[1, 0, line]] };
}

function startModule(element: Element, name: string): void {
  const code = `import ${JSON.stringify(name)};`;
  setAttribute(element, 'type', 'module');
  // Only a script with an address has a `load` event.
  if (attributeOf(element, 'src') && attributeOf(element, 'onload'))
    return setSource(element, `data:text/javascript,${encodeURIComponent(code)}`);
  setAttribute(element, 'src');
  setText(element, code);
}

/** A hash of the original does not fit the copy. */
function setSource(element: Element, url: string): void {
  setAttribute(element, 'src', url);
  setAttribute(element, 'integrity');
  setText(element, '');
}
