import type { StateBlock } from 'markdown-it';
import { ENVIRONMENT } from './math-inline';
import { contextOf, indentAt, lineAt } from './state';

const OPENER = new RegExp(String.raw`^(?:\$\$|\\\[|\\begin\{${ENVIRONMENT}\})`);
const DELIMITERS = /\$\$|\\(?:begin|end)\{[a-zA-Z*]+\}|\\[^]/g;
/** How deep an environment may stand in itself. It bounds how often a line is read. */
const MAX_NESTING = 3;
const CITATION = /^\\\[[\p{L}\p{N}][\p{L}\p{N} ,.]*\\\]/u;

/** After a blank line, words show that the opener was a stray one. */
function isProse(line: string): boolean {
  return line.startsWith('#') || (!line.includes('\\') && /\p{L}{5}|\p{L}{2} \p{L}{2}/u.test(line));
}

function closerOf(opener: string): string {
  return opener === '\\[' ? '\\]' : opener.replace('begin', 'end');
}

/** The last line of the formula that `opener` begins. It is `unfinished` if text that is yet to come may close it. */
function findEnd(
  state: StateBlock,
  start: number,
  end: number,
  opener: string,
): number | 'unfinished' | undefined {
  const closer = closerOf(opener);
  const { streaming } = contextOf(state);
  const first = lineAt(state, start).slice(opener.length);
  // In `$$ is the process id`, the dollars open nothing that a later paragraph could close.
  const spansBlanks = opener !== '$$' || !first.trim() || first.includes('\\');
  const indent = Math.min(0, indentAt(state, start));
  let depth = 1;
  for (let line = start; line < end; line++) {
    const text = line === start ? first : lineAt(state, line);
    const lineEnd = state.eMarks[line] ?? 0;
    const arriving = streaming && lineEnd === state.src.length;
    if (line > start) {
      if (text ? indentAt(state, line) < indent || /^(?:```|~~~)/.test(text) : !spansBlanks) return undefined;
      if (!arriving && state.isEmpty(line - 1) && isProse(text)) return undefined;
    }
    for (const { 0: mark, index } of text.matchAll(DELIMITERS)) {
      if (mark === closer && --depth === 0) return text.slice(index + mark.length).trim() ? undefined : line;
      if (mark === opener && (++depth > MAX_NESTING || opener === '\\[')) return undefined;
    }
    if (streaming && lineEnd >= state.src.length - 1) return 'unfinished';
  }
  return undefined;
}

/** Whether a formula that fills its lines may start with this line. */
export function opensFormula(line: string): boolean {
  return OPENER.test(line) && !CITATION.test(line);
}

/** A formula that fills its lines, whatever Markdown they look like. */
export function displayMath(state: StateBlock, start: number, end: number, silent: boolean): boolean {
  const line = lineAt(state, start);
  const opener = OPENER.exec(line)?.[0];
  if (!opener || indentAt(state, start) >= 4 || CITATION.test(line)) return false;
  const last = findEnd(state, start, end, opener);
  if (last === undefined) return false;
  if (silent) return true;

  state.line = last === 'unfinished' ? end : last + 1;
  const written = state.getLines(start, state.line, state.sCount[start] ?? 0, false).trim();
  const token = state.push(last === 'unfinished' ? 'source' : 'math_display', '', 0);
  const isBare = last === 'unfinished' || opener.startsWith('\\begin');
  token.content = isBare ? written : written.slice(2, -2).trim();
  token.map = [start, state.line];
  return true;
}
