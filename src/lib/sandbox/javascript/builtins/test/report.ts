/* Prints results as Node's `spec` reporter does. */
import type { TestResults } from '../../protocol';
import { write } from '../../system/parent';
import { describeError, process } from '../process';

export interface Result {
  name: string;
  depth: number;
  isSuite: boolean;
  ms: number;
  /** A reason, or true. */
  skip?: string | boolean;
  todo?: string | boolean;
  /** Its own errors. It also fails if one of its subtests does. */
  errors: unknown[];
  failed: boolean;
}

/** Under `node --test` they begin with those of the earlier files. */
export const results: TestResults = {
  counts: { tests: 0, suites: 0, pass: 0, fail: 0, cancelled: 0, skipped: 0, todo: 0 },
  failures: [],
  startedAt: Date.now(),
};

const { now } = Date;

export function printLine(depth: number, text: string): void {
  write('stdout', `${'  '.repeat(depth)}${text}\n`);
}

export function report({ name, depth, isSuite, ms, skip, todo, errors, failed }: Result): void {
  const { counts, failures } = results;
  counts[isSuite ? 'suites' : 'tests']++;
  if (!isSuite) counts[skip ? 'skipped' : todo ? 'todo' : failed ? 'fail' : 'pass']++;
  const reason = skip || todo;
  const note = reason ? ` # ${reason !== true ? reason : skip ? 'SKIP' : 'TODO'}` : '';
  const line = `${skip ? '﹣' : failed ? '✖' : '✔'} ${name} (${Number(ms.toFixed(3))}ms)${note}`;
  printLine(depth, line);
  if (!failed || todo) return;
  process.exitCode = 1;
  if (errors.length > 0) failures.push(`${line}\n${describeError(errors[0]).replace(/^(?=.)/gm, '  ')}`);
}

export function printSummary(): void {
  const { counts, failures, startedAt } = results;
  for (const [name, count] of Object.entries({ ...counts, duration_ms: now() - startedAt }))
    printLine(0, `ℹ ${name} ${count}`);
  if (failures.length > 0) printLine(0, `\n✖ failing tests:\n\n${failures.join('\n\n')}`);
}
