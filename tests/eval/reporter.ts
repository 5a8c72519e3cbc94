import { stripVTControlCharacters } from 'node:util';
import type { Reporter, TestCase, TestError, TestResult } from '@playwright/test/reporter';

/** A step is one request to the model, a title's and a judge's included. */
export interface Cost {
  steps: number;
  input: number;
  output: number;
}

const NOTHING: Cost = { steps: 0, input: 0, output: 0 };
const REASON_LINES = 8;

function print(job: string, result: string, ...figures: (string | number)[]): void {
  console.log(job.padEnd(16) + result.padEnd(9) + figures.map((each) => `${each}`.padStart(12)).join(''));
}

/** Prints a row as each job ends, with the reason if it failed, and then the totals. */
export default class EvalReporter implements Reporter {
  readonly #rows: (Cost & { passed: boolean; seconds: number })[] = [];

  onError({ message }: TestError): void {
    console.error(message);
  }

  onTestEnd({ title }: TestCase, { status, annotations, duration, error }: TestResult): void {
    if (this.#rows.length === 0) print('Job', 'Result', 'Steps', 'Tokens in', 'Tokens out', 'Seconds');
    const cost = annotations.find(({ type }) => type === 'cost')?.description;
    const { steps, input, output }: Cost = cost ? JSON.parse(cost) : NOTHING;
    const row = { steps, input, output, passed: status === 'passed', seconds: Math.round(duration / 1000) };
    this.#rows.push(row);
    print(title, row.passed ? 'pass' : 'FAIL', steps, input, output, row.seconds);
    const reason = stripVTControlCharacters(error?.message ?? '').split('\n');
    for (const line of reason.filter(Boolean).slice(0, REASON_LINES)) console.log(`    ${line}`);
  }

  onEnd(): void {
    if (this.#rows.length === 0) return;
    const sum = (key: keyof Cost | 'passed' | 'seconds') =>
      this.#rows.reduce((total, row) => total + Number(row[key]), 0);
    const passes = `${sum('passed')} of ${this.#rows.length}`;
    print('Total', passes, sum('steps'), sum('input'), sum('output'), sum('seconds'));
    console.log('Each job’s requests, chat and last screen are in test-results/eval.');
  }
}
