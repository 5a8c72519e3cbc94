import { writeSpans } from '../office/text/spans';
import type { TextRun } from './sheet-types';

const SCRIPTS = { superscript: 'sup', subscript: 'sub' } as const;

/** A cell's raised, lowered and struck text as Markdown. */
export function writeRuns(runs: TextRun[]): string {
  return writeSpans(
    runs.map(({ text, position, struck }) => ({
      text,
      marks: { strike: struck, script: position && SCRIPTS[position] },
    })),
  );
}
