import { cpus } from 'node:os';
import type { Reporter, TestCase, TestResult } from '@playwright/test/reporter';
import type { Figure } from './measure';

const HEADINGS = ['Scenario', 'Figure', 'Measured', 'Target', 'Met'];

const number = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });

/** Prints the recorded figures as one Markdown table. A missed target is a result, not a failure. */
export default class Table implements Reporter {
  #rows: string[][] = [];
  #notes: string[] = [];

  onTestEnd(test: TestCase, result: TestResult) {
    for (const { type, description } of result.annotations) {
      if (type === 'figure') this.#rows.push([test.title, ...cells(JSON.parse(description!))]);
      if (type === 'skip') this.#notes.push(`Left out: ${test.title}. ${description}`);
      if (type === 'note') this.#notes.push(description!);
    }
  }

  onEnd() {
    const table = [HEADINGS, ...this.#rows];
    const widths = HEADINGS.map((_, column) => Math.max(...table.map((row) => row[column].length)));
    table.splice(
      1,
      0,
      widths.map((width) => '-'.repeat(width)),
    );
    const lines = table.map(
      (row) => `| ${row.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`,
    );
    const machine = `${cpus().length} cores of ${cpus()[0]?.model}`;
    console.log(['', ...lines, '', machine, ...this.#notes].join('\n'));
  }
}

function cells({ name, value, unit, atMost, atLeast }: Figure) {
  const amount = (size: number) => `${number.format(size)} ${unit}`.trim();
  const verdict = (met: boolean) => (met ? 'yes' : 'NO');
  if (atMost !== undefined)
    return [name, amount(value), `at most ${amount(atMost)}`, verdict(value <= atMost)];
  if (atLeast !== undefined)
    return [name, amount(value), `at least ${amount(atLeast)}`, verdict(value >= atLeast)];
  return [name, amount(value), '', ''];
}
