/** Finds known secrets in text, bytes and JSON, and blanks them out. */
import type { Bytes } from '$lib/base/bytes';
import { encodeText, exactText } from '$lib/base/text';
import { isMadeOfWords, isPlaceholderKey, unguessableLength } from './ordinary-text';

export const REMOVED = '(key removed)';

export interface Secret {
  value: string;
  /** If set, the value is a secret only right after this text, because it may be an ordinary word elsewhere. */
  after?: string;
}

/** Where `anchor` is found, `text` is compared with what surrounds it. `anchor` is at `offset` in `text`. */
interface Pattern {
  anchor: string;
  text: string;
  offset: number;
}

type Range = [from: number, to: number];

/** Shorter keys are placeholders for local servers, such as "none", and also occur as ordinary words. */
const SHORTEST_SECRET = 8;
/** A key is found by half of it, within these lengths. The shortest is longer than prefixes such as `github_pat_`. */
const ANCHOR = { shortest: 12, longest: 20, unguessable: 6 };

/**
 * A key is also found by its start or its end alone, since titles cut it short and revisions catch it half typed.
 * A half that ordinary text could have does not count.
 */
function patternsOf({ value, after }: Secret): Pattern[] {
  if (after !== undefined) return [{ anchor: after + value, text: value, offset: -after.length }];
  if (value.length < SHORTEST_SECRET || isPlaceholderKey(value)) return [];
  const spellings = new Set([
    value,
    encodeURIComponent(value.toWellFormed()),
    JSON.stringify(value).slice(1, -1),
  ]);
  return [...spellings].flatMap((text) => {
    const half = Math.min(ANCHOR.longest, Math.max(ANCHOR.shortest, Math.ceil(text.length / 2)));
    // Unrelated JSON Web Tokens start alike.
    const ends = text.startsWith('eyJ') ? [text.length - half] : [0, text.length - half];
    const halves = [...new Set(ends.map((end) => Math.max(end, 0)))]
      .map((offset) => ({ anchor: text.slice(offset, offset + half), text, offset }))
      .filter(({ anchor }) => !isMadeOfWords(anchor) && unguessableLength(anchor) >= ANCHOR.unguessable);
    return halves.length > 0 ? halves : { anchor: text, text, offset: 0 };
  });
}

/** The same pattern in UTF-16, read a byte at a time. It fits either byte order. */
function inUtf16({ anchor, text, offset }: Pattern): Pattern {
  const spread = (characters: string): string => [...characters].join('\0');
  return { anchor: spread(anchor), text: spread(text), offset: offset * 2 };
}

/** The ranges that match, in order, and joined where they overlap. */
function rangesIn(haystack: string, patterns: Pattern[]): Range[] {
  const found: Range[] = [];
  for (const { anchor, text, offset } of patterns) {
    for (let at = haystack.indexOf(anchor); at >= 0; at = haystack.indexOf(anchor, at + anchor.length)) {
      const start = at - offset;
      let [from, to] = [Math.max(at, start), at + anchor.length];
      while (from > Math.max(start, 0) && haystack[from - 1] === text[from - 1 - start]) from--;
      while (to < haystack.length && haystack[to] === text[to - start]) to++;
      found.push([from, to]);
    }
  }
  const joined: Range[] = [];
  for (const range of found.sort((a, b) => a[0] - b[0])) {
    const last = joined.at(-1);
    if (last && range[0] < last[1]) last[1] = Math.max(last[1], range[1]);
    else joined.push(range);
  }
  return joined;
}

/** Blanks out secrets. Each method returns its argument itself if that holds no secret. */
export class Redactor {
  /** When a text is checked in pieces, each piece needs this many characters of context for no secret to be missed. */
  readonly reach: number;
  readonly #patterns: Pattern[];

  constructor(secrets: Secret[]) {
    this.#patterns = secrets.flatMap(patternsOf);
    this.reach = Math.max(0, ...this.#patterns.map(({ anchor }) => anchor.length));
  }

  get isEmpty(): boolean {
    return this.#patterns.length === 0;
  }

  text(text: string): string {
    return this.#replace(text, () => REMOVED);
  }

  /** Keeps the length, so that every position in the file stays true. */
  fileText(text: string): string {
    return this.#replace(text, (length) => (length < REMOVED.length ? '' : REMOVED).padEnd(length, '*'));
  }

  /** Redacts a file of any kind, but cannot see into a compressed one. */
  bytes(bytes: Bytes): Bytes {
    if (this.isEmpty) return bytes;
    const text = exactText(bytes);
    if (text !== undefined) {
      const redacted = this.fileText(text);
      return redacted === text ? bytes : encodeText(redacted);
    }
    const patterns = [...this.#patterns, ...this.#patterns.map(inUtf16)];
    const ranges = rangesIn(new TextDecoder('latin1').decode(bytes), patterns);
    const copy = ranges.length > 0 ? bytes.slice() : bytes;
    for (const [from, to] of ranges) for (let at = from; at < to; at++) copy[at] &&= '*'.charCodeAt(0);
    return copy;
  }

  json<T>(value: T): T {
    return this.isEmpty ? value : mapStrings(value, (text) => this.text(text));
  }

  #replace(text: string, blank: (length: number) => string): string {
    let [result, done] = ['', 0];
    for (const [from, to] of rangesIn(text, this.#patterns)) {
      result += text.slice(done, from) + blank(to - from);
      done = to;
    }
    return done === 0 ? text : result + text.slice(done);
  }
}

/** Changes every string in a JSON value, field names included. What is unchanged is shared with the original. */
export function mapStrings<T>(value: T, change: (text: string) => string): T {
  if (typeof value === 'string') return change(value) as T;
  if (Array.isArray(value)) {
    const items = value.map((item: unknown) => mapStrings(item, change));
    return items.every((item, at) => item === value[at]) ? value : (items as T);
  }
  if (!value || Object.getPrototypeOf(value) !== Object.prototype) return value;
  const entries = Object.entries(value);
  const changed = mapStrings(entries, change);
  return changed === entries ? value : (Object.fromEntries(changed) as T);
}

/** Whether a value came from a backup or an export that left a secret out of it. */
export function isRedacted(value: unknown): boolean {
  return /\(key(?: |%20)removed\)/.test(JSON.stringify(value) ?? '');
}
