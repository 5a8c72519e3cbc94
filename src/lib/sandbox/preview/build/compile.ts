/** Turns one script into plain JavaScript that still has to be linked. The result depends on no other file, so it is cached. */
import { eachMapping, TraceMap } from '@jridgewell/trace-mapping';
import { parse, type CallExpression, type Program } from 'acorn';
import { RecentValues } from '$lib/base/recent';
import type { LineMark, SourceLocation } from '../messages';
import { applyEdits, countUpTo, lineStarts, sortEdits, type Edit } from './edits';
import { SourceError, withEsbuild } from './esbuild';
import type { BuildHost, BundleOptions } from './host';
import { locationEdits } from './location-edits';
import { loopGuards } from './loop-guard';
import { survey, type Survey } from './survey';

export type Syntax = 'js' | 'jsx' | 'ts' | 'tsx';

export interface ScriptSource {
  text: string;
  /** Where the text starts. */
  from: SourceLocation;
  syntax: Syntax;
  /** With `either`, it is a module if it has an import or an export. */
  goal: 'module' | 'classic' | 'either';
}

export interface Script extends Omit<Survey, 'elements'> {
  code: string;
  /** From each offset of `code` on, the code comes from the line at the same index. */
  origins: { offsets: number[]; lines: number[] };
  /** It was written in JSX or TypeScript, so its lines have moved. */
  isCompiled: boolean;
}

const cache = new RecentValues<{ text?: string; script?: Script }>(200, () => ({}));

export function syntaxOf(path: string): Syntax | undefined {
  const extension = /\.[cm]?([jt]sx?)$/i.exec(path)?.[1];
  return extension?.toLowerCase() as Syntax | undefined;
}

/** Throws a `SourceError`, whose lines are counted from the start of the text. */
export async function compile(
  source: ScriptSource,
  host: BuildHost,
  options: BundleOptions,
): Promise<Script> {
  const { text, ...rest } = source;
  const cached = cache.get(JSON.stringify([rest, options]));
  if (cached.script && cached.text === text) return cached.script;
  const script = await compileAfresh(source, host, options);
  Object.assign(cached, { text, script });
  return script;
}

export function sourceLineAt({ origins }: Pick<Script, 'origins'>, offset: number): number {
  return origins.lines[Math.max(countUpTo(origins.offsets, offset) - 1, 0)] ?? 1;
}

/** Applies the script's own edits and those that link it. `marks` lead from the new code back to the source. */
export function link(script: Script, links: Edit[]): { code: string; marks: LineMark[] } {
  const edits = sortEdits([...script.edits, ...links]);
  const code = applyEdits(script.code, edits);
  if (!script.isCompiled) return { code, marks: [[1, 0, sourceLineAt(script, 0)]] };

  const starts = lineStarts(code);
  let [next, shift] = [0, 0];
  const marks = script.origins.offsets.map((offset, index): LineMark => {
    for (let edit = edits[next]; edit && (edit.end ?? edit.at) <= offset; edit = edits[++next])
      shift += edit.text.length - ((edit.end ?? edit.at) - edit.at);
    const line = countUpTo(starts, offset + shift);
    return [line, offset + shift - (starts[line - 1] ?? 0), script.origins.lines[index] ?? 1];
  });
  return { code, marks };
}

async function compileAfresh(source: ScriptSource, host: BuildHost, options: BundleOptions): Promise<Script> {
  const { text, from, syntax, goal } = source;
  const isCompiled = syntax !== 'js';
  const { code, origins } = isCompiled ? await transform(source, host) : untransformed(source);
  let program: Program;
  try {
    program = parseAs(code, goal);
  } catch (error) {
    const { message, pos } = error as SyntaxError & { pos?: number };
    if (pos === undefined) throw error;
    if (!isCompiled && goal !== 'classic' && text[pos] === '<')
      return compileAfresh({ ...source, syntax: 'jsx' }, host, options);
    const line = sourceLineAt({ origins }, pos) - from.line + 1;
    throw new SourceError([{ text: message.replace(/ \(\d+:\d+\)$/, ''), line }]);
  }

  const { elements, edits: own, ...found } = survey(program, code);
  const isModule = goal === 'module' || found.isModule;
  const edits = [
    ...(options.guardLoops ? loopGuards(program) : []),
    ...own,
    ...locationEdits(program),
    ...(goal === 'either' && !isModule ? asVariables(program) : []),
    ...(options.markSources ? elements : []).flatMap((call) =>
      markSource(call, `${from.path}:${sourceLineAt({ origins }, call.start)}`),
    ),
  ];
  return { ...found, isModule, code, origins, edits, isCompiled };
}

function parseAs(code: string, goal: ScriptSource['goal']): Program {
  try {
    return parse(code, { ecmaVersion: 'latest', sourceType: goal === 'classic' ? 'script' : 'module' });
  } catch (error) {
    if (goal !== 'either' || /^(import|export) /m.test(code)) throw error;
    return parseAs(code, 'classic');
  }
}

function untransformed({ text, from }: ScriptSource): Pick<Script, 'code' | 'origins'> {
  const offsets = lineStarts(text);
  return { code: text, origins: { offsets, lines: offsets.map((_, index) => from.line + index) } };
}

/** JSX becomes `React.createElement`, which works with whichever React the page has. */
async function transform(source: ScriptSource, host: BuildHost): Promise<Pick<Script, 'code' | 'origins'>> {
  const { code, map } = await withEsbuild(host, (esbuild) =>
    esbuild.transform(source.text, {
      loader: source.syntax,
      // Browsers have no decorators yet.
      supported: { decorators: false },
      charset: 'utf8',
      sourcemap: true,
      sourcesContent: false,
      logLevel: 'silent',
    }),
  );
  const starts = lineStarts(code);
  const origins: Script['origins'] = { offsets: [], lines: [] };
  let lastLine = 0;
  eachMapping(new TraceMap(map), ({ generatedLine, generatedColumn, originalLine }) => {
    const line = source.from.line + (originalLine ?? 1) - 1;
    if (line === origins.lines.at(-1) && generatedLine === lastLine) return;
    lastLine = generatedLine;
    origins.offsets.push((starts[generatedLine - 1] ?? 0) + generatedColumn);
    origins.lines.push(line);
  });
  return { code, origins };
}

/** Babel makes these `var`, so its scripts may each declare the same name, and find each other's on `window`. */
function asVariables({ body }: Program): Edit[] {
  return body.flatMap((node) =>
    node.type === 'VariableDeclaration'
      ? { at: node.start, end: node.start + node.kind.length, text: 'var' }
      : [],
  );
}

/** The mark comes first among the props, so that one from further out wins where a component passes its props on. */
function markSource({ arguments: [, props] }: CallExpression, place: string): Edit[] {
  const mark = `"data-easel-source": ${JSON.stringify(place)}`;
  if (props?.type === 'ObjectExpression') return [{ at: props.start + 1, text: `${mark},` }];
  if (props?.type !== 'Literal') return [];
  return [{ at: props.start, end: props.end, text: `{ ${mark} }` }];
}
