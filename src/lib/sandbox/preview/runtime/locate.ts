/** Traces a place in the code that runs back to the file and line that it was written in. */
import type { PageScript, PageScripts, SourceLocation } from '../messages';

/** What build/loader-script.js leaves. */
interface Loaded {
  scripts: Partial<Record<string, Partial<PageScript>>>;
  /** The address of each module, by its name. */
  addresses: Record<string, string>;
  inline: PageScripts['inline'];
  loaderStack: string;
}

export interface Frame {
  address: string;
  line: number;
  column: number;
}

const PAGE_ADDRESS = /^about:srcdoc/;

function loaded(): Loaded | undefined {
  return Reflect.get(window, Symbol.for('easel.scripts')) as Loaded | undefined;
}

/** The innermost place in a stack trace that is in the workspace's own files. */
export function locateStack(stack: unknown): SourceLocation | undefined {
  return framesOf(stack).map(locate).find(Boolean);
}

export function locate({ address, line, column }: Frame): SourceLocation | undefined {
  const page = loaded();
  if (!page) return undefined;
  if (!PAGE_ADDRESS.test(address)) return trace(page.scripts[nameOf(address)], line, column);
  // What comes before the page, and on the loader's own line before its end, is Easel's.
  const [loader] = framesOf(page.loaderStack);
  if (!loader || (line === loader.line && column <= loader.column)) return undefined;
  return trace(page.inline, line - loader.line + 1, column);
}

/** The import of a name that its module lacks, for a browser that gives only the name. */
export function locateImport(name: string): SourceLocation | undefined {
  return search(String.raw`^\s*(?:import|export)\b[^;"']*\b${literal(name)}\b[^;"']*from\s*["']`);
}

/** The innermost of the page's own components in React's list of them, which has only the name of one without hooks. */
export function locateComponent(componentStack = ''): SourceLocation | undefined {
  for (const line of componentStack.split('\n')) {
    const name = /^\s*(?:at )?([A-Z][\w$]*)\b/.exec(line)?.[1];
    const declaration = name && String.raw`\b(?:function|class|const|let|var) ${literal(name)}\b`;
    const place = framesOf(line).length > 0 ? locateStack(line) : declaration && search(declaration);
    if (place) return place;
  }
  return undefined;
}

/** Puts the names of files and libraries in place of the addresses that only the frame knows. */
export function withNames(text: string): string {
  return text
    .replace(/blob:[^\s"'()]+\/[\da-f-]{36}|data:text\/javascript;name=[^\s"]+/g, nameOf)
    .replace(/(data:[^\s"',]{0,40})[^\s"']{60,}/g, '$1…')
    .replace(/\b(?:workspace|library):([^\s"'?:]+)(\?\d+)?/g, (_, name: string) => decoded(name));
}

/** The place of the end of the first match in the page's own modules. */
function search(pattern: string): SourceLocation | undefined {
  for (const script of Object.values(loaded()?.scripts ?? {})) {
    const match = new RegExp(pattern, 'm').exec((script?.path && script.code) ?? '');
    const lines = match?.input.slice(0, match.index + match[0].length).split('\n');
    if (lines) return trace(script, lines.length, lines.at(-1)?.length ?? 1);
  }
  return undefined;
}

function literal(name: string): string {
  return name.replaceAll('$', '\\$');
}

function framesOf(stack: unknown): Frame[] {
  if (typeof stack !== 'string') return [];
  return stack.split('\n').flatMap((text) => {
    const place = /:(\d+):(\d+)\)?$/.exec(text.slice(-30));
    const start = /(?:^\s+at |[(@])(?=(?:workspace|library|blob|data|about):)/.exec(text.slice(0, 1000));
    if (!place || !start) return [];
    const address = text.slice(start.index + start[0].length, -place[0].length);
    return { address, line: Number(place[1]), column: Number(place[2]) };
  });
}

function nameOf(address: string): string {
  const named = /^data:[^,]*;name=([^;,]+)/.exec(address)?.[1];
  if (named) return decoded(named);
  return Object.entries(loaded()?.addresses ?? {}).find(([, each]) => each === address)?.[0] ?? address;
}

function trace(
  script: Partial<PageScript> | undefined,
  line: number,
  column: number,
): SourceLocation | undefined {
  // Browsers count columns from 1.
  const mark = script?.marks?.findLast(
    ([markLine, markColumn]) => markLine < line || (markLine === line && markColumn < Math.max(column, 1)),
  );
  const [markLine, , sourceLine] = mark ?? [];
  if (!script?.path || markLine === undefined || sourceLine === undefined) return undefined;
  return { path: script.path, line: sourceLine + line - markLine };
}

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
