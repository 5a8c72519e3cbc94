/* Looks for mistakes and well-known harmful snippets before a run. It is a warning, and no part of the isolation. */
import { SCRIPT_LANGUAGES, type ScriptLanguage } from './index';

export interface Finding {
  /** Counted from 1. */
  line: number;
  reason: string;
}

/** The first dangerous line, if there is one. */
export function scan(language: ScriptLanguage, code: string): Finding | undefined {
  const { commentsAndStrings, rules } = SCRIPT_LANGUAGES[language].scanner;
  const masked = code.replace(commentsAndStrings, (text) => '\0'.repeat(text.length));
  const [first] = rules
    .flatMap(({ pattern, reason }) => [...code.matchAll(pattern)].map(({ index }) => ({ index, reason })))
    .filter(({ index }) => masked[index] !== '\0')
    .sort((a, b) => a.index - b.index);
  return first && { line: code.slice(0, first.index).split('\n').length, reason: first.reason };
}
