import type { StateBlock } from 'markdown-it';
import { indentAt, lineAt } from './state';

const FENCE = /^(`{3,}|~{3,})([^]*)/;
const HOLDS_FENCES = /^(?:markdown|md|mdx)$/i;

/** Models nest fences of one length in a Markdown block. There, a fence that names a language opens a level. */
export function holdsFences(language: string): boolean {
  return HOLDS_FENCES.test(language);
}

export function fence(state: StateBlock, start: number, end: number, silent: boolean): boolean {
  const [, marker, info = ''] = FENCE.exec(lineAt(state, start)) ?? [];
  if (!marker || indentAt(state, start) >= 4 || (marker[0] === '`' && info.includes('`'))) return false;
  if (silent) return true;

  const [language = ''] = info.trim().split(/\s/, 1);
  const nests = holdsFences(language);
  let depth = 0;
  let closed = false;
  let line = start + 1;
  for (; line < end && (state.isEmpty(line) || indentAt(state, line) >= 0); line++) {
    const [, marks = '', rest = ''] = FENCE.exec(lineAt(state, line)) ?? [];
    if (!marks.startsWith(marker) || indentAt(state, line) >= 4) continue;
    if (rest.trim()) {
      if (nests && marks === marker && !rest.includes('`')) depth++;
    } else if (depth > 0 && marks === marker) depth--;
    else {
      closed = true;
      break;
    }
  }

  state.line = closed ? line + 1 : line;
  const token = state.push('fence', '', 0);
  token.content = state.getLines(start + 1, line, state.sCount[start] ?? 0, false);
  token.info = language;
  token.meta = { closed };
  token.map = [start, state.line];
  return true;
}
