/**
 * A run of added or removed lines can often stand in several places, as when a new function ends like the one above it.
 * This moves each run to where a reader expects it, by the same rules as Git.
 */
import type { Side } from './changed-lines';

const MAX_SLIDE = 100;
const MAX_BLANKS = 20;
const MAX_INDENT = 200;
const BLANK = -1;

/** The changed lines between two unchanged ones, which may be none. Both sides have equally many runs. */
class Run {
  start = 0;
  end = 0;

  constructor(readonly side: Side) {
    this.#growDown();
  }

  get isEmpty(): boolean {
    return this.start === this.end;
  }

  next(): boolean {
    if (this.end === this.side.ids.length) return false;
    this.start = ++this.end;
    this.#growDown();
    return true;
  }

  previous(): void {
    this.end = --this.start;
    this.#growUp();
  }

  /** Moves by a line if the text allows that, and joins any run that it meets. */
  slideUp(): boolean {
    const { ids, changed } = this.side;
    if (this.start === 0 || ids[this.start - 1] !== ids[this.end - 1]) return false;
    changed[--this.start] = 1;
    changed[--this.end] = 0;
    this.#growUp();
    return true;
  }

  slideDown(): boolean {
    const { ids, changed } = this.side;
    if (this.end === ids.length || ids[this.start] !== ids[this.end]) return false;
    changed[this.start++] = 0;
    changed[this.end++] = 1;
    this.#growDown();
    return true;
  }

  #growUp(): void {
    while (this.side.changed[this.start - 1]) this.start--;
  }

  #growDown(): void {
    while (this.side.changed[this.end]) this.end++;
  }
}

export function slideRuns(side: Side, other: Side): void {
  const [run, opposite] = [new Run(side), new Run(other)];
  do if (!run.isEmpty) place(run, opposite);
  while (run.next() && opposite.next());
}

/** Beside a change of the other side if it can reach one, and otherwise where the indentation suggests. */
function place(run: Run, opposite: Run): void {
  let size: number, firstEnd: number, pairedEnd: number | undefined;
  do {
    size = run.end - run.start;
    while (run.slideUp()) opposite.previous();
    firstEnd = run.end;
    pairedEnd = opposite.isEmpty ? undefined : run.end;
    while (run.slideDown()) {
      opposite.next();
      if (!opposite.isEmpty) pairedEnd = run.end;
    }
  } while (size !== run.end - run.start);

  const end = pairedEnd ?? bestEnd(run, firstEnd);
  while (run.end > end && run.slideUp()) opposite.previous();
}

function bestEnd({ side, start, end: lastEnd }: Run, firstEnd: number): number {
  if (firstEnd === lastEnd) return lastEnd;
  const size = lastEnd - start;
  let best: (Cut & { end: number }) | undefined;
  for (let end = Math.max(firstEnd, lastEnd - size - 1, lastEnd - MAX_SLIDE); end <= lastEnd; end++) {
    const [top, bottom] = [cutAt(side.lines, end - size), cutAt(side.lines, end)];
    const [indent, penalty] = [top.indent + bottom.indent, top.penalty + bottom.penalty];
    if (!best || 60 * Math.sign(indent - best.indent) + penalty <= best.penalty)
      best = { end, indent, penalty };
  }
  return best?.end ?? lastEnd;
}

/** How badly a run's edge would sit above a line. Less of either is better. */
interface Cut {
  indent: number;
  penalty: number;
}

/** The weights are those of Git's indent heuristic. They favour a cut after empty lines, and at the start of a block. */
function cutAt(lines: string[], at: number): Cut {
  const above = nearestText(lines, at - 1, -1);
  const below = nearestText(lines, at + 1, 1);
  const own = indentOf(lines[at] ?? '');
  const blanksBelow = own === BLANK ? 1 + below.blanks : 0;
  const blanks = above.blanks + blanksBelow;
  const indent = own === BLANK ? below.indent : own;

  let penalty = 6 * blanksBelow - 30 * blanks + (at === 0 ? 1 : 0) + (at >= lines.length ? 21 : 0);
  if (indent !== BLANK && above.indent !== BLANK) {
    if (indent > above.indent) penalty += blanks > 0 ? 10 : -4;
    else if (indent < above.indent) penalty += blanks > 0 ? 17 : below.indent > indent ? 24 : 23;
  }
  return { indent, penalty };
}

function nearestText(lines: string[], from: number, step: number): { blanks: number; indent: number } {
  for (let blanks = 0; blanks < MAX_BLANKS; blanks++) {
    const line = lines[from + blanks * step];
    const indent = indentOf(line ?? '');
    if (line === undefined || indent !== BLANK) return { blanks, indent };
  }
  return { blanks: MAX_BLANKS, indent: 0 };
}

function indentOf(line: string): number {
  let width = 0;
  for (const character of line) {
    if (character === ' ') width++;
    else if (character === '\t') width += 8 - (width % 8);
    else if (character !== '\n' && character !== '\r') return width;
    if (width >= MAX_INDENT) return MAX_INDENT;
  }
  return BLANK;
}
