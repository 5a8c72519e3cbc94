import type { Env, StateBlock } from 'markdown-it';

/** What the rules of one parse share. */
export interface Context extends Env {
  /** More text may follow the source. */
  streaming: boolean;
  /** The number of each footnote that is defined, by its label. */
  footnotes: Map<string, number>;
  /** How many more lines without a `>` may be examined as part of a quote. */
  lazyLines: number;
}

export function contextOf({ env }: { env: Env }): Context {
  return env as Context;
}

/** A line without its indentation and the marks of the quotes and lists around it. */
export function lineAt({ src, bMarks, tShift, eMarks }: StateBlock, line: number): string {
  return src.slice((bMarks[line] ?? 0) + (tShift[line] ?? 0), eMarks[line]);
}

/** A line's indentation within its list item. Below zero the line is outside the item, and from four it is code. */
export function indentAt({ sCount, blkIndent }: StateBlock, line: number): number {
  return (sCount[line] ?? 0) - blkIndent;
}

/** Runs a sticky or global pattern from `position`. */
export function matchAt(pattern: RegExp, text: string, position: number): RegExpExecArray | null {
  pattern.lastIndex = position;
  return pattern.exec(text);
}
