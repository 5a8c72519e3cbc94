/* Stack traces that list only the script's own frames, at the lines of its source. */
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import { WORKSPACE } from '../../resolve-path';

export interface Place {
  path: string;
  line: number;
  /** Counted from 0. */
  column: number;
}

interface Source {
  path: string;
  /** The length of what was put before the first line. */
  shift: number;
  map?: string | TraceMap;
}

const MAX_FRAMES = 10;
/** A frame as Chromium or Firefox writes it: the function's name, the address, the line and the column. */
const FRAME = /^(?:\s*at )?(?:async )?(.*?)(?: \(|@)?(file:\/\/\S+):(\d+):(\d+)\)?$/;
const sources = new Map<string, Source>();

/** Gives the address that the code must have as its `sourceURL`. */
export function registerSource(source: Source): string {
  const address = `file://${encodeURI(source.path).replaceAll("'", '%27')}`;
  sources.set(address, source);
  return address;
}

/** The console links a path that is relative to the workspace. */
export function shortPath(path: string): string {
  return path.startsWith(`${WORKSPACE}/`) ? path.slice(WORKSPACE.length + 1) : path;
}

function inSource({ path, shift, map }: Source, line: number, column: number): Place {
  const place = { path, line, column: line === 1 ? column - shift : column };
  return placeIn(map, place);
}

/** Follows a place in compiled code back to its source. */
export function placeIn(map: Source['map'], place: Place): Place {
  const column = Math.max(0, place.column);
  const original = map && originalPositionFor(new TraceMap(map), { line: place.line, column });
  return original && original.line
    ? { ...place, line: original.line, column: original.column }
    : { ...place, column };
}

function frameAt({ path, line, column }: Place, name = ''): string {
  const place = `${shortPath(path)}:${line}:${column + 1}`;
  return `\n    at ${name ? `${name} (${place})` : place}`;
}

function traceOf(error: Error, frames: string[]): string {
  const own = frames.flatMap((frame) => {
    const [, name = '', address = '', line, column] = FRAME.exec(frame) ?? [];
    const source = sources.get(address);
    if (!source) return [];
    if (typeof source.map === 'string') source.map = new TraceMap(source.map);
    const isAnonymous = /(^|\.)eval\b|<anonymous>|[<*]/.test(name);
    return frameAt(inSource(source, Number(line), Number(column) - 1), isAnonymous ? '' : name);
  });
  return Error.prototype.toString.call(error) + own.slice(0, MAX_FRAMES).join('');
}

/** For an error that is found in the source, and not thrown by it. */
export function locatedAt<Failure extends Error>(error: Failure, place: Place): Failure {
  error.stack = Error.prototype.toString.call(error) + frameAt(place);
  return error;
}

/** Only Chromium lets traces be rewritten as they are made. This rewrites another browser's before it is printed. */
export function tidyTrace(error: unknown): void {
  if (error instanceof Error && /^[^\n]*@\S+:\d+:\d+$/m.test(error.stack ?? ''))
    Reflect.set(error, 'stack', traceOf(error, error.stack?.split('\n') ?? []));
}

export function rewriteTraces(): void {
  Error.stackTraceLimit = 4 * MAX_FRAMES;
  Error.prepareStackTrace = (error, frames) => traceOf(error, frames.map(String));
}
