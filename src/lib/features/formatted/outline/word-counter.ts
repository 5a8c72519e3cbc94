/** Counts a document's words in parts, so that after an edit only the edited part is read again. */
import type { ChangeDesc, Text } from '@codemirror/state';
import type { Span } from '../syntax/sections';
import { countWords } from './words';

/** A part ends at the first block that starts after this many characters. */
const PART_LENGTH = 2000;
const FENCE = /^[\s>]*(?:[-+*] |\d+[.)] )?(`{3,}(?!.*`)|~{3,}|\$\$(?!.*\$\$))(.*)/;
const ROW_OR_ITEM = /^(?:\||[-+*] |\d+[.)] )/;
const FRONT_MATTER = /^\ufeff?---\s*\n[\w"'#-][^\n]*\n[^]*?(?<=\n)(?:---|\.\.\.)[ \t]*(?=\n|$)/;

interface Part extends Span {
  words: number;
  /** The end of the line after it, which decided where it ends. */
  readTo: number;
}

/** Reads from the start of a block to that of a later one, where a part is long enough or a known part starts. */
function readPart(doc: Text, from: number, known: Map<number, Part>): Part {
  let [to, readTo, fence, isAfterBlank] = [from, doc.length, '', false];
  for (const line of doc.iterLines(doc.lineAt(from).number)) {
    const startsBlock = !fence && to > from && /^\S/.test(line) && (isAfterBlank || ROW_OR_ITEM.test(line));
    if (startsBlock && (to - from >= PART_LENGTH || known.has(to))) {
      readTo = to + line.length;
      break;
    }
    const [, mark = '', rest = ''] = FENCE.exec(line) ?? [];
    if (!fence) fence = mark;
    else if (fence === '$$' ? line.includes('$$') : mark.startsWith(fence) && !rest.trim()) fence = '';
    isAfterBlank = !line.trim();
    to = Math.min(doc.length, to + line.length + 1);
  }
  const text = doc.sliceString(from, to);
  const isMetadata = from === 0 && /^[^\n]*\n(?:#.*\n)*[^:\n]+:/.test(text);
  return { from, to, readTo, words: countWords(isMetadata ? text.replace(FRONT_MATTER, '') : text) };
}

export class WordCounter {
  /** The parts that have been counted, by where they start. */
  #parts = new Map<number, Part>();
  #changes: ChangeDesc | undefined;

  /** Notes an edit. This is all the work that a key causes. */
  change(changes: ChangeDesc): void {
    this.#changes = this.#changes?.composeDesc(changes) ?? changes;
  }

  /** Counts the words of a span. It yields after each part that it has to read, and must be dropped at an edit. */
  *count(doc: Text, { from, to }: Span = { from: 0, to: doc.length }): Generator<void, number> {
    this.#forgetChanged();
    let words = 0;
    for (let at = 0; at < to;) {
      let part = this.#parts.get(at);
      if (!part) {
        this.#parts.set(at, (part = readPart(doc, at, this.#parts)));
        yield;
      }
      if (from <= part.from && part.to <= to) words += part.words;
      else if (from < part.to)
        words += countWords(doc.sliceString(Math.max(from, part.from), Math.min(to, part.to)));
      at = part.to;
    }
    return words;
  }

  #forgetChanged(): void {
    const changes = this.#changes;
    if (!changes) return;
    const kept = [...this.#parts.values()].filter(({ from, readTo }) => !changes.touchesRange(from, readTo));
    this.#parts = new Map(
      kept.map(({ from, to, readTo, words }) => {
        const shift = changes.mapPos(from) - from;
        return [from + shift, { from: from + shift, to: to + shift, readTo: readTo + shift, words }];
      }),
    );
    this.#changes = undefined;
  }
}
