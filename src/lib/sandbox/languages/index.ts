/* The languages that scripts can be written in. docs/development/sandbox.md tells how to add one. */
import { languageOf, type FileKindId } from '$lib/domain/file-kinds';
import { BASH_SCANNER } from '../bash/scanner-rules';
import { JAVASCRIPT_SCANNER } from '../javascript/scanner-rules';
import { PYTHON_SCANNER } from '../python/scanner-rules';
import type { ScannerRules } from '../scanner-rules';

interface Entry {
  /** What the description of `run_code` tells a model about the language. */
  toolDescription?: string;
  /** The agent's calls in one conversation share an interpreter, and so keep their variables. */
  notebook: boolean;
  /** It is slow to start, so an interpreter is started ahead of time while one of its files is on screen. */
  preload: boolean;
  /** How its errors name a line of a file. It has two groups, the path and the line number, and `^` matches at each line. */
  errorLocation: RegExp;
  /** Which end of a trace names the line that failed. */
  failedAt: 'first' | 'last';
  /** Matches a line that may run a file of any kind as code. Files named on such a line count when authorship is checked. */
  runsOtherFiles: RegExp;
  scanner: ScannerRules;
}

const NODE = {
  notebook: false,
  preload: false,
  errorLocation: /(?<=^ {1,40}at (?:[^\n(]{1,200} \()?)([^\s:(][^\n:(]{0,400}):(\d+):\d+/,
  failedAt: 'first',
  // `import` and `require` load only files that are scripts by their names.
  runsOtherFiles: /(?:^|[\s;&|(])(?:node\s|(?:eval|Function)\()/,
  scanner: JAVASCRIPT_SCANNER,
} as const;

/** Each key is the id of a file kind, which gives the language its name and extensions. Models see them in this order. */
const TABLE = {
  python: {
    toolDescription:
      'Python keeps its variables between calls, prints a last expression, and loads numpy, pandas, matplotlib, ' +
      'openpyxl, docx, pptx, pypdf, fpdf and the like on import (others: await micropip.install, with network). No threads or subprocesses.',
    notebook: true,
    preload: true,
    errorLocation: /File "([^"\n]{1,400})", line (\d+)/,
    failedAt: 'last',
    runsOtherFiles: /(?:^|[\s;&|(])(?:eval|exec|python3?)[\s(]|runpy|sys\.path|pickle/,
    scanner: PYTHON_SCANNER,
  },
  bash: {
    toolDescription:
      'Bash is a subset, with the usual text tools, jq, curl, tar, zip, python3, pytest, node and git status/diff/log/show/restore, and no pip or npm.',
    notebook: false,
    preload: false,
    errorLocation: /^([^\s:]{1,400}): line (\d+)/,
    failedAt: 'last',
    runsOtherFiles: /(?:^|[\s;&|(])(?:\.[\s/]|(?:source|eval|exec|bash|sh)[\s(])/,
    scanner: BASH_SCANNER,
  },
  javascript: {
    ...NODE,
    toolDescription: 'JS and TS have fetch, lodash, papaparse and node:fs, path, assert, readline and test.',
  },
  typescript: NODE,
} satisfies Partial<Record<FileKindId<{ category: 'code' }>, Entry>>;

export type ScriptLanguage = keyof typeof TABLE;

export const SCRIPT_LANGUAGES: Record<ScriptLanguage, Entry> = TABLE;

export const SCRIPT_LANGUAGE_IDS = Object.keys(SCRIPT_LANGUAGES) as ScriptLanguage[];

export function asScriptLanguage(id: string | undefined): ScriptLanguage | undefined {
  return SCRIPT_LANGUAGE_IDS.find((each) => each === id);
}

/** Undefined for a file that cannot be run. */
export function scriptLanguageOf(
  file: { path: string; language?: string } | undefined,
): ScriptLanguage | undefined {
  return asScriptLanguage(file && languageOf(file).id);
}

export function scriptLanguageName(language: ScriptLanguage): string {
  return languageOf({ path: '', language }).name;
}

/** All the names for use in a sentence, as in "Python, Bash, JavaScript or TypeScript". */
export function listScriptLanguages(word: 'and' | 'or'): string {
  const type = word === 'and' ? 'conjunction' : 'disjunction';
  return new Intl.ListFormat('en-GB', { type }).format(SCRIPT_LANGUAGE_IDS.map(scriptLanguageName));
}
