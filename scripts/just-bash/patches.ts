import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { ARITHMETIC } from './edits/arithmetic.ts';
import type { Edit } from './edits/edit.ts';
import { PATTERNS } from './edits/patterns.ts';
import { SHELL } from './edits/shell.ts';

export const BUNDLE = resolve('node_modules/just-bash/dist/bundle/browser.js');

export const EDITS: Edit[] = [...SHELL, ...ARITHMETIC, ...PATTERNS];

/** Typed in src/lib/sandbox/bash/library/index.ts. */
const EXPORTS = `
export const fixes = {};
export const internals = {
  Interpreter: ia, ExitError: ge, parse: or, runPipeline: l8, isolate: th,
  expandWord: Be, expandFields: dr, expandTarget: U4, expandHereDocument: UO, decode: fe,
};`;

/** The library's code with these edits. One that no longer fits is an error. */
export function editedBundle(edits = EDITS): string {
  let code = readFileSync(BUNDLE, 'utf8');
  for (const { change, find, replace } of edits) {
    const parts = code.split(find);
    if (parts.length !== 2) throw new Error(`The edit "${change}" fits ${parts.length - 1} places: ${find}`);
    code = parts.join(replace.replaceAll('…', () => find));
  }
  return `${code}\n${EXPORTS}`;
}
