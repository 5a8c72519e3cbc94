/** A model cannot be relied on to copy line ends, so in a file that has both kinds they are put back afterwards. */
import { splitLines, usesCrlf, withLf } from '$lib/base/text';
import { diffWithin } from '$lib/workspace/merging/line-diff';

const MAX_CHANGED_LINES = 1000;

export function hasMixedLineEnds(text: string): boolean {
  return text.includes('\r\n') && !usesCrlf(text);
}

/** A line that stays keeps its end. Any other takes that of the line which it replaces or follows. */
export function withMixedLineEnds(file: string, text: string): string {
  const [old, lines] = [splitLines(withLf(file)), splitLines(withLf(text))];
  const isCrlf = splitLines(file).map((line) => line.endsWith('\r\n'));
  const hunks = diffWithin(old, lines, { maxEditLength: MAX_CHANGED_LINES });
  const ended = (line: string, like: number): string => (isCrlf[like] ? line.replace(/\n$/, '\r\n') : line);
  if (!hunks) {
    // So much has changed that lines are matched by their text alone, each repeat with the next.
    const places = new Map(old.map((line): [string, number[]] => [line, []]));
    for (const [at, line] of [...old.entries()].reverse()) places.get(line)?.push(at);
    let like = 0;
    return lines.map((line) => ended(line, (like = places.get(line)?.pop() ?? like))).join('');
  }
  const kept = (from: number, to?: number): string[] =>
    old.slice(from, to).map((line, at) => ended(line, from + at));
  return hunks
    .flatMap(({ start, end, lines: added }, index) => [
      ...kept(hunks[index - 1]?.end ?? 0, start),
      ...added.map((line, at) => ended(line, Math.max(Math.min(start + at, end - 1), 0))),
    ])
    .concat(kept(hunks.at(-1)?.end ?? 0))
    .join('');
}
