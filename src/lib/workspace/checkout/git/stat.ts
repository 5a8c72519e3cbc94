/** The lines of `--stat`, `--numstat` and `--shortstat`. */
import { isBinary, toByteText } from '../diff/byte-text';
import { compareTexts } from '../diff/diff';
import { quotePath } from '$lib/git-hosts/patch-encoding';
import type { PatchFile } from '../diff/git-format';
import { countChanges } from '../diff/hunks';

const DEFAULT_COLUMNS = 80;
const NARROWEST = { name: 10, bar: 6 };
/** The spaces and the bar between a line's parts, and the last column, which stays empty. */
const PUNCTUATION = 6;
const NOTHING = new Uint8Array();

interface Count {
  name: string;
  added: number;
  removed: number;
  /** The sizes of a binary file, in words. */
  binary?: string;
}

export async function countLines(files: PatchFile[]): Promise<Count[]> {
  const counts: Count[] = [];
  for (const { path, before, after } of files) {
    const [name, old, now] = [quotePath(path), before?.content ?? NOTHING, after?.content ?? NOTHING];
    if (isBinary(old) || isBinary(now))
      counts.push({ name, added: 0, removed: 0, binary: `${old.length} -> ${now.length} bytes` });
    else counts.push({ name, ...countChanges(await compareTexts(toByteText(old), toByteText(now))) });
  }
  return counts;
}

export function numberLine({ name, added, removed, binary }: Count): string {
  return binary ? `-\t-\t${name}` : `${added}\t${removed}\t${name}`;
}

export function summaryLine(counts: Count[]): string {
  const total = (key: 'added' | 'removed'): number => counts.reduce((sum, count) => sum + count[key], 0);
  const [added, removed] = [total('added'), total('removed')];
  const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;
  return [
    ` ${counted(counts.length, 'file')} changed`,
    ...(added > 0 || removed === 0 ? [`${counted(added, 'insertion')}(+)`] : []),
    ...(removed > 0 || added === 0 ? [`${counted(removed, 'deletion')}(-)`] : []),
  ].join(', ');
}

/**
 * A name, a number and a bar of signs for each file. Names are cut short only to fit `columns`, since an agent needs
 * them whole.
 */
export function statLines(counts: Count[], columns?: number): string[] {
  const widest = (widthOf: (count: Count) => number): number =>
    counts.reduce((most, count) => Math.max(most, widthOf(count)), 0);
  const numberOf = ({ added, removed, binary }: Count): string => (binary ? 'Bin' : String(added + removed));
  const [longest, numbers] = [widest(({ name }) => name.length), widest((count) => numberOf(count).length)];
  const most = widest(({ added, removed }) => added + removed);
  const bars = Math.max(
    most,
    widest(({ binary = '' }) => binary.length),
  );
  const [names, room] = columns
    ? shareOut(columns, numbers + PUNCTUATION, longest, bars)
    : [longest, Math.max(DEFAULT_COLUMNS - PUNCTUATION - longest - numbers, 20)];
  // Any change at all gets one sign.
  const scaled = (lines: number): number =>
    most <= room || lines === 0 ? lines : 1 + Math.floor((lines * (room - 1)) / most);

  return counts.map((count) => {
    const { name, added, removed, binary } = count;
    const fewer = scaled(Math.min(added, removed));
    const more = Math.max(scaled(added + removed) - fewer, fewer);
    const [plus, minus] = added < removed ? [fewer, more] : [more, fewer];
    const bar = binary ?? '+'.repeat(plus) + '-'.repeat(minus);
    return ` ${shortened(name, names).padEnd(names)} | ${numberOf(count).padStart(numbers)} ${bar}`.trimEnd();
  });
}

/** The widths of the names and of the bars. As in Git, the names get five eighths of a line that is too narrow for both. */
function shareOut(columns: number, taken: number, names: number, bars: number): [number, number] {
  const width = Math.max(columns, taken + NARROWEST.name + NARROWEST.bar);
  const free = width - taken;
  if (names + bars <= free) return [names, bars];
  const share = Math.floor((width * 3) / 8) - taken;
  const forNames = Math.min(names, free - (bars > share ? Math.max(share, NARROWEST.bar) : bars));
  return [forNames, free - forNames];
}

/** Keeps the end of a name, from the start of a folder if it can. */
function shortened(name: string, width: number): string {
  return name.length <= width ? name : `...${name.slice(3 - width).replace(/^[^/]*(?=\/)/, '')}`;
}
