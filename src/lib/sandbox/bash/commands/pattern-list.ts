import { Pattern, type Dialect, type PatternOptions } from './common/regex';

/** Fewer patterns than this are quicker to try one by one. */
const FEW = 20;
const KEY_LENGTH = 32;
/** The start of a pattern that stands for itself, in one that has no alternatives. */
const PLAIN_START = /^\^?([\w ,:;/@=-]*)(?![*+?{]|\\[+?{])/;

/** The patterns of `grep`. A long list, as from `-f`, is indexed by text that each match must hold. */
export class PatternList {
  private readonly unindexed: Pattern[] = [];
  private readonly byKey = new Map<string, Pattern[]>();
  private readonly keyLengths = new Set<number>();

  constructor(
    sources: string[],
    dialect: Dialect,
    private readonly options: PatternOptions,
  ) {
    for (const source of sources) {
      const pattern = new Pattern(source, dialect, options);
      const key = sources.length < FEW ? '' : this.folded(keyOf(source, dialect));
      const group = key ? (this.byKey.get(key) ?? []) : this.unindexed;
      group.push(pattern);
      if (!key) continue;
      this.byKey.set(key, group);
      this.keyLengths.add(key.length);
    }
  }

  /** Those that may match in the line. */
  candidates(line: string): Pattern[] {
    if (this.byKey.size === 0) return this.unindexed;
    const text = this.folded(line);
    const groups = new Set([this.unindexed]);
    for (const length of this.keyLengths)
      for (let start = 0; start + length <= text.length; start++) {
        const group = this.byKey.get(text.slice(start, start + length));
        if (group) groups.add(group);
      }
    return [...groups].flat();
  }

  private folded(text: string): string {
    return this.options.ignoreCase ? text.toLowerCase().toUpperCase() : text;
  }
}

function keyOf(source: string, dialect: Dialect): string {
  if (dialect === 'fixed') return source.slice(-KEY_LENGTH);
  return source.includes('|') ? '' : (PLAIN_START.exec(source)?.[1] ?? '').slice(-KEY_LENGTH);
}
